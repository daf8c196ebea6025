"""Declaring a background task: its queue, its time limit, and who hears if it fails."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec

from django.db import InterfaceError, OperationalError
from django_tasks import task
from django_tasks.base import Task

from rules_engine.errors import RollcallError

P = ParamSpec("P")

UNEXPECTED = "It stopped unexpectedly. The server's log says why."
DATABASE_FAULTS = (OperationalError, InterfaceError)
"""The database is away, locked or full: no fault of the task's, so it is tried again."""


@dataclass(frozen=True)
class Queue:
    """Each queue has processes of its own, so no task waits behind another queue's."""

    niceness: int
    at_once: int
    """On each worker."""
    warm_seconds: int
    """How long an idle process is kept, with the game data that it has compiled."""


QUEUES = {
    "play": Queue(niceness=5, at_once=2, warm_seconds=900),
    "errands": Queue(niceness=5, at_once=1, warm_seconds=5),
    "default": Queue(niceness=10, at_once=1, warm_seconds=0),
    "trials": Queue(niceness=19, at_once=1, warm_seconds=10),
}


@dataclass(frozen=True)
class Policy:
    seconds: float = 600
    attempts: int = 1
    on_failure: Callable[..., object] | None = None


_policies: dict[str, Policy] = {}


def background(
    *,
    queue: str = "default",
    seconds: float,
    attempts: int = 3,
    on_failure: Callable[..., object] | None = None,
) -> Callable[[Callable[P, None]], Task[P, None]]:
    """Make a module's function a task. Call its `enqueue` in the transaction that needs it.

    Past `seconds` its process is killed. If it is interrupted it runs again from its start, up to
    `attempts` times in all, so it must be safe to repeat. However it finally fails,
    `on_failure(message, *its arguments)` is called, with a message that a page can show.
    """

    if queue not in QUEUES:
        raise ValueError(f"No worker serves a queue named {queue!r}.")

    def declare(function: Callable[P, None]) -> Task[P, None]:
        @wraps(function)
        def run(*args: P.args, **kwargs: P.kwargs) -> None:
            try:
                function(*args, **kwargs)
            except DATABASE_FAULTS:
                raise
            except Exception as fault:
                is_plain = isinstance(fault, RollcallError)
                if on_failure:
                    on_failure(str(fault) if is_plain else UNEXPECTED, *args, **kwargs)
                if not (is_plain and on_failure):
                    raise

        declared: Task[P, None] = task(queue_name=queue)(run)
        _policies[declared.module_path] = Policy(seconds, attempts, on_failure)
        return declared

    return declare


def policy_of(declared: Task[Any, Any]) -> Policy:
    return _policies.get(declared.module_path, Policy())
