"""`rollcall print`: write a roster as a PDF."""

from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from listbuilder.codices.candidates import add_data_option
from listbuilder.printing.options import LAYOUTS, PAPERS, SWITCHES, Options
from listbuilder.printing.pdf import render_pdf
from listbuilder.rosters.exchange.files import read_roster_file
from rules_engine.rulesets import check

UNREADABLE = 2


class Command(BaseCommand):
    help = "Write a roster as a PDF."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("roster", metavar="ROSTER", help=".ros, .rosz, JSON or text")
        parser.add_argument(
            "-o", "--output", metavar="OUT.pdf", type=Path, required=True, help="the file to write"
        )
        add_data_option(parser)
        for name, known in (("layout", LAYOUTS), ("paper", PAPERS)):
            parser.add_argument(
                f"--{name}",
                type=str.lower,
                default=getattr(Options, name),
                help=f"{', '.join(known)} (default: %(default)s)",
            )
        for name, label in SWITCHES.items():
            parser.add_argument(f"--{name}", action="store_true", help=label.lower())
        parser.add_argument("--link", metavar="URL", default="", help="print it as a QR code")

    def handle(self, *args: Any, **options: Any) -> None:
        output: Path = options["output"]
        try:
            chosen = Options(**{field.name: options[field.name] for field in fields(Options)})
        except ValueError as fault:
            raise CommandError(str(fault), returncode=UNREADABLE) from fault
        reading = read_roster_file(options["roster"], options["data"])
        report = check(reading.roster, reading.data)
        # A line of a text list that matched nothing is missing from the paper, which must say so.
        report.problems = [*reading.problems, *report.problems]
        try:
            if output.exists() and output.samefile(options["roster"]):
                raise CommandError(f"{output} is the roster itself.", returncode=UNREADABLE)
            output.write_bytes(render_pdf(report, chosen))
        except OSError as error:
            message = f"Cannot write {output}: {error.strerror}."
            raise CommandError(message, returncode=UNREADABLE) from error
        for remark in (*(problem.message for problem in reading.problems), *reading.notes):
            self.stderr.write(remark, style_func=str)
        verdict = "" if report.legal else ", not legal"
        self.stdout.write(f"Wrote {output}: {report.evaluation.points} points{verdict}.")
