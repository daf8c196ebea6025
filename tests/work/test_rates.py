"""Rate limits, for each member, each guest, and the guests at one address together."""

from uuid import UUID

import pytest
from django.db import OperationalError, connection
from django.test import Client

from listbuilder.work import costly, rates
from listbuilder.work.models import Counter
from tests.conftest import PASSWORD
from tests.leagues.world import client_of

pytestmark = pytest.mark.django_db

ROSTER = UUID(int=1)
PDF = f"/print/{ROSTER}/pdf/"


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    """Every limit is one. The time stands at 20 seconds past an hour, until a test moves it."""
    settings.ROLLCALL_RATE_FACTOR = 0.0001
    now = [3600 * 500_000 + 20]
    monkeypatch.setattr(rates, "time", lambda: now[0])
    return now


def is_refused(client, **extra):
    return client.get(PDF, **extra).status_code == 429


@pytest.mark.parametrize(
    ("method", "path", "what"),
    [
        ("GET", PDF, "PDFs"),
        ("GET", "/r/token/pdf/", "PDFs"),
        ("GET", "/battles/key/report.pdf", "PDFs"),
        ("GET", "/events/1/rounds/1/lists.pdf", "PDFs of a round"),
        ("GET", "/odds/", "odds"),
        ("GET", "/odds/armies/grid/", "odds"),
        ("GET", f"/rosters/{ROSTER}/repair/", "suggestions"),
        ("POST", f"/rosters/{ROSTER}/generate/", "generated armies"),
        ("POST", "/rosters/import/", "imports"),
        ("POST", "/codices/", "imports"),
        ("POST", "/events/1/import/", "imports"),
        ("POST", "/accounts/data/download/", "downloads of your data"),
    ],
)
def test_costly_work_has_a_rate_limit_and_a_time_limit(member, method, path, what):
    client = client_of(member)
    first, second = (client.generic(method, path) for _ in range(2))
    assert first.status_code < 429
    assert second.status_code == 429
    assert f"You have reached the limit of 1 {what} in " in second.text
    assert costly.kind_of(method, path).seconds > 0


def test_imports_of_game_data_have_a_rate_limit(administrator):
    client = client_of(administrator)
    assert [client.post("/data/import/").status_code == 429 for _ in range(2)] == [False, True]


def test_a_form_can_be_opened_past_the_limit_on_sending_it(member):
    client = client_of(member)
    client.post("/rosters/import/")
    assert client.get("/rosters/import/").status_code == 200


def test_a_limit_says_when_it_is_renewed_and_then_is(member, clock):
    client = client_of(member)
    client.get(PDF)
    refused = client.get(PDF, headers={"HX-Request": "true"})
    assert refused["Retry-After"] == "280"
    assert refused.text.endswith("in 5 minutes. Try again in 5 minutes.")
    clock[0] += 279
    assert is_refused(client)
    clock[0] += 1
    assert not is_refused(client)


def test_members_and_guests_at_one_address_are_counted_apart(make_user):
    clients = [client_of(make_user(name, is_guest=name > "b")) for name in "abcd"]
    assert [is_refused(client) for client in clients * 2] == [False] * 4 + [True] * 4


def test_dropping_the_cookie_buys_only_a_crowds_share(member):
    assert [is_refused(Client()) for _ in range(11)] == [False] * 10 + [True]
    assert "or log in" in Client().get(PDF).text
    assert not is_refused(Client(), REMOTE_ADDR="192.0.2.7")
    assert not is_refused(client_of(member))


def test_one_address_makes_only_so_many_accounts():
    def sign_up(name, password=PASSWORD):
        return Client().post("/accounts/signup/", {"username": name, "password": password})

    assert sign_up("careless", "short").status_code == 200
    assert [sign_up(f"u{n}").status_code for n in range(11)] == [302] * 10 + [429]


def test_one_address_tries_only_so_many_passwords_whatever_the_names():
    tries = ({"username": f"u{n}", "password": "guess"} for n in range(11))
    answers = [Client().post("/accounts/login/", each) for each in tries]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429]
    assert "10 tries at logging in" in answers[-1].text


def test_one_address_makes_only_so_many_guests(starters):
    def become_guest():
        return Client().post("/rosters/example/", {"example": "drowned-court-500"})

    assert [become_guest().status_code for _ in range(11)] == [302] * 10 + [429]


def test_work_goes_ahead_when_the_count_cannot_be_written():
    def full(execute, sql, *rest):
        if sql.startswith("INSERT"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(full):
        assert rates.count("PDFs", "user", 1, limit=1, seconds=60).left == 1


def test_counts_are_forgotten_once_they_have_run_out(clock):
    for seconds in (60, 3600):
        rates.count("PDFs", "user", 1, limit=1, seconds=seconds)
    clock[0] += 100
    rates.forget_past()
    assert [counter.ends - clock[0] for counter in Counter.objects.all()] == [3480]
