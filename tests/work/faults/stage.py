"""Servers with people on them, and the faults that can be done to them. Linux only."""

import json
import os
import random
import resource
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.conftest import PROJECT, command_environment
from tests.serving import serving
from tests.work.faults.people import Builder, Importer, NoAnswer, Opponent, Organiser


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
        time.sleep(0.01)


@contextmanager
def files_cannot_grow(pid):
    """Every write to a file fails, in a process of ours and its family, as on a full disk."""

    def limit(size):
        for _ in range(2):  # A process that starts meanwhile inherits the old limit.
            for member in family(pid):
                with suppress(ProcessLookupError):
                    resource.prlimit(member, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(0)
    try:
        yield
    finally:
        limit(resource.RLIM_INFINITY)


class Stage:
    """Each server has a data folder of its own, and each request goes to any of them."""

    def __init__(self, folder, servers=1, pause=0.02, **variables):
        self.homes = [folder / f"home-{number}" for number in range(servers)]
        self.variables = {"ROLLCALL_RATE_FACTOR": "1000", **variables}
        self.servers, self.people, self.pause = {}, [], pause
        self._running, self._past_logs = ExitStack(), ""

    def __enter__(self):
        try:
            with ThreadPoolExecutor() as together:
                list(together.map(self.start, self.homes))
            self.seeded = self._records("seed")
        except BaseException:
            self._running.close()
            raise
        self.people = [kind(self) for kind in (Builder, Organiser, Opponent, Importer)]
        for person in self.people:
            person.start()
        return self

    def __exit__(self, *_):
        for person in self.people:
            person.leaving = True
        self._running.close()

    def start(self, home):
        self.servers[home] = self._running.enter_context(serving(home, **self.variables))

    @property
    def url(self):
        """Of any server that runs: another program may take the port of one that was killed."""
        if running := list(self.servers.values()):
            return random.choice(running).url
        raise NoAnswer

    @property
    def logs(self):
        return self._past_logs + "".join(each.log.read_text() for each in self.servers.values())

    def _records(self, command):
        variables = {"DJANGO_SETTINGS_MODULE": "listbuilder.settings", **self.variables}
        done = subprocess.run(
            [sys.executable, "-m", "tests.work.faults.records", command],
            env=command_environment(self.homes[0], **variables),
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
                    raise AssertionError(self.logs[-3000:]) from person.fault
            return condition()

        wait_until(check, what)

    def carry_on(self):
        """Wait until everybody has had something more confirmed."""
        before = {person: person.confirmed for person in self.people}
        self.until(lambda: all(p.confirmed > n for p, n in before.items()), "all are served again")

    def half_written(self):
        return self._records("audit")

    def kill(self, home, *, everything):
        """SIGKILL a server alone, which its other processes must notice, or all at once."""
        server = self.servers.pop(home)
        members = family(server.process.pid)
        for pid in members if everything else members[:1]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not any(map(is_running, members)), "no process is left")
        self._past_logs += server.log.read_text()
