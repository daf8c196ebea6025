"""What each kind of request costs, in one process with no server: steady on a busy machine too.

python -m benchmarks.load.costs [--seconds N] [--large] [--profile KIND]
"""

import argparse
import cProfile
import gc
import os
import pstats
import tempfile
from collections import defaultdict
from statistics import mean

import django

from benchmarks.load.browsers import Failed, Inside
from benchmarks.load.figures import percentile, table
from benchmarks.load.roles import LARGE, PAUSE_SECONDS, SMALL, USERS


def play(people, seconds):
    """All that these people would do in that time, with no waiting."""
    for second in range(seconds):
        for n, person in enumerate(people):
            try:
                if person.poll_seconds and not (second + n) % person.poll_seconds:
                    person.poll()
                if not (second + n) % round(mean(PAUSE_SECONDS)):
                    person.act()
            except Failed:
                print(person.browser.samples[-1])


def report(people, seconds):
    kinds = defaultdict(list)
    for browser in (person.browser for person in people):
        for sample, cost in zip(browser.samples, browser.costs, strict=True):
            kinds[sample.kind].append(cost)
    rows = []
    for kind, costs in sorted(kinds.items()):
        cpu, queries = zip(*costs, strict=True)
        times = [f"{1000 * ms:.1f}" for ms in (*(percentile(cpu, n) for n in (50, 95)), max(cpu))]
        rows.append([kind, len(cpu), *times, max(queries), f"{sum(cpu) / seconds:.3f}"])
    total = sum(cpu for costs in kinds.values() for cpu, _ in costs) / seconds
    heads = ["Request", "Count", "Median CPU ms", "95%", "Most", "Most queries", "Cores"]
    print(table(heads, [*rows, ["All", *[""] * 5, f"{total:.3f}"]]))


class Profiled(Inside):
    profile, wanted = cProfile.Profile(), None

    def ask(self, kind, *rest):
        if self.wanted and kind.startswith(self.wanted):
            return self.profile.runcall(super().ask, kind, *rest)
        return super().ask(kind, *rest)


def measure(options):
    from benchmarks.load import seeding
    from benchmarks.load.people import crowd

    people = crowd(seeding.morning(USERS), Profiled)
    gc.freeze()
    for person in people:
        person.arrive()
    play(people, 8)
    for person in people:
        person.browser.samples, person.browser.costs = [], []
    Profiled.wanted = options.profile
    play(people, options.seconds)
    report(people, options.seconds)
    if options.profile:
        pstats.Stats(Profiled.profile).strip_dirs().sort_stats("cumulative").print_stats(90)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="of the users' time")
    parser.add_argument("--large", action="store_true", help="use the large store")
    parser.add_argument("--profile", metavar="KIND", help="the start of a request's name")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ROLLCALL_HOME=home, DJANGO_SETTINGS_MODULE="listbuilder.settings")
        django.setup()
        from benchmarks.load import seeding
        from listbuilder.database import prepare_database

        prepare_database()
        seeding.found_club(seeding.real_armies())
        seeding.grow(USERS, *(LARGE if options.large else SMALL))
        measure(options)


if __name__ == "__main__":
    main()
