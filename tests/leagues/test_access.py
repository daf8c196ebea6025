"""Every route, as each kind of visitor, in a private club and a public one."""

import pytest
from django.db import transaction
from django.urls import get_resolver

from listbuilder.leagues.models import Club, Role
from listbuilder.leagues.services import clubs, lists, passwords, rounds
from tests.leagues.world import army, client_of, entry, url
from tests.printing.reading import text_of

# Who is let in. "self" is the player concerned and the organisers; "viewer" whoever sees the club.
ALLOWED = {
    "everyone": {"owner", "organiser", "player", "clubmate", "outsider", "stranger"},
    "account": {"owner", "organiser", "player", "clubmate", "outsider"},
    "member": {"owner", "organiser", "player", "clubmate"},
    "self": {"owner", "organiser", "player"},
    "organiser": {"owner", "organiser"},
    "owner": {"owner"},
    "administrator": set(),
}
# Route: its arguments, who may GET it, who may POST to it, and what is posted.
ROUTES = {
    "index": ("", "everyone", None),
    "new_club": ("", "account", "account"),
    "passwords": ("", "administrator", "administrator"),
    "join": ("invitation", "everyone", "everyone"),
    "claim": ("claim", "everyone", "everyone"),
    "reset": ("reset", "everyone", "everyone"),
    "club": ("club", "viewer", None),
    "members": ("club", "viewer", None),
    "add_member": ("club", None, "organiser"),
    "import_members": ("club", "organiser", "organiser"),
    "player": ("club player", "viewer", None),
    "change_player": ("club player", None, "self"),
    "ratings": ("club", "viewer", None),
    "invite": ("club", "organiser", "organiser"),
    "club_settings": ("club", "owner", "owner"),
    "club_log": ("club", "organiser", None),
    "club_calendar": ("club", "viewer", None),
    "new_event": ("club", "organiser", "organiser"),
    "event": ("event", "viewer", None),
    "my_table": ("event", "viewer", None),
    "standings": ("event", "viewer", None),
    "print_standings": ("event", "viewer", None),
    "bracket": ("event", "viewer", None),
    "projector": ("event", "viewer", None),
    "players": ("event", "viewer", None),
    "enter_players": ("event", None, "organiser"),
    "entry": ("event entry", "viewer", None),
    "change_entry": ("event entry", None, "self"),
    "adjust": ("event entry", "organiser", "organiser"),
    "register": ("event", None, "member"),
    "challenge": ("event", None, "self"),
    "rounds": ("event", "viewer", None),
    "round": ("event round", "viewer", None),
    "pair": ("event round", None, "organiser"),
    "change_round": ("event round", None, "organiser"),
    "hand_in": ("event round entry", "self", "self"),
    "reveal": ("event round", None, "organiser"),
    "lists_pdf": ("event round", "self", None),
    "print_round": ("event round slips", "viewer", None),
    "game": ("event game", "viewer", "self"),
    "lists": ("event", "viewer", None),
    "list": ("event list", "self", None),
    "accept": ("event list", None, "organiser"),
    "event_settings": ("event", "organiser", "organiser"),
    "schedule": ("event", "organiser", "organiser"),
    "manage": ("event", None, "organiser"),
    "event_log": ("event", "organiser", None),
    "import": ("event", "organiser", "organiser"),
    "export": ("event sheet", "viewer", None),
    "event_calendar": ("event", "viewer", None),
}
SECRETS = ("Secret Plan", "Drowned")


@pytest.fixture
def scene(world, make_user, administrator):
    """Ann plays Bob, and has handed in a list that is hidden."""
    event = world.event()
    ann, first = entry(event, "Ann"), event.rounds.first()
    hidden = lists.hand_in(ann, first, army(1000, "Secret Plan"), by=world.ann)
    lists.accept(hidden, "Secret Plan is fine", by=world.owner)
    organiser = world.member("Oscar")
    clubs.set_role(organiser, Role.ORGANISER, by=world.owner)
    outsider = make_user("otto")
    clubs.start(outsider, "Otto", name="Day Watch")
    world.users = {
        "owner": world.owner.user,
        "organiser": organiser.user,
        "player": world.ann.user,
        "clubmate": world.member("Cat").user,
        "outsider": outsider,
        "stranger": None,
    }
    world.arguments = {
        "club": world.club.slug,
        "invitation": world.club.invitation,
        "claim": clubs.add_player(world.club, "Walk-in", by=world.owner).claim,
        "reset": passwords.issue(administrator, world.bob.user),
        "player": world.ann.pk,
        "event": event.pk,
        "entry": ann.pk,
        "round": 1,
        "game": world.play(event, 1)[0].pk,
        "list": hidden.pk,
        "slips": "slips",
        "sheet": "results",
    }
    world.post = {"do": "describe", "challenger": ann.pk, "defender": entry(event, "Bob").pk}
    world.url = lambda route: url(route, *map(world.arguments.get, ROUTES[route][0].split()))
    world.first = first
    return world


def let_in(response):
    assert response.status_code < 500
    asked_to_log_in = response.headers.get("Location", "").startswith("/accounts/login/")
    return response.status_code < 400 and not asked_to_log_in


def test_every_route_is_in_the_table():
    names = get_resolver().namespace_dict["leagues"][1].reverse_dict
    assert {name for name in names if isinstance(name, str)} == set(ROUTES)


@pytest.mark.parametrize("public", [False, True])
def test_each_route_lets_in_exactly_whom_it_should(scene, public, monkeypatch):
    monkeypatch.setattr("listbuilder.leagues.views.lists.render_pdf", lambda *_: b"")
    Club.objects.update(is_public=public)
    allowed = ALLOWED | {"viewer": ALLOWED["everyone" if public else "member"], None: set()}
    wrong = []
    for who, user in scene.users.items():
        client = client_of(user)
        for route, (_, get, post) in ROUTES.items():
            with transaction.atomic():
                got = let_in(client.get(scene.url(route)))
                posted = let_in(client.post(scene.url(route), scene.post))
                transaction.set_rollback(True)
            if (got, posted) != (who in allowed[get], who in allowed[post]):
                wrong.append((who, route, got, posted))
    assert not wrong


def test_another_clubs_organiser_cannot_reach_things_through_their_own_event(scene):
    outsider, own = scene.users["outsider"], scene.arguments
    scene.club = Club.objects.get(name="Day Watch")
    scene.owner = scene.club.players.get()
    own |= {"club": scene.club.slug, "event": scene.event(["X", "Y"]).pk}
    client = client_of(outsider)
    for route, (arguments, get, _) in ROUTES.items():
        if {"player", "entry", "game", "list"} & set(arguments.split()):
            response = (client.get if get else client.post)(scene.url(route))
            assert response.status_code == 404, route


def test_a_hidden_list_leaks_through_no_page_export_or_pdf(scene):
    Club.objects.update(is_public=True)
    event = scene.first.event
    lists.hand_in(
        entry(event, "Bob"),
        scene.first,
        army(500, "Open Book", "lamplighter-companies"),
        by=scene.bob,
    )
    pages = [scene.url(route) for route, (_, get, _) in ROUTES.items() if get]
    pages += [url("export", event.pk, sheet) for sheet in ("players", "standings")]
    pages += [
        url("print_round", event.pk, 1, "pairings"),
        scene.url("projector") + "?show=standings",
    ]

    def leaks(user):
        client, found = client_of(user), set()
        for page in pages:
            response = client.get(page)
            is_pdf = response["Content-Type"] == "application/pdf"
            text = text_of(response.content) if is_pdf else response.content.decode()
            # The form to register offers every faction of the game.
            text = text.replace('<option value="Drowned Court">', "")
            found |= {page for secret in SECRETS if secret in text}
        return found

    for user in (scene.bob.user, scene.users["clubmate"], scene.users["outsider"], None):
        assert leaks(user) == set()
    lists.reveal(scene.first, shown=True, by=scene.owner)
    routes = ("list", "lists", "lists_pdf", "standings", "export", "ratings")
    assert leaks(scene.bob.user) >= set(map(scene.url, routes))


def test_a_preview_is_for_organisers_alone(world):
    event = world.event()
    round_ = rounds.pair(event, 1, by=world.owner)
    client = client_of(world.ann.user)
    for page in (round_.get_absolute_url(), url("projector", event.pk), url("my_table", event.pk)):
        assert "Bob" not in client.get(page).text
    assert "Bob" not in client.get(url("export", event.pk, "results")).text
    assert client.get(round_.pairings.get().get_absolute_url()).status_code == 404
    assert "Bob" in client_of(world.owner.user).get(round_.get_absolute_url()).text


def test_names_stay_text_on_every_page(scene):
    markup = "=<script>$b{{7}}"
    clubs.change_player(scene.ann, markup, by=scene.owner)
    Club.objects.update(name=markup, about=markup)
    scene.club.events.update(name=markup, venue=markup)
    client = client_of(scene.owner.user)
    for route, (_, get, _) in ROUTES.items():
        if get and route != "lists_pdf":
            response = client.get(scene.url(route))
            assert "html" not in response["Content-Type"] or "<script>" not in response.text, route
    assert f"'{markup}" in client.get(scene.url("export")).text
