"""A seeded sample of what `scripts/fuzz_site.py` does at length."""

import socket
from random import Random

import pytest

from listbuilder.rosters import services, starting
from tests.fuzz.forms import Request, Visitor
from tests.fuzz.isolation import offline
from tests.leagues.world import World


@pytest.fixture
def user(starters, make_user):
    world = World(starters, make_user)
    world.play(world.event(), 1)
    starting.copy_example(world.owner.user, starting.examples()["drowned-court-500"])
    return world.owner.user


def test_every_route_of_the_api_answers_as_it_is_described(user, settings):
    from tests.fuzz.api import Api  # Schemathesis takes a second to import.

    settings.ROLLCALL_API_RATE = 1000
    api = Api(user)
    for operation in api.operations:
        api.fuzz(operation, examples=4)
        assert min(api.statuses[operation.label]) < 300, f"{operation.label} only refused"


def test_forms_refuse_odd_values_plainly(user):
    visitor, dice = Visitor(user), Random(0)
    roster = user.rosters.get()
    pages = [f"/rosters/{roster.pk}/history/", "/clubs/new/", "/clubs/night-watch/events/new/"]
    forms = [form for page in pages for form in visitor.forms_of(page) if form.names]
    assert len(forms) >= 3
    for form in forms:
        for request in dice.sample(list(form.odd_ones()), 10):
            visitor.send(request)


def test_a_number_that_gets_past_a_form_is_found(user, monkeypatch):
    def careless(record, version, name):
        type(record).objects.update(version=version)

    monkeypatch.setattr(services, "rename", careless)
    fields = (("name", "Word"), ("version", "9" * 20))
    with pytest.raises(AssertionError, match="only the database"):
        Visitor(user).send(Request("POST", f"/rosters/{user.rosters.get().pk}/rename/", fields))


def test_a_fuzzed_request_cannot_connect_and_trying_is_a_fault():
    with socket.create_server(("127.0.0.1", 0)) as own, socket.socket() as caller:
        with (
            pytest.raises(AssertionError, match="tried to reach"),
            offline(),
            pytest.raises(OSError, match="no network"),
        ):
            caller.connect(own.getsockname())
        own.setblocking(False)
        with pytest.raises(BlockingIOError):
            own.accept()
