"""A request that waits for a helper holds a thread, which must not be one that the pages need."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.conf import settings

from listbuilder.work.costly import to_set_aside
from listbuilder.work.lanes import busy

WAITING_THREADS = 64
"""They only sleep, and never open the database."""

CROWDED = 3
"""With this many pages in hand, a process hangs up after the next.

A browser keeps its connection, and with it the process that happened to accept it. Its next one
goes to whichever process is free to accept, so the load evens out.
"""

_kept_apart = threading.Event()


class _TwoPools:
    """Stands in for Waitress's dispatcher, and gives costly requests threads of their own."""

    def __init__(self, pages: Any) -> None:
        self._pages, self._waiting = pages, type(pages)()
        self._waiting.set_thread_count(WAITING_THREADS)

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        is_costly = not request.error and to_set_aside(request.command, request.path)
        if self._pages.active_count + len(self._pages.queue) >= CROWDED:
            request.headers["CONNECTION"] = "close"
        (self._waiting if is_costly else self._pages).add_task(channel)

    def shutdown(self) -> None:
        self._pages.shutdown()
        self._waiting.shutdown(timeout=2)


def keep_apart(server: Any) -> None:
    """Make a Waitress server wait for helpers in threads other than those that serve pages."""
    server.task_dispatcher = _TwoPools(server.task_dispatcher)
    _kept_apart.set()


@contextmanager
def spare_thread() -> Iterator[None]:
    """Under any other server, at most half of the threads may wait."""
    if _kept_apart.is_set():
        yield
        return
    if not _half().acquire(blocking=False):
        raise busy()
    try:
        yield
    finally:
        _half().release()


@cache
def _half() -> threading.Semaphore:
    return threading.Semaphore(max(settings.ROLLCALL_THREADS // 2, 1))
