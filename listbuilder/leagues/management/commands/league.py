"""`rollcall league`: the standings and the next Swiss round, from a file of results."""

import json
import unicodedata
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules_engine.errors import RollcallError, UnreadableInput
from rules_engine.formats.league.reading import read_results
from rules_engine.league import swiss
from rules_engine.league.model import CannotPair, League, Pairing
from rules_engine.league.scoring import Scoring
from rules_engine.league.standings import figure, standings, tie_breakers_of
from rules_engine.limits import TEXT_BYTES

UNREADABLE = 2
SCORING = Scoring(win=3, draw=1, loss=0)

Summary = dict[str, Any]


class Command(BaseCommand):
    help = "Work out the standings at 3/1/0, and pair the next Swiss round."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            metavar="RESULTS.csv",
            nargs="+",
            help="columns round, player_a, player_b, score_a, score_b; no player_b is a bye",
        )
        parser.add_argument("--json", action="store_true", help="one JSON object for each file")

    def handle(self, *args: Any, **options: Any) -> None:
        status, gap = 0, ""
        for path in options["files"]:
            try:
                summary = _summarise(read_results(_read(path))) | {"file": path}
            except RollcallError as fault:
                self.stderr.write(f"{path}: {fault}".replace("\n", "\n  "))
                status = UNREADABLE
                continue
            if options["json"]:
                self.stdout.write(json.dumps(summary))
            else:
                title = [path, ""] if len(options["files"]) > 1 else []
                self.stdout.write(gap + "\n".join([*title, *_lines(summary)]))
                gap = "\n"
        if status:
            raise CommandError("", returncode=status)


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(TEXT_BYTES + 1)
    except OSError as error:
        raise UnreadableInput(f"The file cannot be read: {error.strerror}.") from error


def _summarise(league: League) -> Summary:
    try:
        pairing = swiss.pair(league, SCORING)
    except CannotPair as refusal:
        pairing = Pairing(league.next_round, (), (str(refusal),))
    names = league.names
    unreported = [
        f"{' v '.join(names[one] for one in game.players)} in round {game.round} has no result yet."
        for game in league.games
        if not game.finished
    ]
    return {
        "standings": [
            {
                "player": row.player.name,
                "points": row.points,
                "rank": row.rank,
                "wins": row.wins,
                "draws": row.draws,
                "losses": row.losses,
                "byes": row.byes,
                "tie_breakers": dict(zip(SCORING.tie_breakers, row.tie_breakers, strict=True)),
                "reason": row.reason,
            }
            for row in standings(league, SCORING)
        ],
        "next_round": [[names[game.a], game.b and names[game.b]] for game in pairing.games],
        "round": pairing.round,
        "warnings": [*unreported, *pairing.warnings],
    }


def _lines(summary: Summary) -> Iterator[str]:
    breakers = tie_breakers_of(SCORING)
    yield f"Standings after round {summary['round'] - 1}"
    table = [["#", "Player", "Points", "W-D-L", *(breaker.short for breaker in breakers)]]
    for row in summary["standings"]:
        record = f"{row['wins']}-{row['draws']}-{row['losses']}"
        figures = map(figure, row["tie_breakers"].values())
        table.append([str(row["rank"]), row["player"], str(row["points"]), record, *figures])
    yield from _aligned(table, left=(1,))
    yield "Ties: " + ", then ".join(f"{one.name.lower()} ({one.short})" for one in breakers) + "."
    yield ""
    yield f"Round {summary['round']}"
    games = [
        [f"Table {table}", a, f"v  {b}"] if b else ["Bye", a, ""]
        for table, (a, b) in enumerate(summary["next_round"], 1)
    ]
    yield from _aligned(games, left=(0, 1, 2))
    for warning in summary["warnings"]:
        yield f"Note: {warning}"


def _aligned(rows: Sequence[Sequence[str]], left: Sequence[int]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [cell + pads[n] if n in left else pads[n] + cell for n, cell in enumerate(row)]
        yield ("  " + "  ".join(cells)).rstrip()


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
