"""Send every saved roster, and random armies of every faction, through each format and back.

    .venv/bin/python scripts/round_trips.py [--seeds N] [-k TEXT] [--keep FOLDER]

Rollcall's own exports must lose nothing. Other apps' layouts, as the tests imitate them, cannot
always tell two options apart, so for those the share of units that keep their price is given.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from rules_engine.formats.rosters import FORMATS, read_roster  # noqa: E402
from rules_engine.rulesets import check  # noqa: E402
from tests.exchange import other_apps  # noqa: E402
from tests.exchange.armies import game, random_army  # noqa: E402
from tests.exchange.trips import lost_on_the_way  # noqa: E402

DATA = ROOT.parent / "shared" / "data"
MODERN = (other_apps.official_app, other_apps.tournament, other_apps.compact_tournament)


def rosters(seeds, wanted):
    for folder in sorted(each for each in (DATA / "rosters").iterdir() if wanted in each.name):
        path, data = next(folder.glob("roster.*")), game(folder / "data.zip")
        yield folder.name, check(read_roster(path.name, path.read_bytes(), [data]).roster, data)
        game.cache_clear()
    for path in sorted((DATA / "systems").glob("*.zip")):
        for faction in game(path).factions:
            for seed in range(seeds):
                if wanted in (name := f"{path.stem} {faction.name} {seed}"):
                    yield name, check(random_army(game(path), faction.id, seed), game(path))
        game.cache_clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2, help="random armies for each faction")
    parser.add_argument("-k", default="", help="only rosters whose name contains this")
    parser.add_argument("--keep", type=Path, help="a folder for the lists that were misread")
    parser.add_argument("--only", choices=["own", "others"])
    options = parser.parse_args()
    passed, tried = Counter(), Counter()
    for name, report in rosters(options.seeds, options.k):
        for key in FORMATS if options.only != "others" else ():
            lost = lost_on_the_way(report, key)
            passed[key] += not lost
            tried[key] += 1
            if lost:
                print(f"LOST {name} as {key}: {lost}", flush=True)
        layouts = (other_apps.battlescribe, other_apps.new_recruit)
        layouts += MODERN if "10e" in name or "11e" in name else ()
        for layout in layouts if options.only != "own" else ():
            text = layout(report)
            reading = read_roster(name, text.encode(), [report.evaluation.data])
            units = other_apps.summary(report)
            back = other_apps.summary(check(reading.roster, reading.data))
            passed[f"{layout.__name__} units"] += (units & back).total()
            tried[f"{layout.__name__} units"] += units.total()
            if faults := other_apps.misread(report, reading):
                print(f"misread {name} as {layout.__name__}: {faults}", flush=True)
                if options.keep:
                    (options.keep / f"{name} {layout.__name__}.txt").write_text(text)
    for key, count in tried.items():
        print(f"{key}: {passed[key]} of {count}")
    return any(passed[key] < tried[key] for key in FORMATS)


if __name__ == "__main__":
    sys.exit(main())
