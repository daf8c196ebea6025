"""Tries each input limit with the real command, under caps on time and memory (docs/limits.md).

python -m scripts.limits [CASE...]

A quarter of the limit and the limit itself must work, at no more than twice the cost in proportion.
One more than the limit must be refused at once, in a message that names it.
"""

import os
import sys
import tempfile
from pathlib import Path

import django

WORKING = {"seconds": 900, "megabytes": 4096}
REFUSING = {"seconds": 10, "megabytes": 1024}
MOST_GROWTH = 8


def attempt(case, size, caps):
    from tests.work.extremes import run

    with tempfile.TemporaryDirectory() as folder:
        return run(case, size, Path(folder), **caps)


def faults(case, quarter, full, over):
    for name, outcome in (("a quarter", quarter), ("the limit", full)):
        if outcome.status not in (0, 1) or "Traceback" in outcome.errors:
            yield f"{name} ended with {outcome.status}: {outcome.errors[-600:]}"
    if over.status != 2 or case.words not in over.errors or "Traceback" in over.errors:
        yield f"one more ended with {over.status}: {over.errors[-600:]}"
    if full.seconds > MOST_GROWTH * quarter.seconds:
        yield "time grows faster than the input"
    if full.megabytes > MOST_GROWTH * quarter.megabytes:
        yield "memory grows faster than the input"


def main(names):
    from tests.work.extremes import CASES

    status = 0
    print("| Case | A quarter | The limit | One more |\n| --- | --- | --- | --- |")
    for case in CASES:
        if names and case.name not in names:
            continue
        sizes = [(case.limit // 4, WORKING), (case.limit, WORKING), (case.limit + 1, REFUSING)]
        outcomes = [attempt(case, size, caps) for size, caps in sizes]
        cells = [f"{each.seconds:.1f} s, {each.megabytes:,.0f} MB" for each in outcomes]
        print(f"| {case.name} | {' | '.join(cells)} |", flush=True)
        for fault in faults(case, *outcomes):
            print(f"FAILED {case.name}: {fault}", flush=True)
            status = 1
    return status


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    sys.exit(main(sys.argv[1:]))
