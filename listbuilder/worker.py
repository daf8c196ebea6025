"""The task worker that `rollcall serve` keeps beside it.

It is a process of its own, so that an import does not slow the pages or swell their memory.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

RESTART_AFTER_SECONDS = 3
GRACE_SECONDS = 10
POLL_SECONDS = 0.5

logger = logging.getLogger(__name__)


@contextmanager
def task_worker() -> Iterator[None]:
    """Keep a worker running, restarting it if it dies, until the block ends."""
    stopping = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=[stopping], daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _supervise(stopping: threading.Event) -> None:
    while not stopping.is_set():
        # -P keeps the current folder off the path. In a group of its own the worker does not
        # see the terminal's Ctrl+C; it stops when its standard input closes.
        command = [sys.executable, "-P", "-m", __name__]
        worker = subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0)
        while worker.poll() is None and not stopping.wait(POLL_SECONDS):
            pass
        try:
            worker.communicate(timeout=GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            worker.kill()
            worker.wait()
        if not stopping.wait(RESTART_AFTER_SECONDS):
            logger.error("The task worker ended with status %s; restarting.", worker.returncode)


def _stop_with_server() -> None:
    """The pipe closes however the server ends, even if it is killed."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


def _work() -> None:
    import django
    from django.core.management import call_command

    threading.Thread(target=_stop_with_server, daemon=True).start()
    django.setup()
    call_command("db_worker", skip_checks=True)


if __name__ == "__main__":
    _work()
