"""The tasks in the database: claiming them, ending them, and noticing those that lost their worker.

Every change is an update that names the state it expects, so any number of workers may race.
"""

import logging
from collections.abc import Collection
from datetime import timedelta
from typing import Any, TypeAlias

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django_tasks import TaskResultStatus as Status
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

from listbuilder.work.models import Heartbeat
from listbuilder.work.tasks import DATABASE_FAULTS, Policy, policy_of

BEAT_SECONDS = 3
SILENT_SECONDS = 15
"""A worker that is not heard from for this long is taken for dead."""
INTERRUPTED = "It was interrupted, perhaps by a restart or a lack of memory. Try it again."

Row: TypeAlias = "DBTaskResult[Any, Any]"

logger = logging.getLogger("rollcall.task")


def has_worker() -> bool:
    return _alive().exists()


def is_pending(task: Task[Any, Any], *args: object) -> bool:
    """Whether the task waits or runs with these arguments. A restored backup brings none back."""
    rows = DBTaskResult.objects.filter(
        task_path=task.module_path, status__in=[Status.READY, Status.RUNNING]
    )
    return any(each["args"] == list(args) for each in rows.values_list("args_kwargs", flat=True))


def beat(worker: str) -> None:
    if not Heartbeat.objects.filter(worker=worker).update(heard_at=Now()):
        Heartbeat.objects.create(worker=worker, heard_at=Now())


def leave(worker: str) -> None:
    Heartbeat.objects.filter(worker=worker).delete()


def claim(worker: str, queues: Collection[str]) -> "Row | None":
    """The next task of these queues, now this worker's. Finding none takes no write lock."""
    while row := DBTaskResult.objects.ready().filter(queue_name__in=queues).first():
        seen = DBTaskResult.objects.filter(
            pk=row.pk, status=Status.READY, started_at=row.started_at
        )
        row.started_at, row.worker_ids = timezone.now(), [*row.worker_ids, worker]
        if seen.update(status=Status.RUNNING, started_at=row.started_at, worker_ids=row.worker_ids):
            return row
    return None


def policy(row: Row) -> Policy:
    try:
        return policy_of(row.task)
    except Exception:
        logger.exception("The task %s cannot be loaded.", row.task_path)
        return Policy()


def is_held(row: Row) -> bool:
    """False once another worker has taken this attempt for dead."""
    return _attempt(row).exists()


def finish(row: Row, fault: str = "") -> bool:
    """Record how an attempt ended. False if another worker has taken it for dead."""
    status = Status.FAILED if fault else Status.SUCCESSFUL
    return bool(_attempt(row).update(status=status, finished_at=timezone.now(), traceback=fault))


@transaction.atomic
def give_up(row: Row, message: str) -> None:
    if not finish(row, message):
        return
    logger.error("The task %s failed. %s", row.task_path, message)
    if tell := policy(row).on_failure:
        try:
            with transaction.atomic():
                tell(message, *row.args_kwargs["args"], **row.args_kwargs["kwargs"])
        except DATABASE_FAULTS:
            raise
        except Exception:
            logger.exception("The failure of %s could not be recorded.", row.task_path)


def try_again(row: Row, message: str = INTERRUPTED) -> None:
    """Put an interrupted task back in its place, or with no attempts left, fail it."""
    if len(row.worker_ids) >= policy(row).attempts:
        give_up(row, message)
    elif _attempt(row).update(status=Status.READY):
        logger.warning("The task %s was interrupted, and will run again.", row.task_path)


def hand_back(row: Row) -> None:
    """As `try_again`, when a worker is asked to stop. That uses up no attempt."""
    if policy(row).attempts == 1:
        give_up(row, INTERRUPTED)
    else:
        _attempt(row).update(status=Status.READY, worker_ids=row.worker_ids[:-1])


def recover(worker: str, in_hand: Collection[object]) -> None:
    """Deal with tasks that nobody runs: a dead worker's, or one whose claim went unanswered."""
    running = list(DBTaskResult.objects.running().exclude(pk__in=in_hand))
    others = (
        set(_alive().exclude(worker=worker).values_list("worker", flat=True)) if running else ()
    )
    for row in running:
        if not row.worker_ids or row.worker_ids[-1] not in others:
            try_again(row)


def forget_before(age: timedelta) -> None:
    DBTaskResult.objects.filter(finished_at__lt=timezone.now() - age).delete()
    Heartbeat.objects.filter(heard_at__lt=Now() - age).delete()


def _attempt(row: Row) -> QuerySet[Row]:
    return DBTaskResult.objects.running().filter(pk=row.pk, started_at=row.started_at)


def _alive() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(heard_at__gte=Now() - timedelta(seconds=SILENT_SECONDS))
