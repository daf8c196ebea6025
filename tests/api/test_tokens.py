"""Tokens, from the account page to the rate limit."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from listbuilder.api import tokens
from listbuilder.api.models import Token
from listbuilder.work import rates
from listbuilder.work.models import Counter
from tests.api.calling import Caller, refused
from tests.conftest import command_environment

PAGE = "/accounts/tokens/"


def call(secret):
    return Client().get("/api/v1/rosters", headers={"Authorization": f"bearer {secret}"})


def test_a_token_is_shown_once_and_works_until_it_is_revoked(client, member):
    client.force_login(member)
    made = client.post(PAGE, {"name": "<Club bot>"})
    secret = re.search(r"rollcall_[0-9a-f]{64}", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert secret[9:-4] not in f"{list(Token.objects.values())} {dict(client.session)}"
    assert call(secret).status_code == 200
    page = client.get(PAGE).text
    assert secret not in page
    assert "&lt;Club bot&gt;" in page
    assert "last used" in page
    client.post(f"{PAGE}{Token.objects.get(may_write=False).pk}/revoke/")
    assert "revoked" in refused(call(secret), 401)["message"]


def test_sending_the_form_again_makes_no_second_token(client, member):
    client.force_login(member)
    client.post(PAGE, {"name": "Bot"})
    assert "You have a token of that name" in client.post(PAGE, {"name": "bot"}).text
    assert Token.objects.count() == 1


def test_an_account_has_only_so_many_tokens(client, member):
    for number in range(tokens.MOST_TOKENS):
        tokens.issue(member, str(number), may_write=False)
    client.force_login(member)
    assert "The limit is 20 tokens" in client.post(PAGE, {"name": "More"}).text


def test_only_its_owner_sees_or_revokes_a_token(client, member, administrator, make_user):
    tokens.issue(member, "Secret bot", may_write=True)
    revoke = f"{PAGE}{Token.objects.get().pk}/revoke/"
    assert client.post(revoke).status_code == client.get(PAGE).status_code == 302
    client.force_login(make_user("guest-1", is_guest=True))
    assert client.post(PAGE, {"name": "Bot"}).status_code == 302
    client.force_login(administrator)
    assert "Secret bot" not in client.get(PAGE).text
    assert client.post(revoke).status_code == 404
    assert Token.objects.count() == 1


def test_the_token_of_a_closed_account_is_refused(make_user):
    refused(call(tokens.issue(make_user("gone", is_active=False), "Bot", may_write=True)), 401)


def test_a_wrong_token_is_refused_even_where_none_is_needed(db, client):
    for header in ("Bearer wröng", "Bearer", "Basic YTpi"):
        refused(client.get("/api/v1/systems", headers={"Authorization": header}), 401)


@pytest.fixture
def clock(monkeypatch, settings):
    """Two requests a minute, and 15 seconds into one."""
    settings.ROLLCALL_API_RATE = 2
    now = [6015]
    monkeypatch.setattr(rates, "time", lambda: now[0])
    return now


def statuses(caller, times):
    return [caller("GET", "/systems").status_code for _ in range(times)]


def test_a_token_past_its_rate_waits_for_the_next_minute(clock, member):
    caller = Caller(member)
    assert caller("GET", "/systems")["RateLimit-Remaining"] == "1"
    assert statuses(caller, 2) == [200, 429]
    late = caller("GET", "/systems")
    assert (refused(late, 429)["code"], late["Retry-After"]) == ("rate_limited", "45")
    clock[0] += 45
    assert statuses(caller, 1) == [200]
    clock[0] += 120
    statuses(caller, 1)
    rates.forget_past()
    assert set(Counter.objects.values_list("ends", flat=True)) == {104 * 60}


def test_an_accounts_tokens_share_three_times_the_rate(clock, member, administrator):
    assert [statuses(Caller(member), 3) for _ in range(3)] == [[200, 200, 429]] * 3
    assert "account" in refused(Caller(member)("GET", "/systems"), 429)["message"]
    assert statuses(Caller(administrator), 1) == statuses(Caller(None), 1) == [200]


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("192.0.2.1", "192.0.2.2", 200),
        ("192.0.2.1", "::ffff:192.0.2.1", 429),
        ("2001:db8::1", "2001:db8::2", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 200),
    ],
)
def test_without_a_token_the_address_is_counted(db, clock, first, second, status):
    statuses(Caller(None, REMOTE_ADDR=first), 2)
    assert statuses(Caller(None, REMOTE_ADDR=second), 1) == [status]


def test_wrong_tokens_count_against_their_address(db, clock):
    assert [call(f"wrong{n}").status_code for n in range(3)] == [401, 401, 429]


def test_workers_with_connections_of_their_own_share_one_count(transactional_db, clock, settings):
    settings.ROLLCALL_API_RATE = 10

    def work(_):
        try:
            return statuses(Caller(None), 5)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as workers:
        answers = [status for batch in workers.map(work, range(6)) for status in batch]
    assert sorted(answers) == [200] * 10 + [429] * 20


def test_commands_do_not_load_django_ninja(tmp_path):
    script = (
        "import sys; from listbuilder import cli; sys.argv = ['rollcall', '--help']; cli.main();"
        "sys.exit('ninja' in sys.modules)"
    )
    environment = command_environment(tmp_path)
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
