"""The reference material that 9th and 11th edition share."""

from rules_engine.rulesets.reference import Chart, Ploy, scores
from rules_engine.rulesets.strikes.sequence import to_wound
from rules_engine.rulesets.turns.edition import Stratagem

_STRENGTHS = (*range(1, 11), 12, 14, 16, 20)


def wound_chart() -> Chart:
    note = "2+ at double the Toughness or more, and 6+ at half or less."
    return scores("To wound", ("S", _STRENGTHS), ("Toughness", range(2, 15)), to_wound, note)


def ploy(stratagem: Stratagem, when: str, *phases: str) -> Ploy:
    """`when` names the unit that the stratagem's effect speaks of."""
    return Ploy(stratagem.name, f"{stratagem.cost} CP", stratagem.effect, when, phases)
