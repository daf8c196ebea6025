"""A prompt as a form of taps."""

import hashlib
from dataclasses import dataclass, replace

from listbuilder.battles.position import Position
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt, outcomes, takes_outcome
from rules_engine.battle.run import BY_HAND
from rules_engine.combat.roller import Request
from rules_engine.combat.rolls import Faces

MOST_CHIPS = 12
"""A number with more possible values than this gets a stepper."""
MOST_OUTCOME_BUTTONS = 42
MOST_UNITS_UNFOLDED = 20
"""Lists of units that come to more than this between them open one at a time."""
_LONG_LABEL = 30


def name_of(field: Field) -> str:
    return f"field-{field.key}"


@dataclass(frozen=True)
class Control:
    field: Field
    name: str
    widget: str
    """`switch`, `stepper`, `radio` or `checkbox`."""
    chips: list[tuple[str, str, bool]]
    """Each value, its label, and whether it starts picked."""
    is_shut: bool = False
    """Whether it shows only what is picked until it is tapped."""

    @property
    def is_long(self) -> bool:
        return not self.is_shut and any(len(label) > _LONG_LABEL for _, label, _ in self.chips)

    @property
    def picked(self) -> str:
        return ", ".join(label for _, label, is_picked in self.chips if is_picked)


def control(field: Field) -> Control:
    if field.kind == "number" and field.most - field.least < MOST_CHIPS:
        numbers = range(field.least, field.most + 1)
        chips = [(str(n), str(n), n == field.default) for n in numbers]
        return Control(field, name_of(field), "radio", chips)
    picked = field.default if field.kind == "several" else (field.default,)
    widgets = {"yes": "switch", "number": "stepper", "choice": "radio", "several": "checkbox"}
    chips = [(str(value), label, value in picked) for value, label in field.choices]
    return Control(field, name_of(field), widgets[field.kind], chips)


@dataclass(frozen=True)
class DiceEntry:
    """Real dice: their faces can always be entered, and their outcome where that is quicker."""

    request: Request

    @property
    def count(self) -> int:
        return self.request.throws * self.request.roll.dice

    @property
    def need(self) -> str:
        """Nothing, where it would only name the dice again."""
        roll = self.request.roll
        return "" if roll.need in (f"D{roll.sides}", f"{roll.dice}D{roll.sides}") else roll.need

    @property
    def faces(self) -> range:
        return range(1, self.request.roll.sides + 1)

    @property
    def passes(self) -> range:
        """How many can pass, if that is all there is to say and a button for each will fit."""
        throws = self.request.throws
        fits = self.count > 1 and throws < MOST_OUTCOME_BUTTONS and takes_outcome(self.request)
        return range(throws + 1 if fits else 0)

    @property
    def counts(self) -> list[Control]:
        """How many of each kind but the first, which is the rest."""
        kinds, throws = outcomes(self.request), self.request.throws
        if self.passes or self.request.roll.dice > 1 or throws <= len(kinds) or len(kinds) < 2:
            return []
        fields = (
            Field(str(index), self._kind(kind), "number", 0, most=throws)
            for index, kind in enumerate(kinds)
        )
        return [control(field) for field in fields][1:]

    @property
    def rest(self) -> str:
        return self._faces(outcomes(self.request)[0])

    def _kind(self, kind: list[Faces]) -> str:
        note = self.request.roll.results[kind[0]].note
        return f"How many show {self._faces(kind)}{f' ({note})' if note else ''}?"

    def _faces(self, kind: list[Faces]) -> str:
        *others, last = (str(faces[0]) for faces in kind)
        return f"{', '.join(others)} or {last}" if others else last


@dataclass(frozen=True)
class Question:
    prompt: Prompt
    identity: str
    """The same for as long as the same thing is asked, so that a half-filled form can be kept."""
    controls: list[Control]
    folded: list[Control]
    """Those marked `details={"rare": True}`, which wait behind one more tap."""
    dice: DiceEntry | None

    @property
    def orders(self) -> list[Field]:
        """The fields that are answered on the map."""
        return [each for each in self.prompt.fields if "order" in each.details]

    @property
    def is_on_the_map(self) -> bool:
        return bool(self.orders) or any("features" in each.details for each in self.prompt.fields)

    @property
    def has_odds(self) -> bool:
        return self.prompt.preview is not None


def _with_owners(game: Game, field: Field) -> Field:
    """A choice among the units of both armies says whose each is, since their names may match."""
    owners = {value: game.owner(value) for value, _ in field.choices if value in game.setup.pieces}
    if len(set(owners.values())) < 2:
        return field
    names = {unit: game.player_name(player) for unit, player in owners.items()}
    choices = tuple(
        (
            value,
            f"{label} ({names[value]})" if value in names and names[value] not in label else label,
        )
        for value, label in field.choices
    )
    return replace(field, choices=choices)


def _shut_long_lists(game: Game, controls: list[Control]) -> list[Control]:
    """Five objectives, each with a list of every unit, would run to many screens."""
    lists = [c for c in controls if any(value in game.setup.pieces for value, _, _ in c.chips)]
    if len(lists) < 2 or sum(len(each.chips) for each in lists) <= MOST_UNITS_UNFOLDED:
        return controls
    return [replace(each, is_shut=True) if each in lists else each for each in controls]


def question(position: Position, prompt: Prompt) -> Question:
    pending = position.snapshot.pending
    assert pending is not None
    answered = sum(key != BY_HAND for key, _ in pending.records)
    asked = (position.moment, pending.call, answered, prompt.key, prompt.title, prompt.text)
    identity = hashlib.sha256(repr((asked, prompt.fields)).encode()).hexdigest()[:16]
    fields = (_with_owners(position.game, field) for field in prompt.fields)
    controls = [control(field) for field in fields if field.kind != "custom"]
    folded = [each for each in controls if each.field.details.get("rare")]
    usual = _shut_long_lists(position.game, [each for each in controls if each not in folded])
    return Question(
        prompt, identity, usual, folded, DiceEntry(prompt.dice) if prompt.dice else None
    )
