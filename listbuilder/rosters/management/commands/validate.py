"""`rollcall validate`: recompute rosters, and say whether each is legal."""

import json
import math
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError

from listbuilder.codices.candidates import add_data_option, candidates
from listbuilder.rosters.exchange.files import read_roster_file
from rules_engine.errors import RollcallError
from rules_engine.formats.text.reading import Reading
from rules_engine.roster import edits
from rules_engine.roster.prices import tidy
from rules_engine.rulesets import check

ILLEGAL = 1
UNREADABLE = 2

Verdict = dict[str, Any]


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
        status, gap = 0, ""
        for path in options["rosters"]:
            try:
                verdict = _judge(path, read_roster_file(path, games), options["points"])
            except RollcallError as fault:
                self.stderr.write(str(fault))
                status = UNREADABLE
                continue
            status = max(status, 0 if verdict["legal"] else ILLEGAL)
            if options["json"]:
                self.stdout.write(json.dumps(verdict))
            else:
                self.stdout.write(gap + "\n".join(map(_printable, _lines(verdict))))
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


def _judge(path: str, reading: Reading, limit: float | None) -> Verdict:
    roster, data = reading.roster, reading.data
    if limit is not None and data.points_type:
        roster = edits.set_limit(roster, data.points_type.id, limit)
    report = check(roster, data)
    evaluation = report.evaluation
    costs: dict[str, float] = {}
    for kind, spent in evaluation.costs.items():
        name = evaluation.cost_types[kind].name.strip()
        costs[name] = tidy(costs.get(name, 0) + spent)
    return {
        "name": roster.name,
        "legal": report.legal and not reading.unmatched,
        "costs": costs,
        "units": [
            {"name": top.name, "points": top.points}
            | ({"stated_points": stated} if stated not in (None, top.points) else {})
            for top in evaluation.selections
            for stated in [reading.stated_points.get(top.id)]
        ],
        "problems": [
            {"severity": problem.severity, "where": problem.where, "message": problem.message}
            for problem in (*reading.problems, *report.problems)
        ],
        "points": evaluation.points,
        "limit": evaluation.points_limit,
        "stated_points": reading.stated_total,
        "game": data.name,
        "factions": list(dict.fromkeys(force.catalogue_name for force in roster.all_forces())),
        "file": path,
        "format": reading.layout,
        "notes": list(reading.notes),
    }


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


def _printable(line: str) -> str:
    """A name from a file must not steer the terminal, or be more than its encoding can show."""
    plain = "".join(letter if letter.isprintable() else " " for letter in line)
    encoding = sys.stdout.encoding or "utf-8"
    return plain.encode(encoding, errors="replace").decode(encoding)
