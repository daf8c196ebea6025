"""Does faults to a real server, again and again, while four people use it (docs/limits.md).

python -m scripts.faults [--database sqlite|postgres] [--rounds N] [--seed S] [--mount]

`--mount` fills a real disk, a small tmpfs, and needs root.
"""

import argparse
import os
import random
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import django

DISK = "400m"
OUTAGE_SECONDS = 8


@contextmanager
def small_disk(folder, mount):
    folder.mkdir()
    if mount:
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK}", "tmpfs", folder], check=True)
    try:
        yield folder
    finally:
        if mount:
            subprocess.run(["umount", "--lazy", folder], check=True)


def fill_disk(stage, disk, cluster):
    """A database reuses space that it has, so the disk stays full until somebody is refused."""
    before = refusals(stage)
    with (disk / "ballast").open("wb", buffering=0) as ballast:

        def is_refused():
            with suppress(OSError):
                while True:
                    ballast.write(bytes(1 << 20))
            return refusals(stage) > before

        stage.until(is_refused, "a write is refused")
        time.sleep(OUTAGE_SECONDS)
    (disk / "ballast").unlink()
    if cluster and not cluster.is_running():  # It stops when it cannot write its own log.
        cluster.restart()


def refusals(stage):
    return stage.told("disk is full") + stage.told("cannot reach its database")


def stop_database(cluster, crash):
    cluster.stop(crash)
    time.sleep(random.uniform(0, OUTAGE_SECONDS))
    cluster.start()


def forbid_writes(stage):
    with stage.files_cannot_grow():
        time.sleep(OUTAGE_SECONDS)


def faults_for(stage, cluster, disk):
    faults = {
        "kill the server": lambda: stage.kill(everything=False),
        "kill every process": lambda: stage.kill(everything=True),
    }
    if cluster:
        faults["restart PostgreSQL"] = lambda: stop_database(cluster, False)
        faults["crash PostgreSQL"] = lambda: stop_database(cluster, True)
    else:
        faults["forbid writes"] = lambda: forbid_writes(stage)
    if disk:
        faults["fill the disk"] = lambda: fill_disk(stage, disk, cluster)
    return faults


def run(database, rounds, mount):
    from tests.postgres import Cluster
    from tests.work.faults.stage import Stage

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        disk, cluster = stack.enter_context(small_disk(folder / "disk", mount)), None
        variables = {"ROLLCALL_PROCESSES": "2"}
        if database == "postgres":
            (disk / "cluster").mkdir()
            cluster = Cluster(disk / "cluster", {})
            cluster.create()
            cluster.start()
            stack.callback(cluster.stop)
            variables["DATABASE_URL"] = cluster.new_database()
        stage = stack.enter_context(Stage(folder, disk / "home", **variables))
        stage.carry_on()
        for name, fault in list(faults_for(stage, cluster, mount and disk).items()) * rounds:
            time.sleep(random.uniform(0, 2))
            fault()
            began = time.monotonic()
            stage.recovers()
            print(f"{database}: {name}: all served after {time.monotonic() - began:.0f} s")
    print("Confirmed:", {type(each).__name__: each.confirmed for each in stage.people})
    print("Told:", dict(sum((each.browser.told for each in stage.people), Counter())))
    resumed, failed = stage.logs.count("will run again"), stage.people[-1].failed
    print(f"Tasks run again: {resumed}. Imports that said they failed: {failed}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--mount", action="store_true")
    options = parser.parse_args()
    random.seed(options.seed)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for database in [options.database] if options.database else ["sqlite", "postgres"]:
        run(database, options.rounds, options.mount)


if __name__ == "__main__":
    main()
