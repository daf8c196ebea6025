"""Adds every root entry of every faction to a roster, and draws its options and its card.

    .venv/bin/python scripts/sweep_entries.py [DATA.zip ...]

With no arguments it takes the systems in ../shared/data, and the 8th- and 10th-edition data saved
beside the rosters there. The test suite runs a seeded sample of the same.
"""

import os
import sys
import tempfile
import traceback
from pathlib import Path

import django

PROJECT = Path(__file__).resolve().parents[1]
DATA = PROJECT.parent / "shared" / "data"


def sweep(path: Path) -> tuple[int, int]:
    """How many entries were tried, and how many failed."""
    from rules_engine.formats.game_data import read_game_data
    from tests.rosters.sweeping import Sweep

    tried = failed = 0
    for data in read_game_data([(path.name, path.read_bytes())]):
        for header in data.factions:
            faction = Sweep(data, header.id)
            for option in faction.entries:
                tried += 1
                try:
                    faction.add_and_draw(option)
                except Exception:
                    failed += 1
                    print(f"{header.name}: {option.name}\n{traceback.format_exc(limit=-3)}")
    return tried, failed


def main() -> int:
    older = (
        path for edition in ("8e", "10e") for path in DATA.glob(f"rosters/{edition}-*/data.zip")
    )
    paths = [*map(Path, sys.argv[1:])] or [*sorted(DATA.glob("systems/*.zip")), *sorted(older)]
    sys.path.insert(0, str(PROJECT))
    failures = 0
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ROLLCALL_HOME=home, DJANGO_SETTINGS_MODULE="listbuilder.settings")
        django.setup()
        for path in paths:
            tried, failed = sweep(path)
            failures += failed
            print(f"{path.parent.name}/{path.name}: {tried} entries, {failed} failed", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
