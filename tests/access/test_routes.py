"""Every route as owner, clubmate, stranger and guest. `routes.py` says what should happen.

The organisers walk a club's routes too. The other people, and the methods that no page takes, go by
turns; with `WALK_EVERYBODY=1` each is tried everywhere, in twice the time.
"""

import os
from dataclasses import replace
from itertools import cycle

import pytest

from listbuilder.leagues.models import Club
from tests.access import routes
from tests.access.routes import ARGUMENTS, CLUB, MEMBERS, ORGANISERS, OWNER, ROUTES
from tests.access.scene import PEOPLE
from tests.access.walking import Walker, files_in, pdfs_as_html, served

ALWAYS = ("owner", "clubmate", "stranger", "guest")
EVERYBODY = bool(os.environ.get("WALK_EVERYBODY"))
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
ROSTER = ("roster", "roster part", "roster remark", "roster note", "version")
PARENTS = {
    "slug": "{other_club.slug}",
    "event_id": "{other_event.pk}",
    "roster_id": "{other_roster.pk}",
}


def marked(label):
    return f"Zq{label.title().replace(' ', '')}qz"


def secrets_of(scene, *, public):
    """By name: who may know it, and the words that would give it away."""

    def names(*labels):
        return [marked(label) for label in labels]

    in_club = names("club note", "event", "owner", "walk-in", "mission", "venue", "team")
    return {
        "roster": (OWNER, names(*ROSTER)),
        "shared": (OWNER, [*names("shared"), scene.link.token]),
        "belongings": (OWNER, names("deleted", "holding", "map", "draft", "codex file", "token")),
        "email": (OWNER, [scene.owner.email]),
        "battle": (OWNER, [*names("player", "rival", "army"), scene.battle.watch_key]),
        "seats": (OWNER, [scene.battle.key, scene.seat.invitation]),
        "lobby": (OWNER, [*names("host"), scene.lobby.key]),
        "calendar": (OWNER, [scene.calendar_key.partition(":")[2]]),
        "hidden list": (
            OWNER | {"founder"},
            [*names("hidden list", "other list", "acceptance"), scene.league_battle.watch_key],
        ),
        "dispute": (OWNER | ORGANISERS, names("dispute")),
        "codex": (MEMBERS, names("codex", "unit", "weapon", "house rules")),
        "club": (routes.ANYONE if public else MEMBERS, in_club),
        "club name": (routes.ANYONE if public else MEMBERS, names("club")),
        "unpublished": (ORGANISERS, names("unpublished")),
        "invitation": (ORGANISERS, [scene.club.invitation]),
        "claim": (ORGANISERS, [scene.walk_in.claim]),
        "sign-up": (routes.ADMINISTRATOR, [*names("invitation note"), scene.invitation.token]),
    }


def leaks(answer, who, request, address, secrets):
    """A secret that the visitor put in the address is no news to them."""
    parts = [each for _, each in files_in("", answer.content)]
    text = " ".join([*map(str, parts), *answer.said, *answer.response.headers.values()])
    for name, (allowed, words) in secrets.items():
        if who not in allowed and name not in request.shows:
            yield from (
                f"shows {word} ({name})" for word in words if word in text and word not in address
            )


def faults_in(walker, who, route, request, secrets):
    answer, may = walker.send(who, route, request), who in request.who
    status, user = answer.response.status_code, walker.scene.users.get(who)
    if status >= 500:
        yield f"fails with {status}: {answer.response.exc_info}"
    if answer.changed and not (may and request.changes):
        yield f"changes {sorted(answer.changed)}"
    if may and request.changes and not answer.changed:
        yield f"changes nothing: {status} {answer.said}"
    if answer.owners - {None, user and user.pk}:
        yield "changes what is somebody else's"
    if not request.changes and answer.is_refusal == may:
        yield f"is {'refused' if may else 'let in'}: {status}"
    yield from leaks(answer, who, request, walker.address(route, request), secrets)


def known():
    return [(route, *about) for route, about in served().items() if route in ROUTES]


def listed():
    others = cycle(sorted(PEOPLE.keys() - ALWAYS))
    for route, *_ in known():
        for request in ROUTES[route]:
            people = {*ALWAYS, next(others), *sorted(request.who)[:1]}
            if in_club(route):
                people |= {*ORGANISERS, "former"}
            yield from ((who, route, request) for who in PEOPLE if EVERYBODY or who in people)


def in_club(route):
    return bool({"slug", "event_id", "pairing_id"} & {*served()[route][1]})


def through_their_own():
    """The stranger names their own club, event or roster, and in it something of another's."""
    for route, _, arguments, _ in known():
        if len([name for name in arguments if name in PARENTS or name.endswith("_id")]) > 1:
            for request in ROUTES[route] if "selection_id" not in arguments else ():
                yield "stranger", route, replace(request, who=routes.NOBODY, at=PARENTS)


def once_public():
    """Outsiders now see the club's pages, and can still change nothing."""
    for who, route, request in listed():
        is_outside = who not in MEMBERS if EVERYBODY else who in ("stranger", "visitor")
        if is_outside and (in_club(route) or request.who is CLUB):
            yield who, route, replace(request, who={who}) if request.who is CLUB else request


def other_methods():
    """Sent by somebody who may use the route, with what the route itself takes."""
    taken, rare = {}, cycle(METHODS[2:])
    for route, pattern, *_ in known():
        taken.setdefault(pattern, set()).update(each.method for each in ROUTES[route])
    for route, pattern, *_ in known():
        request = ROUTES[route][-1] if ROUTES[route][-1].who else ROUTES[route][0]
        who = next((who for who in PEOPLE if who in request.who), "owner")
        for method in METHODS if EVERYBODY else ("GET", "POST", next(rare)):
            if method not in taken[pattern]:
                yield who, route, replace(request, method=method)


def test_every_route_is_known():
    differences = served().keys() ^ ROUTES.keys()
    assert not differences, "Each needs its line in tests/access/routes.py added or removed."


def test_only_the_api_which_reads_no_cookie_goes_without_a_csrf_token():
    exempt = [each for each, _, view in served().values() if getattr(view, "csrf_exempt", False)]
    assert all(pattern.lstrip("^").startswith("api/") for pattern in exempt)


@pytest.mark.one_database
@pdfs_as_html()
def test_each_person_sees_and_changes_exactly_what_they_should(make_scene):
    scene, faults = make_scene(marked), []
    walker = Walker(scene, ARGUMENTS)
    for public, walk in ((False, listed), (False, through_their_own), (True, once_public)):
        Club.objects.filter(pk=scene.club.pk).update(is_public=public)
        secrets = secrets_of(scene, public=public)
        for who, route, request in walk():
            about = f"{walk.__name__}: {request.method} {route} {request.query} as {who}"
            faults += (f"{about} {f}" for f in faults_in(walker, who, route, request, secrets))
    for who, route, request in other_methods():
        answer = walker.send(who, route, request)
        if answer.changed or answer.response.status_code >= 500:
            faults.append(f"{request.method} {route} is not listed, and is acted on")
    assert not faults, "\n".join(faults)
