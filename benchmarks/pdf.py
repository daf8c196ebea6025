"""How long a roster of about 2,000 points takes to print, beside WeasyPrint on plain paragraphs.

python -m benchmarks.pdf
"""

import os
from collections.abc import Iterator
from functools import partial

import django
from django.utils.html import escape

from benchmarks.evaluation import DATA, milliseconds
from rules_engine.catalogue.game_data import GameData
from rules_engine.roster.model import Roster
from rules_engine.rulesets import check

RUNS = 3


def rosters() -> Iterator[tuple[str, Roster, GameData]]:
    from listbuilder.rosters.exchange.files import read_roster_file

    for folder in sorted((DATA / "rosters").iterdir()):
        if 1950 <= int(folder.name.rpartition("-")[2]) <= 2000:
            reading = read_roster_file(next(folder.glob("roster.*")), folder / "data.zip")
            yield folder.name, reading.roster, reading.data


def printed(roster: Roster, data: GameData, layout: str = "full", *, afresh: bool) -> bytes:
    from listbuilder.printing import pdf

    if afresh:
        pdf.forget()
    return pdf.render_pdf(check(roster, data), pdf.Options(layout=layout))


def main() -> None:
    from listbuilder.printing.options import LAYOUTS
    from listbuilder.printing.renderer import to_pdf
    from tests.printing.reading import pages_of

    start = milliseconds(lambda: to_pdf("", ["printing/paper.css"]), 1)
    print(f"Loading WeasyPrint and the fonts, once for each process: {start:.0f} ms")
    print(f"{'processor time, ms':32} pages   print  cached  the same words as plain text")
    for name, roster, data in rosters():
        fresh = milliseconds(partial(printed, roster, data, afresh=True), RUNS)
        kept = milliseconds(partial(printed, roster, data, afresh=False), RUNS)
        pages = pages_of(printed(roster, data, afresh=False))
        lines = "".join(f"<p>{escape(line)}" for page in pages for line in page.splitlines())
        plain = f'<body class="paper">{lines}'
        baseline = milliseconds(partial(to_pdf, plain, ["printing/paper.css"]), 1)
        print(f"{name:32} {len(pages):5} {fresh:7.0f} {kept:7.0f} {baseline:7.0f}", flush=True)
        for layout in list(LAYOUTS)[1:]:
            once = milliseconds(partial(printed, roster, data, layout, afresh=True), 1)
            print(f"  {layout:36} {once:7.0f}", flush=True)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "listbuilder.settings")
    django.setup()
    main()
