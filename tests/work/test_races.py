"""Two people at the same moment, each in a thread with a database connection of its own.

The race of two commands in a battle is in tests/battles/test_record.py.
"""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

import pytest
from django.db import connection
from django.test import Client

from listbuilder.accounts import admission
from listbuilder.accounts.models import User
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Event, Pairing, Seat
from listbuilder.leagues.services import entries, results, rounds
from listbuilder.leagues.services.results import Result
from listbuilder.rosters import services
from listbuilder.rosters.models import Roster
from rules_engine.errors import RollcallError
from tests.conftest import PASSWORD
from tests.leagues.world import World
from tests.rosters.driving import start_roster, store_codex

pytestmark = pytest.mark.django_db(transaction=True)

LOCKED_OUT_SECONDS = 0.5


def at_once(*calls):
    """What each call gave, or the refusal that it raised.

    Each waits at its first write for the others, so all have read before any writes. Only a lock
    can keep one from arriving, and then the wait is given up.
    """
    start, all_have_read = threading.Barrier(len(calls)), threading.Barrier(len(calls))

    def run(call):
        has_waited = False

        def wait_to_write(execute, sql, *rest):
            nonlocal has_waited
            if not has_waited and sql.startswith(("INSERT", "UPDATE", "DELETE")):
                has_waited = True
                with suppress(threading.BrokenBarrierError):
                    all_have_read.wait(LOCKED_OUT_SECONDS)
            return execute(sql, *rest)

        with closing(connection):
            connection.ensure_connection()
            start.wait()
            with connection.execute_wrapper(wait_to_write):
                try:
                    return call()
                except RollcallError as refusal:
                    return refusal

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


@pytest.fixture
def world(make_user):
    return World(store_codex(), make_user)


def test_of_two_edits_of_a_roster_one_is_saved_and_the_other_is_told(member):
    start_roster(member, store_codex())
    names = ["From the phone", "From the laptop"]
    outcomes = at_once(*(partial(services.rename, Roster.objects.get(), 1, n) for n in names))
    is_stale = [isinstance(each, services.StaleRoster) for each in outcomes]
    assert sorted(is_stale) == [False, True]
    stored = Roster.objects.get()
    assert (stored.name, stored.version) == (names[is_stale.index(False)], 2)
    assert [step.document for step in stored.steps.all()][1:] == [stored.document]


def test_two_pairings_of_a_round_make_one(world):
    event = world.event("ABCDEF")
    first, second = at_once(
        *(partial(rounds.pair, Event.objects.get(), 1, by=world.owner) for _ in range(2))
    )
    assert first == second
    assert (Pairing.objects.count(), Seat.objects.count()) == (3, 6)
    assert event.log.filter(action="paired round 1").count() == 1


@pytest.mark.parametrize(("bobs", "state"), [((1, 9), "disputed"), ((9, 1), "confirmed")])
def test_two_results_for_a_game_answer_each_other(world, bobs, state):
    world.publish(world.event(), 1)
    at_once(
        partial(results.report, Pairing.objects.get(), Result(9, 1), by=world.ann),
        partial(results.report, Pairing.objects.get(), Result(*bobs), by=world.bob),
    )
    game = Pairing.objects.get()
    assert game.state == state
    assert (game.score_a, game.score_b) == ((9, 1) if game.reported_by == world.ann else bobs)


def test_of_two_corrections_one_stands_and_the_other_is_told(world):
    (game,) = world.publish(world.event(), 1)
    correct = partial(results.correct, seen_version=game.version, by=world.owner)
    outcomes = at_once(
        *(partial(correct, Pairing.objects.get(), result=Result(n, 0)) for n in (1, 2))
    )
    assert sum(isinstance(each, Refused) for each in outcomes) == 1
    assert Pairing.objects.get().score_a == outcomes.index(None) + 1


def test_the_last_place_in_an_event_goes_to_one_player(world):
    world.event(names=(), capacity=1)
    entered = at_once(
        *(partial(entries.register, Event.objects.get(), p, by=p) for p in (world.ann, world.bob))
    )
    assert sorted(entry.is_waiting for entry in entered) == [False, True]


def test_an_invitation_used_twice_at_once_makes_one_account(settings):
    settings.ROLLCALL_SIGN_UP = "invitation"
    address = admission.invite("").get_absolute_url()
    answers = at_once(
        *(partial(Client().post, address, {"username": n, "password": PASSWORD}) for n in "ab")
    )
    assert sorted(answer.status_code for answer in answers) == [302, 403]
    assert User.objects.count() == 1
