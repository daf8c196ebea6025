"""Print every saved roster and starter army, and read each PDF back for omissions and overflow.

Run it as `.venv/bin/python scripts/sweep_print.py [--only WORD] [--keep FOLDER]`.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

import django

PROJECT = Path(__file__).resolve().parent.parent


def reports(only: str) -> Iterator[tuple[str, Any]]:
    from tests.printing import reading

    for path in reading.STARTER_ARMIES:
        if only in path.stem:
            yield path.stem, reading.starter_report(path)
    for folder in sorted((PROJECT.parent / "shared" / "data" / "rosters").iterdir()):
        if only in folder.name:
            yield folder.name, reading.saved_report(folder)


def sweep(only: str, keep: Path | None) -> int:
    from listbuilder.printing.layouts import LAYOUTS, PAPERS, Options
    from listbuilder.printing.pdf import render_pdf
    from tests.printing import reading

    printed = failed = 0
    for (name, report), paper in zip(reports(only), cycle(PAPERS)):
        for layout in LAYOUTS:
            pdf = render_pdf(report, Options(layout=layout, paper=paper))
            if keep:
                (keep / f"{name}-{layout}.pdf").write_bytes(pdf)
            faults = [f"lacks {each!r}" for each in reading.missing(report, pdf)]
            faults += [f"overflows at {each!r}" for each in reading.overflowing(pdf)]
            pages = len(reading.pages_of(pdf))
            print(f"{name:42} {layout} {paper:6} {pages:2} pages", *faults, sep="  ", flush=True)
            printed, failed = printed + 1, failed + bool(faults)
    print(f"{printed - failed} of {printed} PDFs are whole.")
    return 1 if failed or not printed else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="only rosters with this in their name")
    parser.add_argument("--keep", type=Path, help="a folder to leave the PDFs in")
    arguments = parser.parse_args()
    sys.path.insert(0, str(PROJECT))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "listbuilder.settings")
    django.setup()
    sys.exit(sweep(arguments.only, arguments.keep))
