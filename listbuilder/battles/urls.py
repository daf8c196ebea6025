from django.urls import path

from listbuilder.battles.views import computer, playing, record, sheets, starting, table

app_name = "battles"
urlpatterns = [
    path("", starting.index, name="index"),
    path("new/", starting.new, name="new"),
    path("new/screen/", starting.new, {"on_screen": True}, name="new_on_screen"),
    path("new/first/", starting.first, name="first"),
    path("new/<uuid:roster_id>/", starting.with_roster, name="roster"),
    path("join/<slug:token>/", starting.join, name="join"),
    path("pairing/<int:pairing_id>/", starting.pairing, name="pairing"),
    path("<slug:key>/", playing.battle, name="battle"),
    path("<slug:key>/version/", playing.version, name="version"),
    path("<slug:key>/screen/", playing.screen, name="screen"),
    path("<slug:key>/command/", playing.command, name="command"),
    path("<slug:key>/undo/", playing.undo, name="undo"),
    path("<slug:key>/think/", computer.think, name="think"),
    path("<slug:key>/clock/", playing.set_clock, name="clock"),
    path("<slug:key>/odds/", playing.attack_odds, name="odds"),
    path("<slug:key>/sketch/", table.sketch, name="sketch"),
    path("<slug:key>/outlook/<str:unit_id>/", table.outlook, name="outlook"),
    path("<slug:key>/delete/", starting.delete, name="delete"),
    path("<slug:key>/units/<str:unit_id>/", sheets.unit, name="unit"),
    path("<slug:key>/players/<int:number>/", sheets.player, name="player"),
    path("<slug:key>/menu/", sheets.menu, name="menu"),
    path("<slug:key>/menu/undo/", sheets.undo, name="undo_menu"),
    path("<slug:key>/menu/clock/", sheets.clock, name="clock_menu"),
    path("<slug:key>/menu/watch/", sheets.watch_link, name="watch_link"),
    path("<slug:key>/menu/hand-over/", sheets.hand_over, name="hand_over"),
    path("<slug:key>/report/", record.report, name="report"),
    path("<slug:key>/report.pdf", record.pdf, name="pdf"),
    path("<slug:key>/replay/", record.replay, name="replay"),
    path("<slug:key>/log/", record.log, name="log"),
]
