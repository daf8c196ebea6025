"""What one loadout does to the target, and one roll of it, ready for the page."""

import random
from dataclasses import dataclass, field, replace
from functools import cached_property

from listbuilder.odds import chart, measures
from listbuilder.odds.matchup import TARGET, Corner, Matchup
from listbuilder.odds.wording import mean, percent
from rules_engine.combat.funnel import Funnel
from rules_engine.combat.plan import Question
from rules_engine.combat.roller import RandomDice, Rolled, play
from rules_engine.combat.sides import Side
from rules_engine.combat.solver import WORK, Odds, solve
from rules_engine.errors import RollcallError, UnreadableInput

PAGE_WORK = WORK / 2
PAGE_TRIALS = 5_000
_WORTH_A_STEP = 0.005


@dataclass
class Result:
    corner: Corner
    target: Side
    odds: Odds
    by_wounds: bool = False
    rolled: Rolled | None = None
    columns: list[chart.Column] = field(default_factory=list)

    @property
    def measure(self) -> str:
        return "Wounds lost" if self.by_wounds else "Models slain"

    @cached_property
    def spread(self) -> dict[int, float]:
        if not self.by_wounds:
            return dict(enumerate(self.odds.slain))
        found: dict[int, float] = {}
        for lost, chance in self.odds.lost.items():
            found[round(lost)] = found.get(round(lost), 0) + chance
        return found

    @property
    def is_crowded(self) -> bool:
        return len(self.columns) > chart.ROOMY_COLUMNS

    @cached_property
    def headline(self) -> dict[str, str]:
        odds, points = self.odds, self.corner.side.points
        found = {
            self.measure: mean(odds.mean_lost if self.by_wounds else odds.mean_slain),
            measures.WIPED_OUT: percent(odds.marks.get(measures.WIPED_OUT, odds.slain[-1])),
        }
        if measures.has_wounds(self.target):
            found["Wounds lost"] = mean(odds.mean_lost)
        if points:
            found["Damage per 100 points"] = mean(100 * odds.mean_lost / points)
        if self.target.points:
            share = measures.share_destroyed(odds, self.target)
            found["Points destroyed"] = mean(share * self.target.points)
        return found

    @cached_property
    def further(self) -> dict[str, str]:
        """The chance of each other thing that can happen, likeliest first, then other means."""
        marks = sorted(self.odds.marks.items(), key=lambda mark: -mark[1])
        found = {name: percent(chance) for name, chance in marks}
        found |= {name: mean(value) for name, value in self.odds.figures.items()}
        return {name: text for name, text in found.items() if name not in self.headline}

    @property
    def funnels(self) -> list[tuple[Funnel, float]]:
        """Each with the most dice in any of its steps, to draw the others against."""
        return [
            (funnel, max(step.rolled for step in funnel.steps.values()))
            for funnel in self.odds.funnels
            if any(step.rolled >= _WORTH_A_STEP for step in funnel.steps.values())
        ]

    @property
    def outcome(self) -> int | None:
        """Where the roll falls on the chart."""
        if self.rolled is None:
            return None
        target, state = self.odds.plan.target, self.rolled.state
        return round(target.lost(state)) if self.by_wounds else target.slain(state)

    @property
    def roll_summary(self) -> dict[str, object]:
        assert self.rolled is not None
        target, state, outcome = self.odds.plan.target, self.rolled.state, self.outcome or 0
        further = {**target.figures(state), **self.rolled.asides}
        return {
            "slain": target.slain(state),
            "lost": mean(target.lost(state)) if measures.has_wounds(self.target) else "",
            "marks": [*target.marks(state), *(f"{k}: {mean(n)}" for k, n in further.items())],
            "worse": sum(chance for n, chance in self.spread.items() if n < outcome),
            "better": sum(chance for n, chance in self.spread.items() if n > outcome),
        }


@dataclass
class Answer:
    results: list[Result] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)
    fault: str = ""

    @property
    def comparison(self) -> list[tuple[str, list[str]]]:
        figures = [result.headline | result.further for result in self.results]
        names = dict.fromkeys(name for own in figures for name in own)
        return [(name, [own.get(name, "–") for own in figures]) for name in names]


def answer(matchup: Matchup, *, roll: bool = False) -> Answer:
    found = Answer()
    try:
        for corner in matchup.corners.values():
            if corner.mistakes:
                raise UnreadableInput(" ".join(corner.mistakes.values()))
            if not corner.side.count:
                raise UnreadableInput("There are no models to use there. Pick another unit.")
        found.results = [_result(matchup, corner, found) for corner in matchup.loadouts]
    except RollcallError as fault:
        found.fault = str(fault)
    for key in matchup.fields.answers:
        found.questions.setdefault(key, Question(key, key, ""))
    if found.results:
        _draw(found.results, roll)
    return found


def _result(matchup: Matchup, corner: Corner, found: Answer) -> Result:
    target, combat = matchup.corners[TARGET].side, matchup.combat
    situation = replace(matchup.fields.situation(), weapons=frozenset(corner.weapons) or None)
    # Planned without its answers first, so that a question stays on the page once it is answered.
    for answers in ({}, situation.answers) if situation.answers else ({},):
        plan = combat.plan(corner.side, target, replace(situation, answers=answers))
        found.questions |= {question.key: question for question in plan.questions}
    return Result(corner, target, solve(plan, work=PAGE_WORK, trials=PAGE_TRIALS))


def _draw(results: list[Result], roll: bool) -> None:
    by_wounds = any(measures.counts_wounds(result.odds) for result in results)
    for result in results:
        result.by_wounds = by_wounds
        result.rolled = play(result.odds.plan, RandomDice(random.Random())) if roll else None
    outcomes = [result.outcome for result in results if result.outcome is not None]
    shown = chart.span([result.spread for result in results], outcomes)
    for result in results:
        result.columns = chart.columns(result.spread, shown, result.outcome)
