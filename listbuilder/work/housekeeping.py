"""Chores: functions in an app's `chores.py` that one worker or another runs every so often."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from listbuilder.work.models import Turn
from listbuilder.work.tasks import background

Function = TypeVar("Function", bound=Callable[[], object])

_chores: dict[str, tuple[Callable[[], object], timedelta]] = {}

logger = logging.getLogger("rollcall.task")


def chore(*, every: timedelta) -> Callable[[Function], Function]:
    """It first runs soon after the server first starts. It must be safe to interrupt and repeat."""

    def register(function: Function) -> Function:
        _chores[f"{function.__module__}.{function.__name__}"] = function, every
        return function

    return register


def start_those_due() -> None:
    autodiscover_modules("chores")
    now, known = timezone.now(), dict(Turn.objects.values_list("chore", "due_at"))
    for name, (_, every) in _chores.items():
        if known.get(name, now) <= now:
            with transaction.atomic():
                Turn.objects.bulk_create([Turn(name, now)], ignore_conflicts=True)
                if Turn.objects.filter(chore=name, due_at__lte=now).update(due_at=now + every):
                    run.enqueue(name)


@background(queue="errands", seconds=1800)
def run(name: str) -> None:
    autodiscover_modules("chores")
    logger.info("The chore %s is due.", name)
    _chores[name][0]()
