"""`rollcall simulate`: whole games between computers, on every core."""

import json
import multiprocessing
import secrets
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from listbuilder.codices.candidates import add_data_option, candidates
from listbuilder.codices.files import starter_files
from listbuilder.rosters import starting
from listbuilder.rosters.exchange.files import read_roster_file
from listbuilder.terminal import printable
from rules_engine.battle.computer.trials import GameResult, play_game, summarise
from rules_engine.battle.setup import Setup
from rules_engine.errors import UnreadableInput
from rules_engine.formats.game_data import read_game_data
from rules_engine.roster.relink import relink
from rules_engine.rulesets import RULESETS, Report, check

_STARTER_POINTS = 1000
_MOST_GAMES = 100_000


class Command(BaseCommand):
    help = "Play two rosters against each other, computer against computer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        text = "two files in any format (default: the two 1,000-point starter armies)"
        parser.add_argument("rosters", metavar="ROSTER", nargs="*", help=text)
        add_data_option(parser)
        parser.add_argument("--games", metavar="N", type=_games, default=20, help="(default: 20)")
        parser.add_argument("--seed", metavar="S", help="the same seed gives the same games")
        parser.add_argument("--json", action="store_true", help="one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        reports = _armies(options["rosters"], options["data"])
        setup, number = _setup(reports), options["games"]
        seed = str(secrets.randbelow(1_000_000)) if options["seed"] is None else options["seed"]
        for report in (each for each in reports if not each.legal):
            self.stderr.write(printable(f"{report.roster.name} is not legal, but will be played."))
        results = list(self._with_progress(_play(setup, seed, number), number))
        if options["json"]:
            self.stdout.write(json.dumps(_document(setup, seed, results)))
        else:
            self.stdout.write("\n".join(map(printable, _lines(setup, seed, results))))

    def _with_progress(self, results: Iterator[GameResult], number: int) -> Iterator[GameResult]:
        for done, result in enumerate(results, 1):
            if sys.stderr.isatty():
                text = f"Game {done} of {number}"
                self.stderr.write(text if done < number else " " * len(text), str, "\r")
            yield result


def _games(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= _MOST_GAMES):
        raise ArgumentTypeError(f"{text!r} is not a number of games from 1 to {_MOST_GAMES:,}")
    return int(text)


def _armies(paths: Sequence[str], data: Path | None) -> list[Report]:
    if not paths:
        return _starters()
    if len(paths) != 2:
        raise UnreadableInput(
            f"Give two rosters, or none for the starter armies; not {len(paths)}."
        )
    games = candidates(data)
    readings = [read_roster_file(path, games) for path in paths]
    reports = [check(each.roster, each.data) for each in readings]
    for path, report in zip(paths, reports, strict=True):
        if not _is_playable(report):
            known = " and ".join(r.name for r in RULESETS.values() if r.battle and r.battle.tactics)
            raise UnreadableInput(f"{path}: the computer plays only {known} armies.")
        if not report.units:
            raise UnreadableInput(f"{path} has no units.")
    if reports[0].ruleset is not reports[1].ruleset:
        raise UnreadableInput(f"{paths[0]} and {paths[1]} are armies for different games.")
    return reports


def _is_playable(report: Report) -> bool:
    return bool(report.ruleset.battle and report.ruleset.battle.tactics)


def _starters() -> list[Report]:
    games = {data.id: data for data in read_game_data(starter_files())}
    rosters = [
        each.roster for each in starting.examples().values() if each.limit == _STARTER_POINTS
    ]
    reports = (check(relink(r, games[r.system_id]), games[r.system_id]) for r in rosters)
    return [report for report in reports if _is_playable(report)][:2]


def _setup(reports: Sequence[Report]) -> Setup:
    armies = tuple(r.ruleset.army(r, n, f"Player {n + 1}") for n, r in enumerate(reports))
    limits = (r.evaluation.points_limit or a.points for r, a in zip(reports, armies, strict=True))
    return Setup(reports[0].ruleset.key, armies, max(limits))


def _play(setup: Setup, seed: str, number: int) -> Iterator[GameResult]:
    """In order. Each game has its own seed, so it does not matter which process plays it."""
    one, seeds = partial(_play_one, setup), (f"{seed}/{nth}" for nth in range(number))
    ignoring_interrupts = signal.signal, (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.Pool(min(number, settings.CORES), *ignoring_interrupts) as pool:
        yield from pool.imap(one, seeds)


def _play_one(setup: Setup, seed: str) -> GameResult:
    rules = RULESETS[setup.ruleset].battle
    assert rules is not None
    return play_game(setup, rules, ("hard", "hard"), seed)


def _document(setup: Setup, seed: str, results: Sequence[GameResult]) -> dict[str, Any]:
    first = summarise(results)
    return {
        "wins": [first.wins, first.losses],
        "draws": first.draws,
        "games": [{"victory_points": list(each.victory_points)} for each in results],
        "armies": [army.name for army in setup.armies],
        "seed": seed,
        "not_applied": list(first.not_applied),
    }


def _lines(setup: Setup, seed: str, results: Sequence[GameResult]) -> Iterator[str]:
    summaries = [summarise(results, player) for player in (0, 1)]
    games, draws = summaries[0].games, summaries[0].draws
    yield f"{games} {'game' if games == 1 else 'games'} with seed {seed}; {draws} drawn"
    for player, (army, summary) in enumerate(zip(setup.armies, summaries, strict=True)):
        yield ""
        yield (
            f"{army.name}: won {summary.wins}, a win rate of {summary.win_rate:.0%} "
            f"({summary.low:.0%} to {summary.high:.0%}, 19 times in 20), "
            f"with {summary.victory_points[player]:.1f} victory points a game"
        )
        yield "   Cost  Destroyed  VP held  Survived"
        for unit in summary.units:
            figures = f"{unit.cost:7g}{unit.destroyed:11.0f}{unit.held:9.1f}{unit.survived:10.0%}"
            yield f"{figures}  {unit.name}"
    if summaries[0].not_applied:
        yield from ("", f"Not applied: {', '.join(summaries[0].not_applied)}")
