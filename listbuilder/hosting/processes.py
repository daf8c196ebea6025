"""The processes that `rollcall serve` keeps beside it, which never outlive it."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

RESTART_AFTER_SECONDS = 3
GRACE_SECONDS = 10
POLL_SECONDS = 0.2

logger = logging.getLogger("rollcall.server")


@contextmanager
def kept_running(name: str, module: str, descriptors: Sequence[int] = ()) -> Iterator[None]:
    """Run a module until the block ends, and again if it dies. Its arguments are `descriptors`."""
    stopping = threading.Event()
    arguments = [name, module, descriptors, stopping]
    supervisor = threading.Thread(target=_supervise, args=arguments, daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _supervise(
    name: str, module: str, descriptors: Sequence[int], stopping: threading.Event
) -> None:
    # -P keeps the current folder off the path. In a group of its own the process does not see the
    # terminal's Ctrl+C; it stops when its standard input closes.
    command = [sys.executable, "-P", "-m", module, *map(str, descriptors)]
    while not stopping.is_set():
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, pass_fds=descriptors, process_group=0
        )
        while process.poll() is None and not stopping.wait(POLL_SECONDS):
            pass
        try:
            process.communicate(timeout=GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        if not stopping.wait(RESTART_AFTER_SECONDS):
            logger.error("The %s ended with status %s; restarting.", name, process.returncode)


def stop_with_server() -> None:
    """In a kept process: get SIGTERM however the server ends, even if it is killed."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
