"""What it costs to keep and follow a battle on screen: `python -m benchmarks.stored_game`.

Two hard computers play the 1,000-point starter armies through the server's own task, to a SQLite
file. The baseline for size is the same steps, each with its whole snapshot.
"""

import json
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import django

ARMIES = ("lamplighter-companies-1000", "drowned-court-1000")


def timed(samples: list[float], function: Callable[..., Any]) -> Callable[..., Any]:
    def run(*arguments: Any) -> Any:
        began = time.process_time()
        result = function(*arguments)
        samples.append((time.process_time() - began) * 1000)
        return result

    return run


def measure() -> None:
    from django.test import Client

    from listbuilder.battles import snapshots
    from listbuilder.battles.services import stepping, thinking
    from rules_engine.battle.documents import dump_battle
    from tests.battles.measured import start_measured

    stores, polls = list[float](), list[float]()
    battle = start_measured("hard", "hard", fielded=ARMIES)
    with patch.object(stepping, "store", timed(stores, stepping.store)):
        while not battle.finished_at:
            thinking.think.call(battle.pk)
            battle.refresh_from_db()
    poll = timed(polls, Client().get)
    for _ in range(50):
        assert poll(f"/battles/{battle.watch_key}/version/").status_code == 200
    steps = list(battle.steps.all())
    rest = len(json.dumps([battle.setup, *(step.events for step in steps)]))
    kept = len(json.dumps([step.snapshot for step in steps]))
    whole = len(json.dumps([dump_battle(snapshots.load(battle, step)) for step in steps]))
    print(f"{len(steps)} steps in {(rest + kept) / 1e6:.2f} MB")
    print(f"With every snapshot whole: {(rest + whole) / 1e6:.2f} MB")
    print(f"Storing a step: {statistics.fmean(stores):.1f} ms of CPU (mean)")
    print(f"A poll: {statistics.median(polls):.1f} ms of CPU (median)")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ROLLCALL_HOME=home, DJANGO_SETTINGS_MODULE="listbuilder.settings")
        django.setup()
        from listbuilder.codices.importing import load_starters
        from listbuilder.database import prepare_database

        prepare_database()
        load_starters()
        measure()


if __name__ == "__main__":
    main()
