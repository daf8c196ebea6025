"""Print every saved roster and starter army, and read each PDF back for omissions and overflow.

Run it as `.venv/bin/python scripts/sweep_print.py [--only WORD] [--layout L] [--keep FOLDER]`.
Each PDF gets a paper and options drawn from its name, so that a run can be repeated.
"""

import argparse
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import django

PROJECT = Path(__file__).resolve().parent.parent
SWITCHED_ON = 0.25
LINK = "https://rollcall.example/r/0123456789abcdefghijkl/"


def reports(only: str) -> Iterator[tuple[str, Any]]:
    from tests.printing import reading

    for path in reading.STARTER_ARMIES:
        if only in path.stem:
            yield path.stem, reading.starter_report(path)
    for folder in sorted((PROJECT.parent / "shared" / "data" / "rosters").iterdir()):
        if only in folder.name:
            yield folder.name, reading.saved_report(folder)


def sweep(only: str, layouts: list[str], keep: Path | None) -> int:
    from listbuilder.printing.options import LAYOUTS, PAPERS, SWITCHES, Options
    from listbuilder.printing.pdf import render_pdf
    from tests.printing import reading

    printed = failed = 0
    for name, report in reports(only):
        for layout in layouts or LAYOUTS:
            draw = Random(f"{name} {layout}")
            switches = {switch: True for switch in SWITCHES if draw.random() < SWITCHED_ON}
            link = LINK if draw.random() < SWITCHED_ON else ""
            options = Options(layout=layout, paper=draw.choice([*PAPERS]), link=link, **switches)
            start = time.process_time()
            pdf = render_pdf(report, options)
            seconds = time.process_time() - start
            if keep:
                keep.mkdir(parents=True, exist_ok=True)
                (keep / f"{name}-{layout}.pdf").write_bytes(pdf)
            faults = reading.faults(report, pdf, options)
            chosen = " ".join((options.paper, *switches, "qr" * bool(link)))
            size = f"{len(reading.pages_of(pdf)):2} pages {seconds:4.1f} s"
            print(f"{name:38} {layout:10} {size} {chosen}", *faults, sep="  ", flush=True)
            printed, failed = printed + 1, failed + bool(faults)
    print(f"{printed - failed} of {printed} PDFs are whole.")
    return 1 if failed or not printed else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="only rosters with this in their name")
    parser.add_argument("--layout", action="append", default=[], help="only this layout")
    parser.add_argument("--keep", type=Path, help="a folder to leave the PDFs in")
    arguments = parser.parse_args()
    sys.path.insert(0, str(PROJECT))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "listbuilder.settings")
    django.setup()
    sys.exit(sweep(arguments.only, arguments.layout, arguments.keep))
