"""The playtest's reference: its turn, its charts, and the roster's plan ahead of all stratagems."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.rulesets import reference as words
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.playtest6.army import plan
from rules_engine.rulesets.playtest6.battle.turn import PHASES
from rules_engine.rulesets.playtest6.combat import charts
from rules_engine.rulesets.playtest6.combat.unit_types import UNIT_TYPES
from rules_engine.rulesets.playtest6.setup import setup_of
from rules_engine.rulesets.playtest6.stratagems import buying
from rules_engine.rulesets.playtest6.stratagems.catalogue import STRATAGEMS, Stratagem
from rules_engine.rulesets.reference import Chart, Deck, Phase, Ploy, Reference, scores

_TEN = range(1, 11)
_TURN = (
    Phase(
        "Movement",
        "Each unit takes one Move action. To assault, Engage at its Move, or Charge at twice its "
        "Move and give up shooting; both add 1 Attack. A broken unit that starts within 12″ of "
        "an unlocked enemy is destroyed, unless it is locked itself.",
        f"{words.MOVING}|moves?|deep strike",
    ),
    Phase(
        "Assault",
        "Fight each combat in Initiative order. The loser checks morale, at −1 Ld for each wound "
        "that it lost by.",
        f"{words.FIGHTING}|{words.CHARGING}|assaults?",
        "melee",
    ),
    Phase(
        "Shooting",
        "Roll to hit against Evasion, then to wound, then save. A unit checks morale when one "
        "enemy unit's fire removes a quarter of its models.",
        words.SHOOTING,
        "ranged",
    ),
    Phase(
        "Consolidation",
        "For each unit, in order: Draw Back, join, leave, embark, regroup, recover from being "
        "shaken or stunned, Patch Up.",
        "regroups?|draws? back|patch up",
    ),
)


def reference(report: Report) -> Reference:
    every = tuple(map(_ploy, STRATAGEMS.values()))
    note = "Bought before the game with the Strategy Points of the Tactical Gambit."
    decks = (*_planned(report), Deck("Stratagems", every, note))
    return Reference(words.turn(PHASES, *_TURN), (*_rolls(), *_tables()), decks)


def _ploy(stratagem: Stratagem) -> Ploy:
    detail = "Can be bought again." if stratagem.repeatable else "One buyer in the whole game."
    if stratagem.per:
        step = "48″ of long edge" if stratagem.per == "48 inches" else "1,000 points"
        detail = f"{stratagem.count} for each full {step}. {detail}"
    elif stratagem.count > 1:
        detail = f"{stratagem.count} for each purchase. {detail}"
    return Ploy(stratagem.name, f"{stratagem.cost} SP", stratagem.summary, detail=detail)


def _planned(report: Report) -> Iterator[Deck]:
    setup = setup_of(report.roster)
    for budget, basket in setup.plan.items():
        if lines := buying.lines(basket, plan.terms_for(report, setup, budget)):
            ploys = (Ploy(e.name, f"{e.cost} SP", e.summary, detail=e.choices) for e in lines)
            yield Deck(f"Plan for {budget} SP", tuple(ploys))


def _rolls() -> Iterator[Chart]:
    yield scores(
        "To hit: shooting",
        ("BS", _TEN),
        ("Target's Evasion", range(7)),
        charts.to_shoot,
        "Evasion is 3: −1 if massive, −1 if stationary, +1 for a swarm, +1 for Jink on the move, "
        "and at most 3 within 12″. A flyer's is always 6. A is automatic.",
    )
    yield scores("To hit: close combat", ("WS", _TEN), ("Target's WS", _TEN), charts.to_strike)
    lost = ", ".join(f"{charts.wounds_by_strength(1 + by, 1)} at {by} above" for by in range(4, 8))
    note = f"Strength well above Toughness takes more Wounds: {lost}."
    yield scores("To wound", ("S", _TEN), ("Toughness", _TEN), charts.to_wound, note)


def _tables() -> Iterator[Chart]:
    yield Chart(
        "Vehicle damage",
        ("D6", "Result"),
        tuple((str(row), result) for row, result in enumerate(charts.RESULTS) if result),
        "−1 each for a glancing hit, an off-centre blast, and a closed tank not hit by AP 1. "
        "A super-heavy with Structure Points takes −3 in place of the tank's −1. A result on a "
        "breached row moves up one.",
    )
    by_move: dict[int, list[str]] = {}
    for kind in UNIT_TYPES.values():
        by_move.setdefault(kind.move, []).append(kind.name)
    rows = tuple((f"{move}″", ", ".join(by_move[move])) for move in sorted(by_move) if move)
    yield Chart("Movement", ("Move", "Unit types"), rows, "Fleet, which jetbikes have, adds 2″.")
