"""A throwaway PostgreSQL cluster on a private socket, for tests and benchmarks.

`python -m tests.postgres COMMAND...` runs a command with `DATABASE_URL` set to a new one.
"""

import itertools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

HASTY = {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off", "jit": "off"}


def programs():
    """The folder of PostgreSQL's server programs, or None. Debian keeps them off the path."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    versions = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(versions, key=lambda path: float(path.parts[-3]), default=None)
    return newest and newest.parent


class Cluster:
    def __init__(self, folder, settings):
        self.folder = folder
        self.log = folder / "log"
        self.url = self._url("postgres")
        self._settings = {"listen_addresses": "", "unix_socket_directories": folder, **settings}
        self._numbers = itertools.count(1)
        self._process = None
        self._account = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            self._account["user"] = "nobody"

    def create(self):
        locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        options = ["--username=rollcall", "--auth=trust", "--no-sync", f"--locale={locale}"]
        command = [programs() / "initdb", *options, "data"]
        done = subprocess.run(command, capture_output=True, text=True, **self._account)
        assert done.returncode == 0, done.stderr

    def start(self):
        options = [f"--{name}={value}" for name, value in self._settings.items()]
        command = [programs() / "postgres", "-D", "data", *options]
        with self.log.open("a") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._account)
        deadline = time.monotonic() + 120
        while not self._answers():
            assert self._process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.05)

    def stop(self, crash=False):
        """Stop, cutting off every client. After a `crash` the next start has to recover."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait()
            self._process = None

    def restart(self, crash=False):
        self.stop(crash)
        self.start()

    def new_database(self):
        """Make an empty database, and give its URL."""
        name = f"rollcall_{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgres://rollcall@/{name}?host={self.folder}"

    def _answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def cluster(durable=False, **settings):
    """A running cluster, removed at the end. Only a `durable` one waits for the disk."""
    with tempfile.TemporaryDirectory(prefix="rollcall-pg-") as folder:
        made = Cluster(Path(folder), settings if durable else {**HASTY, **settings})
        made.create()
        try:
            made.start()
            yield made
        finally:
            made.stop(crash=True)


if __name__ == "__main__":
    if not programs():
        print("Skipped: PostgreSQL's server programs are not installed.", file=sys.stderr)
        sys.exit(os.environ.get("CI", "").lower() == "true")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with cluster() as running:
        status = subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": running.url})
    sys.exit(status)
