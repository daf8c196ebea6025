"""A helper is a process of lower priority that does one piece of work at a time.

Only a process can be stopped whatever it is doing, and gives back all its memory when it ends.
"""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

import django
from django.db import connections
from django.utils.module_loading import import_string

Serve = Callable[[Connection], None]
"""A module's function, which reads one piece of work from the line and answers it."""


class Helper:
    """With `fork` it starts at once and shares memory; that is safe only where no thread runs."""

    def __init__(self, serve: Serve, niceness: int, *, fork: bool = False) -> None:
        ours, theirs = socket.socketpair()
        self._process: subprocess.Popen[bytes] | None = None
        with theirs:
            if fork and sys.platform == "linux":
                self.pid = _fork(serve, theirs)
            else:
                self._process = _spawn(serve, theirs)
                self.pid = self._process.pid
        with suppress(OSError):
            own = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, self.pid, own + niceness)
        self.line = Connection(ours.detach())
        self.idle_since = time.monotonic()

    def stop(self) -> None:
        """End it and all that it started. The database rolls back what it had not committed."""
        for kill in (os.killpg, os.kill):
            with suppress(OSError):
                kill(self.pid, signal.SIGKILL)
        if self._process:
            self._process.wait()
        else:
            os.waitpid(self.pid, 0)
        self.line.close()


def _spawn(serve: Serve, line: socket.socket) -> "subprocess.Popen[bytes]":
    # -P keeps the current folder off the path. In a group of its own it does not see Ctrl+C; a
    # session of its own would do that too, but Linux weighs priorities only within a session.
    arguments = [f"{serve.__module__}.{serve.__name__}", str(line.fileno()), str(os.getpid())]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *arguments],
        stdin=subprocess.DEVNULL,
        pass_fds=[line.fileno()],
        process_group=0,
    )


def _fork(serve: Serve, line: socket.socket) -> int:
    connections.close_all()
    parent = os.getpid()
    if pid := os.fork():
        return pid
    try:
        os.setpgid(0, 0)
        _work(serve, line.detach(), parent)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def _work(serve: Serve, descriptor: int, parent: int) -> None:
    # A service manager signals every process at once; when this one ends is its parent's choice.
    signal.signal(signal.SIGTERM, lambda *_: None)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    line = Connection(descriptor)
    with suppress(EOFError, ConnectionError):
        while True:
            serve(line)


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    django.setup()
    _work(import_string(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
