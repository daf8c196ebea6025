"""Restore damaged backups, and report whatever is neither a restore nor a clean refusal.

    .venv/bin/python scripts/fuzz_backups.py [--seconds N] [--seed S] [--postgres]

It uses a data folder, and with --postgres a cluster, of its own.
"""

import argparse
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import django

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))


def fuzz(home, options):
    from listbuilder.backups.restoring import restore
    from listbuilder.backups.saving import back_up
    from tests.backups.damage import is_accepted

    restore(max((ROOT / "tests" / "backups" / "releases").glob("*.rollcall")))
    back_up(home / "sound")
    tally, end = Counter(), time.process_time() + options.seconds
    for seed in count(options.seed):
        try:
            tally[
                "accepted" if is_accepted(home / "sound", home / "case", seed) else "refused"
            ] += 1
        except Exception:
            tally["faults"] += 1
            print(f"FAULT --seed {seed}\n{traceback.format_exc(limit=-3)[-1500:]}", flush=True)
        if time.process_time() > end:
            break
    print(", ".join(f"{tally[kind]:,} {kind}" for kind in ("accepted", "refused", "faults")))
    return bool(tally["faults"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ROLLCALL_HOME=home, DJANGO_SETTINGS_MODULE="listbuilder.settings")
        if options.postgres:
            from tests.postgres import cluster

            os.environ["DATABASE_URL"] = stack.enter_context(cluster(durable=False)).url
        django.setup()
        return fuzz(Path(home), options)


if __name__ == "__main__":
    sys.exit(main())
