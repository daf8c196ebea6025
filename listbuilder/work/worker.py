"""The task worker. It runs no task itself: it hands each to a helper, and watches over them."""

import logging
import math
import secrets
import time
import traceback
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection, wait

from django.conf import settings
from django.db import DatabaseError, InterfaceError, close_old_connections, connections
from django.utils.module_loading import import_string

from listbuilder.work import housekeeping, ledger
from listbuilder.work.helpers import Helper
from listbuilder.work.refusals import duration
from listbuilder.work.tasks import DATABASE_FAULTS, QUEUES

POLL_SECONDS = 0.15
RETRY_SECONDS = 1
CHORE_SECONDS = 60
GRACE_SECONDS = 3
"""For tasks in hand to finish when the worker is asked to stop."""
NO_DATABASE = "The database could not be written to. Its disk may be full. Try it again later."

logger = logging.getLogger("rollcall.task")


@dataclass
class _Running:
    row: ledger.Row
    helper: Helper
    seconds: float
    deadline: float


class Worker:
    def __init__(self, queues: Collection[str] = tuple(QUEUES)) -> None:
        self.queues, self.name = queues, secrets.token_hex(16)
        self.stopping = False
        self._running: list[_Running] = []
        self._idle: dict[Helper, str] = {}
        self._unrecorded: list[Callable[[], object]] = []
        """Outcomes wait here for as long as the database is away."""
        self._last_beat = self._last_chores = self._in_touch_since = -math.inf
        self._is_cut_off = False

    def run(self, *, until_idle: bool = False) -> None:
        """Work until `stopping` is set, or else until no task is left."""
        try:
            while not self.stopping:
                is_up = self._with_database(self._step)
                if is_up and not self._running and until_idle:
                    break
                self._watch(POLL_SECONDS if is_up else RETRY_SECONDS)
        finally:
            self._wind_up()

    def _with_database(self, action: Callable[[], None]) -> bool:
        try:
            action()
        except (DatabaseError, InterfaceError, OSError) as fault:
            if not self._is_cut_off:
                logger.error("The task worker is held up: %s", " ".join(str(fault).split()))
            with suppress(DatabaseError, InterfaceError):
                connections.close_all()
            self._is_cut_off = True
        else:
            self._is_cut_off = False
        return not self._is_cut_off

    def _step(self) -> None:
        self._record()
        if time.monotonic() - self._last_beat >= ledger.BEAT_SECONDS:
            self._keep_house()
        while free := [name for name in self.queues if self._has_room(name)]:
            row = ledger.claim(self.name, free)
            if row is None:
                break
            self._start(row)

    def _record(self) -> None:
        while self._unrecorded:
            self._unrecorded[0]()
            del self._unrecorded[0]

    def _keep_house(self) -> None:
        ledger.beat(self.name)
        now = time.monotonic()
        if now - self._last_beat > 3 * ledger.BEAT_SECONDS:
            self._in_touch_since = now
        self._last_beat = now
        for lost in [each for each in self._running if not ledger.is_held(each.row)]:
            self._running.remove(lost)
            lost.helper.stop()
        # While the database was away nobody could be heard, so the others are given time to be.
        if now - self._in_touch_since >= 2 * ledger.BEAT_SECONDS:
            ledger.recover(self.name, [each.row.pk for each in self._running])
        if now - self._last_chores >= CHORE_SECONDS:
            housekeeping.start_those_due()
            self._last_chores = now

    def _has_room(self, queue: str) -> bool:
        return sum(each.row.queue_name == queue for each in self._running) < QUEUES[queue].at_once

    def _start(self, row: ledger.Row) -> None:
        seconds = ledger.policy(row).seconds * settings.ROLLCALL_TIME_FACTOR
        helper = next((h for h, queue in self._idle.items() if queue == row.queue_name), None)
        if helper:
            del self._idle[helper]
        else:
            helper = Helper(run_task, QUEUES[row.queue_name].niceness, fork=True)
        self._running.append(_Running(row, helper, seconds, time.monotonic() + seconds))
        with suppress(OSError):  # If it has died, `_watch` finds that out.
            helper.line.send((row.task_path, row.args_kwargs["args"], row.args_kwargs["kwargs"]))

    def _watch(self, seconds: float) -> None:
        """Wait for news from the helpers, and stop those that are late or no longer needed."""
        spoke = wait([each.helper.line for each in self._running], seconds)
        now = time.monotonic()
        for each in list(self._running):
            if each.helper.line in spoke or now >= each.deadline:
                self._running.remove(each)
                self._unrecorded.append(self._outcome(each))
        for helper, queue in list(self._idle.items()):
            if helper.line.poll() or now - helper.idle_since >= QUEUES[queue].warm_seconds:
                del self._idle[helper]
                helper.stop()

    def _outcome(self, ended: _Running) -> Callable[[], object]:
        row, helper = ended.row, ended.helper
        if not helper.line.poll():
            helper.stop()
            message = f"It was stopped at the time limit of {duration(ended.seconds)}."
            return partial(ledger.give_up, row, message)
        try:
            may_repeat, fault = helper.line.recv()
        except (EOFError, OSError):
            helper.stop()
            return partial(ledger.try_again, row)
        helper.idle_since, self._idle[helper] = time.monotonic(), row.queue_name
        if may_repeat:
            return partial(ledger.try_again, row, NO_DATABASE)
        return partial(ledger.finish, row, fault)

    def _wind_up(self) -> None:
        deadline = time.monotonic() + GRACE_SECONDS
        while self._running and time.monotonic() < deadline:
            self._watch(POLL_SECONDS)
        for helper in [*self._idle, *(each.helper for each in self._running)]:
            helper.stop()
        self._unrecorded += [partial(ledger.hand_back, each.row) for each in self._running]
        self._unrecorded.append(partial(ledger.leave, self.name))
        self._with_database(self._record)


def run_task(line: Connection) -> None:
    """In a helper: run one task, and answer whether to try it again and what went wrong."""
    path, args, kwargs = line.recv()
    outcome, began = (False, ""), time.monotonic()
    logger.info("The task %s has started.", path)
    try:
        close_old_connections()
        import_string(path).call(*args, **kwargs)
        logger.info("The task %s finished in %.1f s.", path, time.monotonic() - began)
    except DATABASE_FAULTS as fault:
        logger.error("The task %s lost the database: %s", path, " ".join(str(fault).split()))
        outcome = True, str(fault)
    except Exception:
        logger.exception("The task %s failed.", path)
        outcome = False, traceback.format_exc()
    with suppress(DatabaseError, InterfaceError):
        connections.close_all()
    line.send(outcome)
