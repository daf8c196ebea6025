"""Every route, and who may use it. A new route needs a line in `ROUTES`.

    "maps:edit": get(OWNER),
    "maps:delete": post(OWNER),
    "rosters:share": get(OWNER) + post(OWNER, action="revoke"),

People from `scene.PEOPLE` send each request. `get` and `ask` must be answered for those named,
refused for the others, and change nothing. `post` must change something for those named, so its
fields must be valid, and nothing for the others. Any method not listed must change nothing.

The address takes its arguments from `ARGUMENTS`, or from `at`. A value is a format string or a
function of the `Scene`. `shows` names the secrets that a link gives to whoever has it, and
`given` changes the scene for that request alone.
"""
# ruff: noqa: E501

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from listbuilder.leagues.forms.events import NewEventForm
from listbuilder.rosters.assist.proposals import seal
from rules_engine.roster import edits
from tests.access.scene import CODEX, PEOPLE
from tests.access.walking import Request
from tests.api.calling import ATTACK, NIGHT_WATCH
from tests.conftest import PASSWORD

NOBODY, ANYONE = frozenset(), frozenset(PEOPLE)
SESSION = ANYONE - {"visitor"}
ACCOUNT = SESSION - {"guest"}
ADMINISTRATOR = frozenset({"administrator"})
OWNER = frozenset({"owner"})
FOUNDER = frozenset({"founder"})
ORGANISERS = FOUNDER | {"organiser"}
MEMBERS = ORGANISERS | {"owner", "clubmate"}
CLUB = frozenset([*MEMBERS])
"""The members; and anyone, once the club is public. It is told from `MEMBERS` by identity."""


def post(who, query="", **fields):
    """`at`, `shows`, `given`, `method` and `body` are the `Request`'s; the rest is the form."""
    options = {key: fields.pop(key) for key in [*fields] if key in Request.__annotations__}
    return [Request(who=who, query=query, fields=fields, **options)]


def get(who, query="", **options):
    return post(who, query, method="GET", changes=False, **options)


def ask(who, query="", **fields):
    """A POST that stores nothing."""
    return post(who, query, changes=False, **fields)


ARGUMENTS = {
    "": {
        "roster_id": "{roster.pk}",
        "selection_id": "{selection}",
        "version_id": "{kept.pk}",
        "faction_id": "{faction.pk}",
        "slug": "{club.slug}",
        "map_id": "{map.pk}",
        "trial_id": "{trial.pk}",
        "key": "rosz",
    },
    "accounts": {"invitation_id": "{invitation.pk}", "token": "spent"},
    "api": {"token_id": "{token.pk}"},
    "api-v1": {"id": "{roster.pk}"},
    "battles": {
        "key": "{battle.key}",
        "token": "{seat.invitation}",
        "pairing_id": "{game.pk}",
        "unit_id": "{piece}",
        "number": 0,
    },
    "codices": {
        "system_id": "{faction.revision.system_id}",
        "entry_id": "{codex_entry.pk}",
        "job_id": "{job.pk}",
        "digest": "{revision.pk}",
    },
    "editor": {
        "draft_id": "{draft.pk}",
        "publication_id": "{publication.pk}",
        "rules_id": "{rules.pk}",
        "key": "units",
        "suffix": "yaml",
    },
    "leagues": {
        "event_id": "{event.pk}",
        "player_id": "{player.pk}",
        "entry_id": "{entry.pk}",
        "game_id": "{game.pk}",
        "list_id": "{list.pk}",
        "number": 1,
    },
    "offline": {"size": 180},
    "shared": {"token": "{link.token}"},
}


def _codex_file(scene):
    return SimpleUploadedFile("codex.yaml", CODEX)


def _army_token(scene):
    before = scene.roster.roster
    return seal(before, edits.set_limit(before, min(before.limits), 750), "Generate")


def _not_accepted(scene):
    """Once a round is out, a player can replace only a list that does not stand."""
    scene.entry.lists.update(accepted_because="")


def _players_csv(scene):
    return SimpleUploadedFile("players.csv", b"name\nZed\n")


_VERSION = {"version": "{roster.version}"}
_DRAFT = {"version": "{draft.version}"}
_SEEN = {"seen": "{battle.last_step}", "player": 0}
_WATCHING = {"at": {"key": "{battle.watch_key}"}, "shows": ("battle", "codex")}
_ON_SCREEN = {"at": {"key": "{on_screen.key}"}}
_LOBBY = {"at": {"key": "{lobby.key}"}}
_LINK = {"shows": ("shared", "codex", "club name")}
_SENT = {"shows": ("roster", "codex")}
_PLANNED = {"at": {"event_id": "{planned.pk}"}}
_RULING = "entry={ruled}&faction={faction.catalogue_id}"
_ARMIES = {"army": "drowned-court-500", "their_army": "drowned-court-500", "name": "A"}
_OWN_ARMY = _ARMIES | {"army": "{roster.pk}"}
_CLUB = {"name": "Renamed", "time_zone": "UTC"}
_EVENT = {
    **{key: each.initial for key, each in NewEventForm.base_fields.items() if each.initial},
    **{"name": "Cup", "revision": "{revision.pk}", "rounds": 2, "gap": 0, "margins": "5"},
    **{"system": "results", "win": 3, "draw": 1, "loss": 0},
}
_NEW_PASSWORD = "a-new-long-password"
_EXPORTS = ("txt", "tournament", "md", "bbcode", "ros", "rosz", "json")
_LAYOUTS = ("full", "compact", "tournament", "cards", "stratagems", "phases", "reference")

# fmt: off
ROUTES = {
    "home": get(ANYONE),
    "health": get(ANYONE),
    "favicon.ico": get(ANYONE, at={"path": "/favicon.ico"}),

    "accounts:account": get(ACCOUNT) + post(ACCOUNT, email="new@example.org"),
    "accounts:login": get(ANYONE) + post(ANYONE, username="opponent", password=PASSWORD),
    "accounts:logout": ask(ANYONE),
    "accounts:signup": get(ANYONE) + post(ANYONE - ACCOUNT, username="new", password=PASSWORD),
    "accounts:password": get(ACCOUNT) + post(ACCOUNT, old_password=PASSWORD, new_password1=_NEW_PASSWORD, new_password2=_NEW_PASSWORD),
    "accounts:data": get(SESSION),
    "accounts:download": ask(SESSION, shows=("club name",)),
    "accounts:delete": get(SESSION) + post(SESSION - ADMINISTRATOR, password=PASSWORD, sure="on"),
    "accounts:invitations": get(ADMINISTRATOR) + post(ADMINISTRATOR),
    "accounts:withdraw": post(ADMINISTRATOR),
    "accounts:setup": get(NOBODY) + post(NOBODY, username="new", password=PASSWORD),

    "codices:index": get(ANYONE) + get(ANYONE, "q=unit"),
    "codices:system": get(MEMBERS),
    "codices:faction": get(MEMBERS),
    "codices:charts": get(MEMBERS),
    "codices:entry": get(MEMBERS),
    "codices:import": get(ADMINISTRATOR) + post(ADMINISTRATOR, uploads=_codex_file),
    "codices:check": post(ADMINISTRATOR),
    "codices:job": get(ADMINISTRATOR),
    "codices:use_revision": post(ADMINISTRATOR) + post(NOBODY, at={"digest": "{faction.revision_id}"}),

    "rosters:index": get(ANYONE, "deleted={deleted.pk}"),
    "rosters:new": get(ANYONE, "faction={offered.pk}") + post(MEMBERS, faction="{offered.pk}"),
    "rosters:example": post(ANYONE, example="drowned-court-500"),
    "rosters:import": get(ANYONE) + post(MEMBERS, **_SENT, text="{exported}", save="") + ask(MEMBERS, **_SENT, text="{exported}"),
    "rosters:builder": get(OWNER) + get(OWNER, "open={selection}"),
    "rosters:parts": post(OWNER, **_VERSION, action="duplicate", node="{selection}"),
    "rosters:unit_list": get(OWNER),
    "rosters:rename": post(OWNER, **_VERSION, name="Renamed"),
    "rosters:duplicate": post(OWNER),
    "rosters:delete": post(OWNER),
    "rosters:restore": post(OWNER, at={"roster_id": "{deleted.pk}"}),
    "rosters:export": get(OWNER),
    "rosters:download": [each for key in _EXPORTS for each in get(OWNER, at={"key": key})],
    "rosters:update": get(OWNER) + post(OWNER, **_VERSION, revision="{newer.pk}"),
    "rosters:correct": get(OWNER) + ask(OWNER, **_VERSION, action="reset"),
    "rosters:repair": get(OWNER),
    "rosters:fill": get(OWNER),
    "rosters:generate": get(OWNER) + ask(OWNER),
    "rosters:locks": post(OWNER, **_VERSION, locked="{selection}"),
    "rosters:accept_army": post(OWNER, token=_army_token),
    "rosters:playtest": get(OWNER) + post(OWNER, **_VERSION, do="add-budget", points=3),
    "rosters:gambit": get(ANYONE, "roster={roster.pk}") + ask(ANYONE, seats=2, do="add-seat", roster_0="{roster.pk}"),
    "rosters:collection": get(ANYONE),
    "rosters:faction_models": get(MEMBERS),
    "rosters:save_holding": post(ANYONE, name="Scout", owned=1) + post(OWNER, name="Scout", owned=1, roster="{roster.pk}"),
    "rosters:models": get(OWNER) + post(OWNER),
    "rosters:compare": get(ANYONE) + get(OWNER, "a=roster-{roster.pk}&b=step-{step.pk}") + get(OWNER, "a=version-{kept.pk}") + get(ANYONE, "a=shared-{link.token}", **_LINK),
    "rosters:history": get(OWNER),
    "rosters:name_version": post(OWNER, **_VERSION, name="Kept"),
    "rosters:restore_version": post(OWNER, **_VERSION, state="step-{step.pk}"),
    "rosters:kept_version": post(OWNER, delete=""),
    "rosters:share": get(OWNER) + post(OWNER, action="share"),

    "shared:page": get(ANYONE, **_LINK),
    "shared:picture": get(ANYONE),
    "shared:pdf": get(ANYONE, **_LINK),
    "shared:copy": post(MEMBERS),
    "shared:download": get(ANYONE, **_LINK),

    "offline:manifest": get(ANYONE),
    "offline:worker": get(ANYONE),
    "offline:list": get(ANYONE),
    "offline:icon": get(ANYONE),
    "offline:shell": get(ANYONE),
    "offline:stamps": get(ANYONE, "path=/rosters/{roster.pk}/"),
    "offline:copy": get(OWNER, "path=/rosters/{roster.pk}/"),

    "printing:preview": [each for key in _LAYOUTS for each in get(OWNER, f"layout={key}")],
    "printing:pdf": get(OWNER),

    "odds:index": get(ANYONE, "a-from=roster:{roster.pk}") + ask(ANYONE, **{"t-from": "roster:{roster.pk}"}),
    "odds:armies": get(ANYONE, "mine=roster:{roster.pk}"),
    "odds:grid": get(OWNER, "of=roster:{roster.pk}&on=roster:{roster.pk}"),
    "odds:roster": get(OWNER),
    "odds:typical": get(OWNER),

    "battles:index": get(ANYONE),
    "battles:new": get(ANYONE, "army={roster.pk}") + post(ANYONE, **_ARMIES) + post(OWNER, **_OWN_ARMY),
    "battles:new_on_screen": get(ANYONE, "map={map.pk}") + post(OWNER, **_OWN_ARMY, their_player="link", map="farmland") + post(OWNER, **_ARMIES, their_player="link", map="{map.pk}"),
    "battles:first": post(ANYONE),
    "battles:roster": get(OWNER),
    "battles:join": get(ANYONE, shows=("lobby",)) + post(ANYONE, shows=("lobby",), army="drowned-court-500", name="B"),
    "battles:pairing": get(CLUB) + ask(CLUB),
    "battles:battle": get(OWNER) + get(OWNER, **_LOBBY) + get(OWNER, **_ON_SCREEN) + get(ANYONE, **_WATCHING),
    "battles:version": get(NOBODY) + get(ANYONE, **_WATCHING),
    "battles:screen": get(OWNER) + get(ANYONE, **_WATCHING),
    "battles:command": post(OWNER, **_SEEN, do="concede") + post(NOBODY, **_SEEN, **_WATCHING, do="concede"),
    "battles:undo": post(OWNER, **_SEEN, first="{battle.last_step}") + post(NOBODY, **_SEEN, **_WATCHING, first="{battle.last_step}"),
    "battles:think": post(OWNER) + post(NOBODY, **_WATCHING),
    "battles:sketch": ask(OWNER, **_ON_SCREEN, seen="{on_screen.last_step}", player="{placer}"),
    "battles:outlook": get(OWNER, **_ON_SCREEN),
    "battles:clock": post(OWNER, minutes=5) + post(NOBODY, **_WATCHING, minutes=5),
    "battles:odds": get(OWNER) + get(NOBODY, **_WATCHING),
    "battles:delete": post(OWNER) + post(NOBODY, **_WATCHING) + post(NOBODY, at={"key": "{league_battle.key}"}),
    "battles:unit": get(OWNER) + get(ANYONE, **_WATCHING),
    "battles:player": get(OWNER),
    "battles:menu": get(OWNER) + get(ANYONE, **_WATCHING),
    "battles:undo_menu": get(OWNER) + get(NOBODY, **_WATCHING),
    "battles:clock_menu": get(OWNER) + get(NOBODY, **_WATCHING),
    "battles:watch_link": get(OWNER) + get(ANYONE, **_WATCHING),
    "battles:hand_over": post(OWNER) + post(NOBODY, **_WATCHING),
    "battles:report": get(OWNER) + get(ANYONE, **_WATCHING),
    "battles:pdf": get(OWNER),
    "battles:replay": get(OWNER) + get(OWNER, **_ON_SCREEN),
    "battles:log": get(OWNER),

    "maps:index": get(ANYONE),
    "maps:new": post(ANYONE, ruleset="playtest6") + post(OWNER, ruleset="playtest6", **{"from": "{map.pk}"}),
    "maps:edit": get(OWNER),
    "maps:save": post(OWNER, version=1, document=lambda scene: json.dumps(scene.map.document | {"name": "Renamed"})),
    "maps:delete": post(OWNER),

    "trials:roster": get(OWNER) + post(OWNER, opponent="drowned-court-500", games=10),
    "trials:trial": get(OWNER),
    "trials:stop": post(OWNER, given=lambda scene: scene.roster.trials.update(state="running")),
    "trials:resume": post(OWNER),
    "trials:delete": post(OWNER),

    "editor:index": get(ACCOUNT) + post(MEMBERS, name="Fork", origin="club:{publication.pk}"),
    "editor:draft": [each for key in ("units", "weapons", "wargear", "rules", "armouries") for each in get(OWNER, f"show={key}")],
    "editor:history": get(OWNER) + post(OWNER, **_DRAFT, number=1),
    "editor:publish": get(OWNER) + post(OWNER, **_DRAFT, club="{club.pk}") + post(NOBODY, **_DRAFT, club="{other_club.pk}"),
    "editor:files": get(OWNER) + post(OWNER, **_DRAFT, file=_codex_file),
    "editor:export": get(OWNER) + get(OWNER, at={"suffix": "zip"}),
    "editor:delete": post(OWNER, **_DRAFT),
    "editor:edit": get(OWNER, "name={codex_entry.name}") + ask(OWNER),
    "editor:remove": post(OWNER, **_DRAFT, name="{codex_entry.name}"),
    "editor:club": get(MEMBERS),
    "editor:withdraw": post(OWNER | ORGANISERS),
    "editor:new_house_rules": get(ORGANISERS) + post(ORGANISERS, name="New", base="{revision.system_id}"),
    "editor:house_rules": get(MEMBERS) + get(ORGANISERS, at={"rules_id": "{unpublished.pk}"}),
    "editor:ruling": get(ORGANISERS, _RULING) + post(ORGANISERS, _RULING, version=1, points=9),
    "editor:change_house_rules": post(ORGANISERS, version=1, do="delete"),

    "leagues:index": get(ANYONE),
    "leagues:new_club": get(ACCOUNT) + post(ACCOUNT, **_CLUB, player_name="Me"),
    "leagues:passwords": get(ADMINISTRATOR, shows=("club name",)) + post(ADMINISTRATOR, club="{club.pk}", do="allow"),
    "leagues:join": get(ANYONE, at={"token": "{club.invitation}"}, shows=("club name", "club", "invitation")) + post(ACCOUNT - MEMBERS, at={"token": "{club.invitation}"}, shows=("club name", "club", "invitation"), name="New"),
    "leagues:claim": get(ANYONE, at={"token": "{walk_in.claim}"}, shows=("club name", "club", "claim")) + post(ACCOUNT - OWNER - FOUNDER, at={"token": "{walk_in.claim}"}, shows=("club name", "club", "claim")),
    "leagues:reset": get(ANYONE, at={"token": "{reset}"}) + post(ANYONE, at={"token": "{reset}"}, password=_NEW_PASSWORD),
    "leagues:club": get(CLUB),
    "leagues:members": get(CLUB),
    "leagues:add_member": post(ORGANISERS, name="Zed"),
    "leagues:import_members": get(ORGANISERS) + post(ORGANISERS, do="import", file=_players_csv),
    "leagues:player": get(CLUB) + get(CLUB, at={"player_id": "{walk_in.pk}"}),
    "leagues:change_player": post(OWNER | ORGANISERS, name="Zed") + post(FOUNDER, do="role", role=2) + post(NOBODY, do="reset"),
    "leagues:ratings": get(CLUB),
    "leagues:invite": get(ORGANISERS) + post(ORGANISERS),
    "leagues:club_settings": get(FOUNDER) + post(FOUNDER, **_CLUB) + post(FOUNDER, do="delete"),
    "leagues:club_log": get(ORGANISERS),
    "leagues:club_calendar": get(CLUB) + get(ANYONE, "key={calendar_key}", shows=("club", "club name")),
    "leagues:new_event": get(ORGANISERS) + post(ORGANISERS, **_EVENT),
    "leagues:event": get(CLUB) + get(CLUB, at={"event_id": "{ladder.pk}"}),
    "leagues:my_table": get(CLUB, "player={entry.pk}"),
    "leagues:standings": get(CLUB),
    "leagues:print_standings": get(CLUB),
    "leagues:bracket": get(CLUB),
    "leagues:projector": get(CLUB) + get(CLUB, "show=standings") + get(CLUB, "show=names"),
    "leagues:players": get(CLUB),
    "leagues:enter_players": post(ORGANISERS, names="Zed"),
    "leagues:entry": get(CLUB),
    "leagues:change_entry": post(OWNER | ORGANISERS, do="drop"),
    "leagues:adjust": get(ORGANISERS) + post(ORGANISERS, kind="bonus", points=1, reason="Cake"),
    "leagues:register": post(MEMBERS - FOUNDER, **_PLANNED),
    "leagues:challenge": post(OWNER | ORGANISERS, at={"event_id": "{ladder.pk}"}, challenger="{challenger.pk}", defender="{defender.pk}"),
    "leagues:rounds": get(CLUB),
    "leagues:round": get(CLUB),
    "leagues:pair": post(ORGANISERS, **_PLANNED),
    "leagues:change_round": post(ORGANISERS, do="withdraw"),
    "leagues:hand_in": get(OWNER | ORGANISERS) + post(OWNER | ORGANISERS, given=_not_accepted, text=NIGHT_WATCH.decode()) + post(OWNER, given=_not_accepted, roster="{roster.pk}") + post(ORGANISERS, text=NIGHT_WATCH.decode()),
    "leagues:reveal": post(ORGANISERS),
    "leagues:lists_pdf": get(OWNER | FOUNDER),
    "leagues:print_round": get(CLUB, at={"sheet": "pairings"}) + get(CLUB, at={"sheet": "slips"}),
    "leagues:game": get(CLUB) + post(OWNER, do="report", score_a=1, score_b=2) + post(ORGANISERS, do="correct", version="{game.version}", score_a=1, score_b=2),
    "leagues:lists": get(CLUB),
    "leagues:list": get(OWNER | FOUNDER),
    "leagues:accept": post(FOUNDER, reason="Close enough"),
    "leagues:event_settings": get(ORGANISERS) + post(ORGANISERS, **_EVENT),
    "leagues:schedule": get(ORGANISERS) + post(ORGANISERS, add=3),
    "leagues:manage": post(ORGANISERS, do="delete"),
    "leagues:event_log": get(ORGANISERS),
    "leagues:import": get(ORGANISERS) + post(ORGANISERS, do="import", file=_players_csv),
    "leagues:export": [each for key in ("players", "results", "standings") for each in get(CLUB, at={"sheet": key})],
    "leagues:event_calendar": get(CLUB),

    "api:tokens": get(ACCOUNT) + post(ACCOUNT, name="Another"),
    "api:revoke": post(OWNER),
    "api:reference": get(ANYONE),
    "^api/?(?:v1/?(?:docs/)?)?$": get(ANYONE, at={"path": "/api/"}),
    "^api/": get(NOBODY, at={"path": "/api/v2/rosters"}),
    "api-v1:api-root": get(ANYONE),
    "api-v1:openapi-json": get(ANYONE),
    "api-v1:validate": ask(ANYONE, body=NIGHT_WATCH) + ask(MEMBERS, "revision={faction.revision_id}", **_SENT, body="{exported}"),
    "api-v1:odds": ask(ANYONE, body=ATTACK),
    "api-v1:list_systems": get(ANYONE),
    "api-v1:list_revisions": get(ANYONE),
    "api-v1:list_factions": get(ANYONE) + get(ANYONE, "revision={faction.revision_id}"),
    "api-v1:read_faction": get(MEMBERS, at={"id": "{faction.pk}"}),
    "api-v1:list_entries": get(MEMBERS, at={"id": "{faction.pk}"}),
    "api-v1:read_entry": get(MEMBERS, at={"id": "{codex_entry.pk}"}),
    "api-v1:list_clubs": get(ANYONE),
    "api-v1:list_events": get(CLUB),
    "api-v1:read_standings": get(CLUB, at={"id": "{event.pk}"}),
    "api-v1:list_rosters": get(ACCOUNT),
    "api-v1:create_roster": post(ACCOUNT, body=NIGHT_WATCH),
    "api-v1:read_own_roster": get(OWNER),
    "api-v1:rename_roster": post(OWNER, method="PATCH", **_VERSION, name="Renamed"),
    "api-v1:replace_roster": post(OWNER, "version={roster.version}", method="PUT", body=NIGHT_WATCH),
    "api-v1:delete_roster": post(OWNER, method="DELETE"),
    "api-v1:export_roster": get(OWNER),
}
# fmt: on
