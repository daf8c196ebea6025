from django.urls import URLPattern, URLResolver, include, path, re_path

from listbuilder.leagues.views import (
    calendars,
    clubs,
    day,
    entries,
    events,
    games,
    joining,
    lists,
    passwords,
    planning,
    players,
    rounds,
    sheets,
)

_club = [
    path("", clubs.home, name="club"),
    path("members/", clubs.members, name="members"),
    path("members/add/", clubs.add_member, name="add_member"),
    path("members/import/", sheets.import_to_club, name="import_members"),
    path("members/<int:player_id>/", players.player, name="player"),
    path("members/<int:player_id>/change/", players.change_player, name="change_player"),
    path("ratings/", players.ratings, name="ratings"),
    path("invite/", clubs.invite, name="invite"),
    path("settings/", clubs.settings, name="club_settings"),
    path("log/", clubs.log, name="club_log"),
    path("calendar.ics", calendars.of_club, name="club_calendar"),
    path("events/new/", planning.new_event, name="new_event"),
]

_round = [
    path("", rounds.one, name="round"),
    path("pair/", rounds.pair, name="pair"),
    path("change/", rounds.change, name="change_round"),
    path("hand-in/<int:entry_id>/", lists.hand_in, name="hand_in"),
    path("reveal/", lists.reveal, name="reveal"),
    path("lists.pdf", lists.pdf, name="lists_pdf"),
    re_path(r"^print/(?P<sheet>pairings|slips)/$", day.print_round, name="print_round"),
]

_event: list[URLPattern | URLResolver] = [
    path("", events.overview, name="event"),
    path("table/", events.my_table, name="my_table"),
    path("standings/", events.table, name="standings"),
    path("standings/print/", day.print_standings, name="print_standings"),
    path("bracket/", events.bracket, name="bracket"),
    path("projector/", day.projector, name="projector"),
    path("players/", entries.players, name="players"),
    path("players/enter/", entries.enter_players, name="enter_players"),
    path("players/<int:entry_id>/", entries.entry_page, name="entry"),
    path("players/<int:entry_id>/change/", entries.change_entry, name="change_entry"),
    path("players/<int:entry_id>/points/", entries.adjust, name="adjust"),
    path("register/", entries.register, name="register"),
    path("challenge/", rounds.challenge, name="challenge"),
    path("rounds/", rounds.latest, name="rounds"),
    path("rounds/<int:number>/", include(_round)),
    path("games/<int:game_id>/", games.game_page, name="game"),
    path("lists/", lists.index, name="lists"),
    path("lists/<int:list_id>/", lists.one, name="list"),
    path("lists/<int:list_id>/accept/", lists.accept, name="accept"),
    path("settings/", planning.settings, name="event_settings"),
    path("schedule/", planning.schedule, name="schedule"),
    path("manage/", planning.manage, name="manage"),
    path("log/", planning.log, name="event_log"),
    path("import/", sheets.import_to_event, name="import"),
    re_path(r"^(?P<sheet>players|results|standings)\.csv$", sheets.export, name="export"),
    path("calendar.ics", calendars.of_event, name="event_calendar"),
]

app_name = "leagues"
urlpatterns = [
    path("clubs/", joining.index, name="index"),
    path("clubs/new/", joining.new_club, name="new_club"),
    path("clubs/passwords/", passwords.administer, name="passwords"),
    path("clubs/join/<slug:token>/", joining.join, name="join"),
    path("clubs/claim/<slug:token>/", joining.claim, name="claim"),
    path("clubs/reset/<str:token>/", passwords.reset, name="reset"),
    path("clubs/<slug:slug>/", include(_club)),
    path("events/<int:event_id>/", include(_event)),
]
