"""Models that are bought together and fight apart become pieces of their own."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rules_engine.battle.setup import Army, Piece
from rules_engine.combat.sides import Models, Side
from rules_engine.rulesets.heresy3.battle.troops import rule_of
from rules_engine.rulesets.heresy3.combat.reading import read_groups
from rules_engine.rulesets.heresy3.combat.vocabulary import key_of

_LONERS = frozenset(map(key_of, ("Independent Sentries", "Medicae Support")))


def fielded(army: Army) -> Army:
    return replace(army, pieces=tuple(part for piece in army.pieces for part in _parts(piece)))


def _parts(piece: Piece) -> Iterator[Piece]:
    side = piece.side
    if side.count == 1 or not all(_fights_alone(models, side) for models in side.models):
        yield piece
        return
    singles = [replace(models, count=1) for models in side.models for _ in range(models.count)]
    for number, model in enumerate(singles, 1):
        name, points = f"{side.name} ({number})", side.points / len(singles)
        alone = replace(side, name=name, models=(model,), points=points)
        yield replace(piece, id=piece.id if number == 1 else f"{piece.id}-{number}", side=alone)


def _fights_alone(models: Models, side: Side) -> bool:
    """A vehicle is always a unit of one."""
    group = read_groups(models, side)[0]
    loner = any(rule_of(ability.name)[0] in _LONERS for ability in models.rules)
    return loner or (group.vehicle and "ordinatus" not in group.types)
