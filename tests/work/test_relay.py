"""Costly requests, answered by real helper processes. They are forked, and so have these views."""

import json
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

from listbuilder.work import lanes
from listbuilder.work.costly import Kind, aside
from listbuilder.work.helpers import Helper
from listbuilder.work.lanes import Lane
from listbuilder.work.middleware import CostlyWork
from listbuilder.work.rates import Rate
from listbuilder.work.refusals import Busy
from tests.work.faults.stage import is_running, wait_until

pytestmark = pytest.mark.urls(__name__)

LANE = Lane(niceness=1, warm_seconds=60)
PATIENT = Kind("Counting", LANE, 60, Rate("counts", 1), "Count fewer.")
HASTY = Kind("Counting", LANE, 0.3, Rate("counts", 1), "Count fewer.")


@csrf_exempt
def echo(request):
    response = HttpResponse(request.body, status=201, headers={"Process": os.getpid()})
    response.set_cookie("seen", request.COOKIES["sent"], httponly=True)
    return response


def dies_midway(request):
    def lines():
        yield b'{"done": 1}\n'
        os._exit(1)

    return StreamingHttpResponse(lines(), content_type="application/x-ndjson")


urlpatterns = [
    path("echo/", aside(echo, PATIENT)),
    path("endless/", aside(lambda request: time.sleep(600), HASTY)),
    path("dies/", aside(lambda request: os._exit(1), PATIENT)),
    path("dies-midway/", aside(dies_midway, PATIENT)),
    path("", include("listbuilder.urls")),
]


@pytest.fixture
def ask(rf, settings, monkeypatch):
    def ask(address, body=b""):
        method = "POST" if body else "GET"
        return CostlyWork(None)(rf.generic(method, address, body, HTTP_COOKIE="sent=hello"))

    settings.ROLLCALL_WORK_ASIDE = True
    monkeypatch.setattr(lanes, "Helper", partial(Helper, fork=True))
    monkeypatch.setattr("listbuilder.work.helpers.connections.close_all", lambda: None)
    yield ask
    LANE.dismiss()


def test_a_request_and_its_answer_pass_whole_through_one_helper(ask):
    body = bytes(range(256)) * 10_000
    first, second = ask("/echo/", body), ask("/echo/")
    assert (first.status_code, first.content) == (201, body)
    assert (first.cookies["seen"].value, first.cookies["seen"]["httponly"]) == ("hello", True)
    assert first["Process"] == second["Process"] != str(os.getpid())


def test_work_past_its_time_limit_is_killed_and_the_next_is_served(ask):
    helper = int(ask("/echo/")["Process"])
    answer = ask("/endless/")
    assert answer.status_code == 503
    assert "Counting was stopped at the time limit of 1 second. Count fewer." in answer.text
    assert not is_running(helper)
    assert ask("/echo/").status_code == 201


def test_a_helper_that_dies_is_reported_and_replaced(ask):
    assert "Counting was interrupted" in ask("/dies/").text
    done, last = map(json.loads, ask("/dies-midway/"))
    assert (done, "interrupted" in last["refusal"]) == ({"done": 1}, True)
    assert ask("/echo/").status_code == 201


def test_callers_take_turns_however_many_requests_one_sends():
    lane, served = Lane(niceness=0, warm_seconds=0), []

    def ask(caller):
        with lane.turn(caller, lambda: False):
            served.append(caller)

    with ThreadPoolExecutor(4) as pool, lane.turn("greedy", lambda: False):
        for waiting, caller in enumerate(["greedy", "greedy", "ann", "bob"], 2):
            pool.submit(ask, caller)
            wait_until(lambda n=waiting: len(lane._line) == n, "it has joined")
    assert served == ["ann", "bob", "greedy", "greedy"]


def test_a_full_line_refuses_and_one_who_has_left_gives_up_their_place(monkeypatch):
    lane, has_left = Lane(niceness=0, warm_seconds=0), threading.Event()
    monkeypatch.setattr(lanes, "PLACES", 2)

    def ask(caller):
        with lane.turn(caller, has_left.is_set):
            pytest.fail("Served out of turn.")

    with ThreadPoolExecutor(1) as pool, lane.turn("first", has_left.is_set):
        second = pool.submit(ask, "second")
        wait_until(lambda: len(lane._line) == 2, "it has joined")
        with pytest.raises(Busy):
            ask("third")
        has_left.set()
        assert isinstance(second.exception(), Busy)
        assert len(lane._line) == 1
