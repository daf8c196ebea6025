"""`rollcall convert`: write a roster in another format, with fresh prices."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from listbuilder.codices.candidates import add_data_option
from listbuilder.rosters.exchange.files import read_roster_file
from rules_engine.formats.rosters import FORMATS, export_roster
from rules_engine.rulesets import check

UNREADABLE = 2


class Command(BaseCommand):
    help = "Write a roster as .ros, .rosz, .json, .txt or .md."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("roster", metavar="ROSTER", help=".ros, .rosz, JSON or text")
        parser.add_argument(
            "-o", "--output", metavar="OUT", type=Path, required=True, help="the file to write"
        )
        add_data_option(parser)
        parser.add_argument(
            "--format", choices=list(FORMATS), help="what to write (default: by OUT's ending)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        output: Path = options["output"]
        key = options["format"] or format_of(output)
        reading = read_roster_file(options["roster"], options["data"])
        report = check(reading.roster, reading.data)
        export = export_roster(report, key)
        try:
            output.write_bytes(export.content)
        except OSError as error:
            message = f"Cannot write {output}: {error.strerror}."
            raise CommandError(message, returncode=UNREADABLE) from error
        for remark in (*(problem.message for problem in reading.problems), *reading.notes):
            self.stderr.write(remark, style_func=str)
        if lost := export.left_out:
            self.stderr.write(f"This format leaves out: {'; '.join(lost)}.", style_func=str)
        self.stdout.write(f"Wrote {output}: {report.evaluation.points} points.")


def format_of(output: Path) -> str:
    for each in FORMATS.values():
        if output.name.lower().endswith(each.suffix):
            return each.key
    endings = ", ".join(dict.fromkeys(each.suffix for each in FORMATS.values()))
    message = f"Cannot tell a format from {output.name}. End its name with one of {endings}."
    raise CommandError(message, returncode=UNREADABLE)
