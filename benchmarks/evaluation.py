"""How long a roster takes to load and evaluate, beside lxml parsing its data in the same run.

python -m benchmarks.evaluation
"""

from __future__ import annotations

import gc
import io
import json
import statistics
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from lxml import etree

from benchmarks import armies
from rules_engine.catalogue.game_data import GameData
from rules_engine.formats.battlescribe.roster_reader import read_saved_roster
from rules_engine.formats.game_data import read_game_data
from rules_engine.roster import edits
from rules_engine.roster.model import Roster
from rules_engine.roster.offers import Offer, offers
from rules_engine.rulesets import check

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SAVED = DATA / "rosters" / "9e-chaos-space-marines-2156"


def milliseconds(work: Callable[[], object], runs: int = 15) -> float:
    """The median processor time."""
    taken = []
    for _ in range(runs):
        gc.collect()  # so that no run pays for the garbage of the one before
        start = time.process_time()
        work()
        taken.append(time.process_time() - start)
    return 1000 * statistics.median(taken)


def every_offer(found: list[Offer]) -> Iterator[Offer]:
    for offer in found:
        yield offer
        yield from every_offer(offer.children)


def evaluate(roster: Roster, data: GameData, *, priced: bool = False) -> object:
    """Costs, the data's and the ruleset's problems, and what every force and selection offers."""
    report = check(roster, data)
    on_offer = [o for node in report.evaluation.root.walk()[1:] for o in every_offer(offers(node))]
    details = [(offer.points, offer.blocked) for offer in on_offer] if priced else None
    return report.evaluation.costs, report.problems, on_offer, details


def tenfold(roster: Roster, data: GameData) -> Roster:
    """Ten of every top-level selection, in the forces they were in."""
    for selection in [top for force in roster.all_forces() for top in force.selections]:
        for _ in range(9):
            roster, _ = edits.duplicate(roster, data, selection.id)
    return replace(roster, name=f"{roster.name} ×10")


def baseline(archive: Path, data: GameData) -> tuple[Callable[[], object], float]:
    """Parsing the files that the roster needs, with lxml (or `json`, for JSON), and their size."""
    with zipfile.ZipFile(io.BytesIO(archive.read_bytes())) as files:
        contents = [files.read(name) for name in files.namelist() if not name.endswith("/")]
    parsers = [(json.loads if c.lstrip()[:1] == b"{" else etree.fromstring, c) for c in contents]

    def file_id(parse: Callable[[bytes], object], content: bytes) -> object:
        root = parse(content)
        return (next(iter(root.values())) if isinstance(root, dict) else root).get("id")

    needed = [(parse, c) for parse, c in parsers if file_id(parse, c) in data.loaded]
    return lambda: [parse(c) for parse, c in needed], sum(len(c) for _, c in needed) / 1e6


def load(archive: Path) -> GameData:
    return read_game_data([(archive.name, archive.read_bytes())])[0]


def measure(title: str, roster: Roster, archive: Path) -> None:
    data = load(archive)
    evaluate(roster, data)
    parse, megabytes = baseline(archive, data)
    large = tenfold(roster, data)
    parsing = milliseconds(parse, 7)
    full = milliseconds(lambda: evaluate(roster, data))
    print(f"\n{title}: {len(list(roster.all_selections()))} selections, {megabytes:.1f} MB of data")
    rows = [
        ("parse (baseline)", parsing),
        ("costs and problems", milliseconds(lambda: check(roster, data).problems)),
        ("full evaluation", full),
        (
            "  with each offer's price and reason",
            milliseconds(lambda: evaluate(roster, data, priced=True)),
        ),
        ("files to first evaluation", milliseconds(lambda: evaluate(roster, load(archive)), 5)),
    ]
    for label, value in rows:
        print(f"  {label:40} {value:7.1f} ms {value / parsing:6.2f} × parse")
    scaled = milliseconds(lambda: evaluate(large, data), 5)
    print(f"  {'ten times the roster':40} {scaled:7.1f} ms {scaled / full:6.2f} × full evaluation")


def main() -> None:
    saved = read_saved_roster("roster.rosz", (SAVED / "roster.rosz").read_bytes()).roster
    measure("9th-edition Chaos Space Marines", saved, SAVED / "data.zip")
    measure("11th-edition Orks", armies.heaviest_eleventh()[0], armies.SYSTEMS / "wh40k-11e.zip")
    measure("Heresy", armies.heaviest_heresy()[0], armies.SYSTEMS / "heresy-3e.zip")


if __name__ == "__main__":
    main()
