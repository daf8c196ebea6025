"""A tournament morning on a server of its own. Prints the tables of docs/load.md."""

import argparse
import os
import signal
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import django

from benchmarks.load import report, running
from benchmarks.load.browsers import Browser
from benchmarks.load.chores import CHORES
from benchmarks.load.report import ALONE, BUSY, QUIET, Outcome
from benchmarks.load.roles import LARGE, SMALL, USERS
from benchmarks.load.stores import Store
from tests.postgres import cluster
from tests.serving import serving

DATABASES = {"sqlite": "SQLite", "postgres": "PostgreSQL"}
STORES = {"small": SMALL, "large": LARGE}
SIZES = ((50, 1), (250, 2))
"""Users and cores, for the sizing table's other rows."""
CORES = 2
BEGAN = time.monotonic()


def say(text):
    print(f"{time.monotonic() - BEGAN:4.0f} s  {text}", file=sys.stderr, flush=True)


@contextmanager
def on_cores(count):
    """What starts meanwhile may use only so many, and `rollcall serve` counts them."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


class Bench:
    """One database, and the runs on it."""

    def __init__(self, name, store, roots, seconds):
        self.name, self.store, self.roots, self.seconds = name, store, roots, seconds

    def measure(self, size, users, cores, *, in_full):
        """A quiet run on a new server; `in_full`, also the baseline and then a busy run."""
        calls = ["forget_tasks"], ["grow", users, *STORES[size]], ["morning", users]
        *_, morning, _, census = self.store.call(*calls, ["come_to_rest"], ["census"])
        say(f"{self.name} holds {census['rosters']:,} rosters and {census['results']:,} results")
        with ExitStack() as stack:
            with on_cores(cores):
                variables = {"ROLLCALL_PROCESSES": str(cores), **self.store.variables}
                server = stack.enter_context(serving(self.store.home, **variables))
            for load, run in self._runs(server, morning, in_full):
                outcome = Outcome(self.name, size, users, cores, load, run, census)
                say(f"{users} users: {report.results([outcome]).splitlines()[-1]}")
                for (kind, fault), count in outcome.faults.most_common(5):
                    say(f"{count} × {kind}: {fault}")
                yield outcome
            if "Traceback" in (log := server.log.read_text()):
                say(log[-3000:])

    def _runs(self, server, morning, in_full):
        roots, seconds = [server.process.pid, *self.roots], self.seconds
        running.wait_for_rest(roots)
        with attending(server, morning) as (people, _):
            yield QUIET, running.together(people, [], roots, settle=seconds / 3, seconds=seconds)
            if not in_full:
                return
            yield ALONE, running.alone(people, seconds / 5)
        [morning] = self.store.call(["morning", len(morning["people"])])  # With results to report.
        with attending(server, morning, CHORES) as (people, chores):
            yield BUSY, running.together(people, chores, roots, settle=seconds / 6, seconds=seconds)


@contextmanager
def attending(server, morning, kinds=()):
    """The users, each with a first page open, and these kinds of costly work."""
    from benchmarks.load.people import crowd

    port = urlsplit(server.url).port
    people = crowd(morning, lambda session: Browser(port, session))
    chores = [kind(Browser(port, morning["host"]["session"]), morning) for kind in kinds]
    try:
        running.arrive(people)
        yield people, chores
    finally:
        for each in (*people, *chores):
            each.browser.close()


@contextmanager
def bench_for(database, folder, real, seconds):
    with ExitStack() as stack:
        variables, roots = {"ROLLCALL_RATE_FACTOR": "10"}, []  # One user asks for all the PDFs.
        if database == "postgres":
            with on_cores(CORES):
                postgres = stack.enter_context(cluster(durable=True))
            variables["DATABASE_URL"] = postgres.new_database()
            roots.append(int((postgres.folder / "data/postmaster.pid").read_text().split()[0]))
        store = Store(folder / database, variables)
        store.call(["found_club", real])
        yield Bench(DATABASES[database], store, roots, seconds)


def read_options():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=list(DATABASES))
    parser.add_argument("--stores", nargs="+", choices=STORES, default=list(STORES))
    parser.add_argument("--users", type=int, default=USERS, help="an even number, 10 or more")
    parser.add_argument("--seconds", type=float, default=25, help="measured in each run")
    parser.add_argument("--no-sizing", action="store_true", help="leave out other crowds' runs")
    options = parser.parse_args()
    if options.users % 2 or options.users < 10:
        parser.error("--users is an even number, 10 or more")
    return options


def measure(options, folder, found, others):
    os.environ.update(ROLLCALL_HOME=str(folder), DJANGO_SETTINGS_MODULE="listbuilder.settings")
    django.setup()  # For the modules that read pages. This process opens no database.
    from benchmarks.load.seeding import real_armies

    real, sizes = real_armies(), [size for size in STORES if size in options.stores]
    for database in options.databases:
        with bench_for(database, folder, real, options.seconds) as bench:
            for size in sizes:
                found.extend(bench.measure(size, options.users, CORES, in_full=True))
            for users, cores in SIZES if database == "sqlite" and not options.no_sizing else ():
                others.extend(bench.measure(sizes[-1], users, cores, in_full=False))


def main():
    """If it is interrupted, it prints what it has."""
    options, found, others = read_options(), [], []
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory(prefix="rollcall-load-") as folder:
            measure(options, Path(folder), found, others)
    finally:
        if found:
            print(report.markdown(found, others))
    return 0 if all(each.holds for each in found) else 1


if __name__ == "__main__":
    sys.exit(main())
