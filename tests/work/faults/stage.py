"""A server with people on it, and the faults that can be done to it. Linux only."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.conftest import PROJECT, command_environment
from tests.serving import serving
from tests.work.faults.people import Builder, Importer, Opponent, Organiser


def family(pid):
    """A process of ours, and all that descend from it."""
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            children += map(int, listing.read_text().split())
    return [pid, *(member for child in children for member in family(child))]


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def wait_until(condition, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting until {what}."
        time.sleep(0.05)


class Stage:
    def __init__(self, folder, home=None, **variables):
        self.folder, self.home = folder, home or folder / "home"
        self.variables = {"ROLLCALL_RATE_FACTOR": "1000", **variables}
        self._running, self.people, self.logs = ExitStack(), [], ""

    def __enter__(self):
        self.start()
        self.seeded = self._records("seed")
        self.people = [kind(self) for kind in (Builder, Organiser, Opponent, Importer)]
        for person in self.people:
            person.start()
        return self

    def __exit__(self, *_):
        for person in self.people:
            person.leaving = True
        self._stop()

    def start(self):
        # The log stays beside the folder, and off a disk that is to be filled.
        variables = {"ROLLCALL_HOME": str(self.home), **self.variables}
        self.server = self._running.enter_context(serving(self.folder / "home", **variables))
        self.url = self.server.url

    def _stop(self):
        self._running.close()
        self.logs += self.server.log.read_text()

    def _records(self, command):
        variables = {"DJANGO_SETTINGS_MODULE": "listbuilder.settings", **self.variables}
        done = subprocess.run(
            [sys.executable, "-m", "tests.work.faults.records", command],
            env=command_environment(self.home, **variables),
            cwd=PROJECT,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def told(self, words):
        return sum(person.browser.told[words] for person in self.people)

    def until(self, condition, what):
        def check():
            for person in self.people:
                if person.fault:
                    raise AssertionError(self.server.log.read_text()[-3000:]) from person.fault
            return condition()

        wait_until(check, what)

    def carry_on(self):
        """Wait until everybody has had something more confirmed."""
        before = {person: person.confirmed for person in self.people}
        self.until(lambda: all(p.confirmed > n for p, n in before.items()), "all are served again")

    def recovers(self):
        assert self._records("audit") == []
        self.carry_on()

    def kill(self, *, everything):
        """SIGKILL the server alone, which its other processes must notice, or all at once."""
        members = family(self.server.process.pid)
        for pid in members if everything else members[:1]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not any(map(is_running, members)), "no process is left")
        self._stop()
        self.start()

    @contextmanager
    def files_cannot_grow(self):
        """Every write to a file fails. It stands in for a full disk where none can be mounted."""
        self._limit_files(0)
        yield
        self._limit_files(resource.RLIM_INFINITY)

    def _limit_files(self, size):
        for _ in range(2):  # A process that starts meanwhile inherits the old limit.
            for pid in family(self.server.process.pid):
                with suppress(ProcessLookupError):
                    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
