"""`rollcall validate`: recompute rosters, and say whether each is legal."""

import json
import math
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError

from listbuilder.codices.candidates import add_data_option, candidates
from listbuilder.rosters.exchange.files import read_roster_file
from listbuilder.rosters.exchange.readings import Verdict, verdict_of
from listbuilder.terminal import printable
from rules_engine.errors import RollcallError

ILLEGAL = 1
UNREADABLE = 2


class Command(BaseCommand):
    help = "Recompute rosters in any format, and list their problems."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("rosters", metavar="ROSTER", nargs="+", help="a file in any format")
        add_data_option(parser)
        parser.add_argument(
            "--points", metavar="N", type=_limit, help="the limit (default: the roster's own)"
        )
        parser.add_argument("--json", action="store_true", help="one JSON object for each roster")

    def handle(self, *args: Any, **options: Any) -> None:
        games = candidates(options["data"])
        status, gap, said = 0, "", set()
        for path in options["rosters"]:
            try:
                verdict = verdict_of(read_roster_file(path, games), options["points"])
            except RollcallError as fault:
                if str(fault) not in said:  # broken game data stops every roster that needs it
                    self.stderr.write(str(fault))
                said.add(str(fault))
                status = UNREADABLE
                continue
            verdict["file"] = path
            status = max(status, 0 if verdict["legal"] else ILLEGAL)
            if options["json"]:
                self.stdout.write(json.dumps(verdict))
            else:
                self.stdout.write(gap + "\n".join(map(printable, _lines(verdict))))
                gap = "\n"
        if status:
            raise CommandError("", returncode=status)


def _limit(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ArgumentTypeError(f"{text!r} is not a number of points, such as 1500")
    return value


def _lines(verdict: Verdict) -> Iterator[str]:
    limit = "" if verdict["limit"] is None else f" of {verdict['limit']}"
    state = "legal" if verdict["legal"] else "not legal"
    yield f"{verdict['name']}: {state}, {verdict['points']}{limit} points"
    yield " · ".join([verdict["game"], *verdict["factions"], verdict["file"]])
    yield ""
    for unit in verdict["units"]:
        stated = f" (the file says {unit['stated_points']})" if "stated_points" in unit else ""
        yield f"{unit['points'] or '':>7}  {unit['name']}{stated}"
    spent = [f"{value} {name}" for name, value in verdict["costs"].items() if value]
    total = verdict["stated_points"]
    stated = "" if total in (None, verdict["points"]) else f" (the file says {total} points)"
    yield f"{'Total':>7}  {', '.join(spent) or 0}{stated}"
    if verdict["problems"] or verdict["notes"]:
        yield ""
    for problem in verdict["problems"]:
        yield f"{problem['severity']:>7}  {problem['where']}: {problem['message']}"
    for note in verdict["notes"]:
        yield f"{'note':>7}  {note}"
