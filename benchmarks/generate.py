"""Generates an army for every faction, then breaks, repairs and fills each. Times are CPU.

    python -m benchmarks.generate [--seed S] [--format rosz] [--breaks 8] [--only WORD]

Each army is made by the real command in a new process and judged by `rollcall validate`, whose
time is the baseline. It exits with 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeVar

import rules_engine
from benchmarks.armies import SYSTEMS, system
from benchmarks.breaking import broken
from rules_engine.assist.fill import fill
from rules_engine.assist.generate import CLOSE_ENOUGH
from rules_engine.assist.repair import plans
from rules_engine.catalogue.game_data import GameData
from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.rosters import read_roster
from rules_engine.roster import edits
from rules_engine.rulesets import Report, check

LIMITS = (1000, 2000)
GENERATE_SECONDS = 10
HELP_SECONDS = 2
REPAIRED = 0.95

T = TypeVar("T")


@dataclass
class Tally:
    generate: list[float] = field(default_factory=list)
    repair: list[float] = field(default_factory=list)
    fill: list[float] = field(default_factory=list)
    repaired: int = 0
    misses: list[str] = field(default_factory=list)


def games() -> Iterator[tuple[GameData, list[str]]]:
    """Each game, with the arguments that name its data."""
    starters = sorted((Path(rules_engine.__file__).parent / "starters").glob("*/*.yaml"))
    for data in read_game_data([(file.name, file.read_bytes()) for file in starters]):
        yield data, []
    for path in sorted(SYSTEMS.glob("*.zip")):
        yield system(path.stem), ["--data", str(path)]


def rollcall(home: str, *arguments: str) -> tuple[subprocess.CompletedProcess[str], float]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, "-m", "listbuilder", *arguments],
        env={**os.environ, "ROLLCALL_HOME": home},
        capture_output=True,
        text=True,
        check=False,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def timed(seconds: list[float], work: Callable[[], T]) -> T:
    start = time.process_time()
    result = work()
    seconds.append(time.process_time() - start)
    return result


def generate(tally: Tally, file: Path, data: list[str], name: str, limit: int, seed: str) -> bool:
    home, asked = str(file.parent), ["--faction", name, "--points", str(limit), "--seed", seed]
    made, seconds = rollcall(home, "generate", *asked, "-o", str(file), *data)
    tally.generate.append(seconds)
    if made.returncode:
        print(f"{name:45} {limit}  exit {made.returncode}: {made.stderr.strip()}")
        tally.misses += [] if "cannot be an army of its own" in made.stderr else [name]
        return False
    judged, baseline = rollcall(
        home, "validate", str(file), "--json", "--points", str(limit), *data
    )
    verdict = json.loads(judged.stdout)
    points = sum(unit["points"] for unit in verdict["units"])
    print(f"{name:45} {limit} {points:5} points {seconds:4.1f} s (validate {baseline:.1f} s)")
    if not verdict["legal"] or points < limit * (1 - CLOSE_ENOUGH) or seconds > GENERATE_SECONDS:
        tally.misses.append(f"{name} {limit}")
    return True


def help_with(tally: Tally, report: Report, breaks: int, random: Random) -> None:
    for _ in range(breaks):
        found = timed(tally.repair, partial(plans, broken(report, random), random))
        tally.repaired += bool(found) and found[0].report.legal
    if breaks:
        data = report.evaluation.data
        top = random.choice([top for top in report.evaluation.selections if top.points])
        short = check(edits.remove(report.roster, data, top.id), data)
        timed(tally.fill, partial(fill, short, random))


def summary(tally: Tally) -> None:
    for name, seconds in (
        ("generate", tally.generate),
        ("repair", tally.repair),
        ("fill", tally.fill),
    ):
        if seconds:
            middle = sorted(seconds)[len(seconds) // 2]
            print(
                f"{name}: {len(seconds)} runs, median {middle:.2f} s, slowest {max(seconds):.2f} s"
            )
    print(f"repaired: {tally.repaired} of {len(tally.repair)}")
    if tally.repaired < REPAIRED * len(tally.repair):
        tally.misses.append("the share repaired")
    if max([0, *tally.repair, *tally.fill]) > HELP_SECONDS:
        tally.misses.append("the time to repair or fill")
    print(f"missed: {'; '.join(tally.misses) or 'nothing'}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--format", default="rosz")
    parser.add_argument("--breaks", type=int, default=8, help="for each army")
    parser.add_argument("--only", default="", help="a part of a game's or faction's name")
    options, tally = parser.parse_args(), Tally()
    random = Random(options.seed)
    with TemporaryDirectory() as folder:
        file = Path(folder) / f"army.{options.format}"
        for data, source in games():
            names = [h.name for h in data.factions if options.only in f"{data.name} {h.name}"]
            for name, limit in ((name, limit) for name in names for limit in LIMITS):
                if generate(tally, file, source, name, limit, options.seed):
                    roster = read_roster(file.name, file.read_bytes(), [data]).roster
                    help_with(tally, check(roster, data), options.breaks, random)
    summary(tally)
    return int(bool(tally.misses))


if __name__ == "__main__":
    sys.exit(main())
