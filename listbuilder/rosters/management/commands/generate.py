"""`rollcall generate`: build a legal army and write it to a file."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError

from listbuilder.codices.candidates import add_data_option, candidates
from listbuilder.rosters.assist.factions import find_faction
from listbuilder.rosters.assist.files import generate_file
from listbuilder.rosters.management.commands.convert import UNREADABLE, format_of
from rules_engine.assist.generate import NoLegalArmy

NO_LEGAL_ARMY = 1
HIGHEST_LIMIT = 1_000_000


class Command(BaseCommand):
    help = "Build a legal army for a faction and a points limit."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--faction", metavar="NAME", required=True, help="a catalogue's name")
        parser.add_argument("--points", metavar="N", type=_points, required=True, help="the limit")
        parser.add_argument(
            "-o",
            "--output",
            metavar="OUT",
            type=Path,
            required=True,
            help="the file to write: .ros, .rosz, .json, .txt or .md",
        )
        add_data_option(parser)
        parser.add_argument("--seed", metavar="S", help="the same seed gives the same army")

    def handle(self, *args: Any, **options: Any) -> None:
        output: Path = options["output"]
        key, points = format_of(output), options["points"]
        data, faction = find_faction(options["faction"], candidates(options["data"]))
        try:
            army, content = generate_file(data, faction, points, Random(options["seed"]), key)
        except NoLegalArmy as refusal:
            raise CommandError(str(refusal), returncode=NO_LEGAL_ARMY) from refusal
        try:
            output.write_bytes(content)
        except OSError as error:
            message = f"Cannot write {output}: {error.strerror}."
            raise CommandError(message, returncode=UNREADABLE) from error
        evaluation = army.report.evaluation
        for top_id, reason in army.reasons.items():
            top = evaluation.node(top_id)
            self.stdout.write(f"{top.points:>5}  {top.title}: {reason}")
        if army.falls_short:
            self.stderr.write("No way was found to spend the rest of the limit.", style_func=str)
        self.stdout.write(
            f"Wrote {output}: {faction.name}, {evaluation.points} of {points} points."
        )


def _points(text: str) -> int:
    digits = text.strip().replace(",", "")
    if not digits.isdecimal() or len(digits) > 7 or not 0 < int(digits) <= HIGHEST_LIMIT:
        raise ArgumentTypeError(f"a limit is a whole number from 1 to {HIGHEST_LIMIT:,}")
    return int(digits)
