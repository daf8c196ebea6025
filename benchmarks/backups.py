"""Time and memory of `rollcall backup` and `rollcall restore`, beside a nearly empty server's.

python -m benchmarks.backups [--rosters N] [--postgres]
"""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.conftest import PROJECT, command_environment
from tests.postgres import cluster

SAMPLE = max((PROJECT / "tests" / "backups" / "releases").glob("*.rollcall"))
GROW = """
from uuid import uuid4
from listbuilder.rosters.models import Roster, Step
roster = Roster.objects.get(name="Borrowed Tide")
for _ in range({rosters} // 100):
    made = Roster.objects.bulk_create(
        Roster(uuid4(), roster.owner_id, roster.revision_id, roster.document) for _ in range(100)
    )
    Step.objects.bulk_create(
        Step(None, each.pk, n, "Edit", each.revision_id, each.document)
        for each in made for n in range(4)
    )
"""


def run(place, *arguments):
    """The command's CPU seconds and peak megabytes."""
    command = [sys.executable, "-m", "listbuilder", *map(str, arguments)]
    process = subprocess.Popen(command, env=place, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return f"{usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss / 1024:4.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rosters", type=int, default=10_000, help="each with four undo steps")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = options.postgres and stack.enter_context(cluster())

        def new_place(name):
            database = {"DATABASE_URL": server.new_database()} if server else {}
            return command_environment(folder / name, **database)

        source, file = new_place("source"), folder / "backup"
        run(source, "restore", SAMPLE)
        for rosters in (0, options.rosters):
            run(source, "shell", "-c", GROW.format(rosters=rosters))
            saving = run(source, "backup", file)
            restoring = run(new_place(str(rosters)), "restore", file)
            size = file.stat().st_size / 2**20
            print(f"{rosters:7,} rosters: {size:5.1f} MB; backup {saving}; restore {restoring}")


if __name__ == "__main__":
    main()
