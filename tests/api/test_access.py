"""Every route as the owner, a clubmate, a stranger and with no token."""

import re

import pytest
from django.test import Client

from listbuilder.api.v1.routes import api
from listbuilder.editor import drafts, publishing
from listbuilder.leagues.models import Role
from listbuilder.leagues.services import clubs, lists
from listbuilder.rosters import starting
from listbuilder.rosters.models import Roster
from rules_engine.formats.codex.documents import read_document
from tests.api.calling import ATTACK, NIGHT_WATCH, Caller, refused
from tests.conftest import PROJECT
from tests.leagues.world import World, army, entry

OPEN, CLUB, OWN = (200, 200, 200, 200), (200, 200, 404, 404), (200, 404, 404, 401)
RENAME = b'{"name": "Mine", "version": 1}'

# The route: an address of it, a body, and the statuses for owner, clubmate, stranger and nobody.
ROUTES = {
    "GET /systems": ("/systems", b"", OPEN),
    "GET /revisions": ("/revisions", b"", OPEN),
    "GET /factions": ("/factions", b"", OPEN),
    "GET /factions/{id}": ("/factions/{faction}", b"", CLUB),
    "GET /factions/{id}/entries": ("/factions/{faction}/entries", b"", CLUB),
    "GET /entries/{id}": ("/entries/{entry}", b"", CLUB),
    "GET /rosters": ("/rosters", b"", (200, 200, 200, 401)),
    "POST /rosters": ("/rosters?revision={revision}", NIGHT_WATCH, (201, 201, 404, 401)),
    "GET /rosters/{id}": ("/rosters/{roster}", b"", OWN),
    "PATCH /rosters/{id}": ("/rosters/{roster}", RENAME, OWN),
    "PUT /rosters/{id}": ("/rosters/{roster}?version=1", NIGHT_WATCH, OWN),
    "DELETE /rosters/{id}": ("/rosters/{roster}", b"", (204, 404, 404, 401)),
    "GET /rosters/{id}/export": ("/rosters/{roster}/export", b"", OWN),
    "POST /validate": ("/validate?revision={revision}", NIGHT_WATCH, CLUB),
    "POST /odds": ("/odds", ATTACK, OPEN),
    "GET /clubs": ("/clubs", b"", OPEN),
    "GET /clubs/{slug}/events": ("/clubs/{club}/events", b"", CLUB),
    "GET /events/{id}/standings": ("/events/{event}/standings", b"", CLUB),
}


class Scene(World):
    """Ann has a roster, and has published a codex to her private club."""

    def __init__(self, revision, make_user):
        super().__init__(revision, make_user)
        codex = read_document("codex.yaml", (PROJECT / "examples" / "codex.yaml").read_bytes())
        draft = drafts.create(self.ann.user, codex | {"codex": "Secret Society"}, "Import")
        self.faction = publishing.faction_of(publishing.publish(draft, draft.version, self.ann))
        self.roster = starting.start(self.ann.user, self.faction, self._force(), "Hush", 500)
        self.league = self.event()
        stranger = make_user("sam", is_superuser=True)
        clubs.start(stranger, "Sam", name="Elsewhere")
        self.callers = [Caller(user) for user in (self.ann.user, self.bob.user, stranger, None)]

    def _force(self):
        data = starting.library.game_data(self.faction.revision_id)
        return starting.kinds_of_force(data, self.faction.catalogue_id)[0][0]

    def address(self, pattern):
        return pattern.format(
            faction=self.faction.pk,
            entry=self.faction.entries.first().pk,
            revision=self.faction.revision_id,
            roster=self.roster.pk,
            club=self.club.slug,
            event=self.league.pk,
        )


@pytest.fixture
def scene(starters, make_user):
    return Scene(starters, make_user)


def test_this_file_and_the_doc_know_every_route():
    served = {
        f"{method} {path}"
        for _, router in api._routers
        for path, view in router.path_operations.items()
        for operation in view.operations
        for method in operation.methods
    }
    documented = re.findall(r"(?m)^\| `([A-Z]+ /\S+)`", (PROJECT / "docs" / "api.md").read_text())
    assert served == set(ROUTES) == set(documented)


def test_each_route_answers_each_caller_as_the_pages_would(scene):
    writes_last = sorted(ROUTES, key=lambda route: route.startswith("DELETE"))
    for route in writes_last:
        pattern, body, expected = ROUTES[route]
        Roster.objects.update(version=1)
        for caller, status in reversed(list(zip(scene.callers, expected, strict=True))):
            response = caller(route.split()[0], scene.address(pattern), body)
            assert response.status_code == status, (route, caller.user, response.content[:200])
            assert "no-store" in response["Cache-Control"]
            if status >= 400:
                refused(response, status)


def test_lists_hold_what_is_private_only_for_those_who_may_see_it(scene):
    system, revision = scene.faction.revision.system_id, scene.faction.revision_id
    secrets = {
        "/systems": "Night Watch",
        "/revisions": revision,
        f"/revisions?system={system}": revision,
        "/factions": "Secret Society",
        f"/factions?system={system}": "Secret Society",
        f"/factions?revision={revision}": "Secret Society",
        "/clubs": "Night Watch",
    }
    for path, secret in secrets.items():
        seen = [secret in str(caller.get(path)) for caller in scene.callers]
        assert seen == [True, True, False, False], path
    assert [caller.get("/rosters")["count"] for caller in scene.callers[:3]] == [1, 0, 0]


def test_a_roster_of_a_clubs_codex_is_read_only_for_its_members(scene):
    ann, bob, stranger, nobody = scene.callers
    content = ann("GET", f"/rosters/{scene.roster.pk}/export").content
    assert bob.store(content)["revision_id"] == scene.faction.revision_id
    for caller, path in ((stranger, "/rosters"), (stranger, "/validate"), (nobody, "/validate")):
        assert refused(caller("POST", path, content), 422)["code"] == "missing_data"


def test_a_former_member_is_a_stranger(scene):
    clubs.set_role(scene.bob, Role.FORMER, by=scene.owner)
    for route, (pattern, body, expected) in ROUTES.items():
        response = scene.callers[1](route.split()[0], scene.address(pattern), body)
        assert response.status_code == expected[2], route


def test_a_public_clubs_standings_are_open_and_hide_the_factions_of_hidden_lists(scene):
    clubs.change(scene.club, {"is_public": True}, by=scene.owner)
    first = scene.league.rounds.get(number=1)
    lists.hand_in(entry(scene.league, "Ann"), first, army(500), by=scene.ann)
    path = scene.address("/events/{event}/standings")
    assert not any("Drowned" in str(caller.get(path)) for caller in scene.callers)
    lists.reveal(first, shown=True, by=scene.owner)
    assert all("Drowned" in str(caller.get(path)) for caller in scene.callers)
    refused(scene.callers[3]("GET", f"/factions/{scene.faction.pk}"), 404)


def test_a_token_that_only_reads_changes_nothing(scene):
    reader = Caller(scene.ann.user, may_write=False)
    for route, (pattern, body, _) in ROUTES.items():
        method, path = route.split()
        writes = method != "GET" and path.startswith("/rosters")
        response = reader(method, scene.address(pattern), body)
        assert response.status_code == (403 if writes else 200), route
    assert list(Roster.objects.values_list("version", "deleted_at")) == [(1, None)]


def test_being_logged_in_to_the_pages_opens_nothing(scene):
    client = Client()
    client.force_login(scene.ann.user)
    refused(client.get("/api/v1/rosters"), 401)
    refused(client.get(f"/api/v1/factions/{scene.faction.pk}"), 404)
