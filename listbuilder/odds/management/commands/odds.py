"""`rollcall odds`: the result of the attack in each file."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError

from listbuilder.odds.document import odds_document
from listbuilder.odds.wording import mean, percent
from listbuilder.terminal import printable
from rules_engine import limits
from rules_engine.combat.solver import WORK, Odds, solve
from rules_engine.errors import RollcallError, UnreadableInput
from rules_engine.formats.attack import read_attack

UNREADABLE = 2
_BAR = 30
_WORTH_A_ROW = 0.0005
_PATIENCE = 4
"""A command can wait longer for an exact answer than a page can."""


class Command(BaseCommand):
    help = "Work out the exact result of an attack described in YAML or JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", help="see examples/attack.yaml")
        parser.add_argument("--json", action="store_true", help="one JSON object for each file")

    def handle(self, *args: Any, **options: Any) -> None:
        status, gap = 0, ""
        for path in options["files"]:
            try:
                odds = _solved(path)
            except RollcallError as fault:
                self.stderr.write(printable(str(fault)))
                status = UNREADABLE
                continue
            if options["json"]:
                self.stdout.write(json.dumps(odds_document(odds) | {"file": path}))
            else:
                self.stdout.write(gap + "\n".join(map(printable, _lines(path, odds))))
                gap = "\n"
        if status:
            raise CommandError("", returncode=status)


def _solved(path: str) -> Odds:
    try:
        with open(path, "rb") as file:
            content = file.read(limits.TEXT_BYTES + 1)
    except OSError as error:
        raise UnreadableInput(f"Cannot read {path}: {error.strerror}.") from error
    attack = read_attack(path, content)
    try:
        return solve(attack.plan(), work=_PATIENCE * WORK)
    except RollcallError as fault:
        raise UnreadableInput(f"{path}: {fault}") from fault


def _lines(path: str, odds: Odds) -> Iterator[str]:
    yield (
        f"{path}: {mean(odds.mean_slain)} of {odds.plan.target.models} slain "
        f"and {mean(odds.mean_lost)} wounds lost, on average"
    )
    if odds.trials:
        yield (
            f"Too large to work out exactly: sampled {odds.trials:,} times. "
            f"Each chance is within {percent(odds.error)}, 19 times in 20."
        )
    yield from ("", "  Slain  Exactly  At least")
    tallest = max(odds.slain)
    for number, (chance, or_more) in enumerate(zip(odds.slain, odds.at_least, strict=True)):
        if chance >= _WORTH_A_ROW:
            bar = "#" * round(_BAR * chance / tallest)
            yield f"{number:>7}{percent(chance):>9}{percent(or_more):>10}  {bar}".rstrip()
    yield ""
    for funnel in odds.funnels:
        yield f"{funnel.name}: {mean(funnel.attacks)} attacks"
        for step in funnel.steps.values():
            got = mean(step.passed if step.amount is None else step.amount)
            why = f"  ({'; '.join(step.why)})" if step.why else ""
            yield f"  {step.step} {step.need}: {got} from {mean(step.rolled)}{why}"
    yield from (f"{name}: {percent(chance)}" for name, chance in odds.marks.items())
    yield from (f"{name}: {mean(value)} on average" for name, value in odds.figures.items())
    yield from (f"Note: {note}" for note in odds.plan.notes)
    if odds.plan.not_applied:
        yield f"Not applied: {', '.join(odds.plan.not_applied)}"
