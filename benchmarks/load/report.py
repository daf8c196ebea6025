"""The tables of docs/load.md."""

from collections import Counter
from dataclasses import dataclass

from benchmarks.load.chores import PDF
from benchmarks.load.figures import percentile, table
from benchmarks.load.running import Run

TARGET_SECONDS = 0.3
ALONE, QUIET, BUSY = "baseline", "quiet", "busy"


@dataclass
class Outcome:
    database: str
    store: str
    users: int
    cores: int
    load: str
    run: Run
    census: dict

    def __str__(self):
        return f"{self.database}, {self.store}, {self.load}"

    @property
    def faults(self):
        return Counter((each.kind, each.fault) for each in self.run.samples if each.fault)

    def times(self, kind=None):
        """Of one kind of request, or of all but PDFs, which queue and take seconds."""
        wanted = (s for s in self.run.samples if (s.kind == kind if kind else s.kind != PDF))
        return [sample.seconds for sample in wanted]

    @property
    def holds(self):
        return not self.faults and percentile(self.times(), 95) <= TARGET_SECONDS


def _ms(times, *shares):
    return " / ".join(f"{1000 * percentile(times, n):,.0f}" for n in shares) if times else ""


def results(outcomes):
    heads = ["Database, store, run", "Requests", "Errors", "Median / 95% / 99%, ms"]
    heads += ["95% without polls", "Cores used", "Memory, MB", "Target"]
    rows = []
    for each in outcomes:
        clicks = [s.seconds for s in each.run.samples if s.kind not in (PDF, "Battle: poll")]
        row = [each, f"{len(each.times()):,}", each.faults.total(), _ms(each.times(), 50, 95, 99)]
        used = [f"{each.run.cores:.2f}", f"{each.run.megabytes:,.0f}", _verdict(each)]
        rows.append([*row, _ms(clicks, 95), *([""] * 3 if each.load == ALONE else used)])
    return table(heads, rows)


def _verdict(outcome):
    return "met" if outcome.holds else "missed"


def by_kind(outcomes):
    kinds = sorted({sample.kind for each in outcomes for sample in each.run.samples})
    heads = ["Median / 95%, ms", *(f"{each.store.capitalize()}, {each.load}" for each in outcomes)]
    return table(heads, [[kind, *(_ms(o.times(kind), 50, 95) for o in outcomes)] for kind in kinds])


def work_done(outcomes):
    names = list(outcomes[0].run.done)
    return table(["Finished during", *names], [[o, *o.run.done.values()] for o in outcomes])


def sizing(outcomes):
    heads = ["Users", "Cores", "Database, store, run", "95%, ms", "Cores used", "Memory, MB"]
    rows = []
    for each in sorted(outcomes, key=lambda each: (each.cores, each.users)):
        used = f"{each.run.cores:.2f}", f"{each.run.megabytes:,.0f}", each.census["bytes"] >> 20
        rows.append([each.users, each.cores, each, _ms(each.times(), 95), *used, _verdict(each)])
    return table([*heads, "Database, MB", "Target"], rows)


def markdown(main, others):
    parts = ["### Results", results(main)]
    for database in dict.fromkeys(each.database for each in main):
        parts += [f"### By request, on {database}"]
        parts += [by_kind([each for each in main if each.database == database])]
    if busy := [each for each in main if each.run.done]:
        parts += ["### Costly work", work_done(busy)]
    largest = [each for each in main if each.store == main[-1].store and each.load != ALONE]
    parts += ["### Sizing", sizing([*others, *largest])]
    own = max(each.run.own_cores for each in main)
    return "\n\n".join([*parts, f"The users themselves took at most {own:.2f} of a core."])
