"""Does faults to real servers, again and again, while four people use them (docs/limits.md).

python -m scripts.faults [--database sqlite|postgres] [--rounds N] [--seed S]

SQLite has one server. PostgreSQL has two, which share nothing else. Needs Linux and a C compiler.
Run it on a spare machine; the docs say why.
"""

import argparse
import os
import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial
from itertools import cycle
from pathlib import Path

import django
import psycopg

OUTAGE_SECONDS = 8


def kill(stage, victims, *, everything):
    """It strikes while a change is under way, of each person's in turn."""
    person, home = next(victims), random.choice(stage.homes)
    stage.until(lambda: person.is_waiting, "a change is under way")
    stage.kill(home, everything=everything)
    stage.start(home)


def stop_database(cluster, *, crash):
    cluster.stop(crash)
    time.sleep(random.uniform(0, OUTAGE_SECONDS))
    cluster.start()


def forbid_writes(stage):
    from tests.work.faults.stage import files_cannot_grow

    before = stage.told("cannot reach its database")
    with files_cannot_grow(stage.servers[stage.homes[0]].process.pid):
        stage.until(lambda: stage.told("cannot reach its database") > before, "a write is refused")
        time.sleep(OUTAGE_SECONDS)


def fill_disk(stage, full):
    before = stage.told("disk is full")
    with full():
        stage.until(lambda: stage.told("disk is full") > before, "a write is refused")
        time.sleep(OUTAGE_SECONDS)


def fill_log(cluster, full):
    """PostgreSQL makes its log ahead in large files, so it is hurried through those it has."""
    panics = cluster.log.read_text().count("PANIC")
    with full():
        with suppress(psycopg.OperationalError), psycopg.connect(cluster.url) as connection:
            for _ in range(100):
                connection.execute("SELECT pg_current_xact_id(), pg_switch_wal()")
                connection.commit()
        time.sleep(OUTAGE_SECONDS)
    assert cluster.log.read_text().count("PANIC") > panics
    cluster.restart(crash=True)


def faults_for(stage, cluster, full):
    faults = {
        "kill the server": partial(kill, stage, cycle(stage.people), everything=False),
        "kill every process": partial(kill, stage, cycle(stage.people[::-1]), everything=True),
        "fill the disk": partial(fill_disk, stage, full),
    }
    if cluster:
        faults["restart PostgreSQL"] = partial(stop_database, cluster, crash=False)
        faults["crash PostgreSQL"] = partial(stop_database, cluster, crash=True)
        faults["fill PostgreSQL's log"] = partial(fill_log, cluster, full)
    else:
        faults["forbid writes"] = partial(forbid_writes, stage)
    return faults


def run(database, rounds):
    from tests import postgres
    from tests.work.faults.disk import fillable_disk
    from tests.work.faults.stage import Stage

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        full = stack.enter_context(fillable_disk())
        cluster = stack.enter_context(postgres.cluster(True)) if database == "postgres" else None
        if cluster:
            stage = Stage(folder, servers=2, DATABASE_URL=cluster.new_database())
        else:
            stage = Stage(folder, ROLLCALL_PROCESSES="2")
        stack.enter_context(stage).carry_on()
        for name, fault in list(faults_for(stage, cluster, full).items()) * rounds:
            time.sleep(random.uniform(0, 2))
            fault()
            began = time.monotonic()
            stage.carry_on()
            print(f"{database}: {name}: all served after {time.monotonic() - began:.0f} s")
            assert not (found := stage.half_written()), found
        report(stage)


def report(stage):
    print("Confirmed:", {type(each).__name__: each.confirmed for each in stage.people})
    print("Cut short:", {type(each).__name__: each.cut_short for each in stage.people})
    print("Told:", dict(sum((each.browser.told for each in stage.people), Counter())))
    resumed, failed = stage.logs.count("will run again"), stage.people[-1].failed
    print(f"Tasks run again: {resumed}. Imports that said they failed: {failed}.")
    print(f"Tracebacks in the log: {stage.logs.count('Traceback (most')}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"])
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random.seed(options.seed)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for database in [options.database] if options.database else ["sqlite", "postgres"]:
        run(database, options.rounds)


if __name__ == "__main__":
    main()
