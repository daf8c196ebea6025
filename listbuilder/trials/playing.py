"""The task that plays a test's games. Each is stored as it ends, so an interruption costs one."""

import logging
import secrets
from time import monotonic
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from listbuilder.battles.position import rules_of
from listbuilder.trials import results
from listbuilder.trials.models import Trial
from listbuilder.work.tasks import background
from rules_engine.battle import documents
from rules_engine.battle.state import Event
from rules_engine.errors import RollcallError

LIMIT_SECONDS = 1200
"""For a whole test, not counting its waits in the queue."""
STINT_SECONDS = 10
"""After the game that passes this, the task goes to the back of its queue."""
LOOK_SECONDS = 1
MOST_SKIPPED = 3
LEVELS = ("hard", "hard")

State = Trial.State
logger = logging.getLogger("rollcall.task")


def limit_seconds() -> float:
    return float(LIMIT_SECONDS * settings.ROLLCALL_TIME_FACTOR)


def _failed(message: str, trial_id: str) -> None:
    running = Trial.objects.filter(pk=trial_id, state=State.RUNNING)
    running.update(state=State.FAILED, fault=message, updated_at=timezone.now())


@background(queue="trials", seconds=LIMIT_SECONDS + 60, on_failure=_failed)
def play(trial_id: str) -> None:
    """The task that started last has the test to itself."""
    token, until = secrets.token_hex(16), monotonic() + STINT_SECONDS
    running = Trial.objects.filter(pk=trial_id, state=State.RUNNING)
    running.filter(roster__deleted_at__isnull=False).update(state=State.STOPPED)
    running.update(runner=token)
    held = running.filter(runner=token)
    while trial := held.first():
        began = monotonic()
        changes = _next_game(trial, held)
        seconds = trial.seconds + monotonic() - began
        with transaction.atomic():
            if not held.update(**changes, seconds=seconds, updated_at=timezone.now()):
                return
            if monotonic() > until and "state" not in changes:
                play.enqueue(trial_id)
                return


def _next_game(trial: Trial, held: QuerySet[Trial]) -> dict[str, Any]:
    """The columns that it changes."""
    # Imported here so that a web process need not load the computer.
    from rules_engine.battle.computer import trials

    setup, seed = documents.load_setup(trial.setup), f"{trial.pk}/{trial.played + trial.skipped}"
    engine, events = trials.engine_for(setup, rules_of(setup.ruleset), seed), list[Event]()
    looked = monotonic()
    deadline = looked + limit_seconds() - trial.seconds
    try:
        for step in trials.steps(engine, LEVELS, seed):
            events += step.events
            if monotonic() > deadline:
                return {"state": State.OUT_OF_TIME}
            if monotonic() > looked + LOOK_SECONDS:
                if not held.exists():
                    return {}
                looked = monotonic()
    except RollcallError:
        logger.exception("The game with seed %s did not finish.", seed)
        if trial.skipped >= MOST_SKIPPED:
            raise
        return {"skipped": trial.skipped + 1}
    games = [*trial.results, results.dump(trials.result_of(engine, events))]
    found = {"results": games, "played": len(games), "win_rate": results.summary(games).win_rate}
    return found | ({"state": State.DONE} if len(games) >= trial.games else {})
