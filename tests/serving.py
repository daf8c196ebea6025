"""Runs a real `rollcall serve` for a test."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.conftest import command_environment


@dataclass
class Server:
    url: str  # With no slash at the end.
    admin_link: str | None
    home: Path
    log: Path
    process: subprocess.Popen


@contextmanager
def serving(home, command=(sys.executable, "-m", "listbuilder"), **variables):
    log = home.parent / f"{home.name}.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "serve", "--port", "0"],
            env=command_environment(home, **{"ROLLCALL_PROCESSES": "1", **variables}),
            cwd=home.parent,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        greeting = _wait_for_greeting(process, log)
        link = re.search(r"http\S+/setup/\S+", greeting)
        url = re.search(r"running at (\S+)/", greeting)[1]
        yield Server(url, link and link[0], home, log, process)
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            raise


def _wait_for_greeting(process, log):
    deadline = time.monotonic() + 120
    while "running at" not in (text := log.read_text()):
        assert process.poll() is None, f"rollcall serve ended:\n{log.read_text()}"
        assert time.monotonic() < deadline, f"rollcall serve did not start:\n{text}"
        time.sleep(0.05)
    return text
