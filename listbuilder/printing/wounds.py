"""Boxes to tick off a unit's wounds."""

import re
from collections import Counter
from dataclasses import dataclass

from django.utils.safestring import SafeString

from rules_engine.roster.units import ModelGroup, Unit

_COLUMNS = ("W", "Wounds", "HP", "Hull Points", "Structure Points")
_NUMBER = re.compile(r"\d{1,3}")
_RUN = 5
_GAP = "&ensp;"  # A plain space between empty elements would collapse.
_MOST_BOXES = 300


@dataclass(frozen=True)
class Track:
    name: str
    models: int
    wounds: int

    @property
    def boxes(self) -> SafeString:
        """A run for each model; single wounds and long tracks are counted off in fives."""
        if self.models * self.wounds > _MOST_BOXES:
            return SafeString(f"____ of {self.models * self.wounds}")
        tracks = [self.models] if self.wounds == 1 else [self.wounds] * self.models
        runs = (
            _GAP.join("<i></i>" * min(_RUN, left) for left in range(boxes, 0, -_RUN))
            for boxes in tracks
        )
        return SafeString((" / " if self.wounds > _RUN else _GAP).join(runs) + _GAP)


def tracks(unit: Unit) -> tuple[Track, ...]:
    """One for each kind of model. A model with no such column has a single box."""
    kinds: Counter[tuple[str, int]] = Counter()
    for group in unit.models:
        alone = len(group.profiles) == 1
        kinds[group.profiles[0].name if alone else group.name, _wounds(group)] += group.count
    named = len(kinds) > 1
    return tuple(
        Track(name if named else "", models, wounds) for (name, wounds), models in kinds.items()
    )


def _wounds(group: ModelGroup) -> int:
    printed = (profile.get(*_COLUMNS) or "" for profile in group.profiles)
    return max([1, *(int(number) for text in printed for number in _NUMBER.findall(text))])
