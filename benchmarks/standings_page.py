"""The standings page of 512 players after nine rounds, beside the engine's table alone.

python -m benchmarks.standings_page
"""

import os
import tempfile
import time
from collections.abc import Callable
from random import Random
from statistics import median
from typing import Any

import django

PLAYERS, ROUNDS, RUNS = 512, 9, 15


def season() -> Any:
    """Opponents are drawn by lot: the page's cost does not depend on who met whom."""
    from listbuilder.accounts.models import User
    from listbuilder.codices.models import Revision
    from listbuilder.leagues.services import clubs, events, importing
    from rules_engine.league.model import Game, League, Player

    club = clubs.start(User.objects.create_user("host"), "Host", name="Open", is_public=True)
    host, luck = club.players.get(), Random(1)
    event = events.create(
        club, events.Plan(ROUNDS), by=host, name="Open", revision=Revision.objects.first()
    )
    players = tuple(Player(f"player {n}", f"Player {n}", faction="Army") for n in range(PLAYERS))
    games = []
    for number in range(1, ROUNDS + 1):
        drawn = [player.id for player in luck.sample(players, PLAYERS)]
        for a, b in zip(drawn[::2], drawn[1::2], strict=True):
            games.append(Game(number, a, b, luck.randrange(100), luck.randrange(100)))
    importing.import_results(event, League(players, tuple(games)), by=host)
    return event


def timed(work: Callable[[], object]) -> str:
    work()
    runs = []
    for _ in range(RUNS):
        processor, wall = time.process_time(), time.perf_counter()
        work()
        runs.append((time.process_time() - processor, time.perf_counter() - wall))
    processor, wall = (1000 * median(column) for column in zip(*runs, strict=True))
    return f"{processor:.0f} ms of processor time, {wall:.0f} ms on the clock"


def main() -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from listbuilder.database import prepare_database
    from listbuilder.leagues import loading, rows
    from rules_engine.league.standings import standings

    prepare_database()
    event, client = season(), Client()
    client.force_login(event.club.players.get(name="Host").user)
    page, league = f"{event.get_absolute_url()}standings/", loading.league_of(event)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(page).content.count(b'class="why"') == PLAYERS
    print(f"Queries: {len(queries)}")

    def first_look() -> None:
        for remembered in (loading.table_of, loading._known_game, rows._drawn):
            remembered.cache_clear()
        client.get(page)

    print(f"The page (target 300 ms): {timed(first_look)}")
    print(f"Again, with no new result: {timed(lambda: client.get(page))}")
    print(f"The engine's table alone: {timed(lambda: standings(league))}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ROLLCALL_HOME=home, DJANGO_SETTINGS_MODULE="listbuilder.settings")
        django.setup()
        main()
