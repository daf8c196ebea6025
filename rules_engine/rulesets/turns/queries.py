"""What these editions ask of a table, beyond the general queries."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field
from rules_engine.battle.queries import Cover, Distance, Gait, SetUp, models_in, named, names
from rules_engine.battle.queries.asking import Units
from rules_engine.battle.table import Query
from rules_engine.combat.dice import Dice

CHARGE_DICE = Dice(2, 6)
_ON_FOOT = Gait()


@dataclass(frozen=True)
class Sheltered(Cover):
    likely: bool = False

    def field(self, game: Game, key: str) -> Field:
        return replace(super().field(game, key), default=self.likely)


@dataclass(frozen=True)
class Gap(Distance):
    """The distance that a charge has to cover, shown with its odds."""

    short: int = 0
    """How much less than the distance the roll may be."""

    def field(self, game: Game, key: str) -> Field | None:
        field = super().field(game, key)
        if field is None:
            return None
        *bands, beyond = field.choices
        labelled = [(value, f"{label}: {self._odds(float(value))}") for value, label in bands]
        return replace(field, choices=(*labelled, beyond))

    def _odds(self, inches: float) -> str:
        chance = sum(
            p for total, p in CHARGE_DICE.chances().items() if total >= inches - self.short
        )
        return f"{chance:.0%}"


@dataclass(frozen=True)
class Sight(Query):
    """Empty if a unit sees its target; `spotted` if only a friend does; else `unseen`."""

    unit: str
    target: str
    hidden_beyond: tuple[float, ...] = ()
    """If the target can hide: how far it is seen in dense terrain, and from behind some."""

    def field(self, game: Game, key: str) -> Field:
        choices = (("", "Visible"), ("spotted", "Seen only by a friend"), ("unseen", "Unseen"))
        note = ""
        if self.hidden_beyond:
            far, near = self.hidden_beyond
            note = f'In dense terrain it is hidden beyond {far:g}", or {near:g}" if partly blocked.'
        return Field(key, "Sight", "choice", "", choices, help=note)


@dataclass(frozen=True)
class ModelsInRange(Query):
    """How many of a unit's models have the target within some inches."""

    unit: str
    target: str
    inches: float

    def field(self, game: Game, key: str) -> Field | None:
        models = models_in(game, self.unit)
        label = "Models that can shoot at it"
        return Field(key, label, "number", models, least=1, most=models) if models > 1 else None

    def result(self, answer: Any) -> int:
        return 1 if answer is None else int(answer)


@dataclass(frozen=True)
class ModelsFighting(Query):
    """How many of a unit's models can attack an enemy: those within some inches of it."""

    unit: str
    target: str
    inches: float
    most: int
    second_rank: float = 0
    """If set, also those this near a unit-mate who is this near the enemy."""

    def field(self, game: Game, key: str) -> Field | None:
        label = f"Models that attack {game.name(self.target)}"
        return Field(key, label, "number", self.most, most=self.most) if self.most > 1 else None

    def result(self, answer: Any) -> int:
        return self.most if answer is None else int(answer)


@dataclass(frozen=True)
class Above(Query):
    """Whether a unit stands some inches or more above a target that has a model on the ground."""

    unit: str
    target: str
    inches: float

    def field(self, game: Game, key: str) -> Field:
        note = f'From {self.inches:g}" or more above the target.'
        return Field(key, "Plunging Fire", "yes", False, help=note)


@dataclass(frozen=True)
class MovedAtMost(Query):
    """Whether none of a unit's models has moved farther than some inches this turn."""

    unit: str
    inches: float

    def field(self, game: Game, key: str) -> Field:
        return Field(key, f'No model moved over {self.inches:g}"', "yes", False)


@dataclass(frozen=True)
class Terrain(Query):
    """Whether a unit is in terrain with a trait, or such terrain lies between it and another."""

    trait: str
    unit: str
    toward: str = ""

    def field(self, game: Game, key: str) -> Field:
        trait = self.trait.capitalize()
        label = f"{trait} is in the way" if self.toward else f"{game.name(self.unit)} is in {trait}"
        return Field(key, label, "yes", False)


@dataclass(frozen=True)
class Screened(Query):
    """Whether the target is near one of its guards, and not the nearest of the enemies in sight."""

    unit: str
    target: str
    inches: float
    guards: tuple[str, ...]

    def field(self, game: Game, key: str) -> Field:
        note = f'It is within {self.inches:g}" of a large enough friend, and is not the nearest.'
        return Field(key, "Look Out, Sir protects it", "yes", False, help=note)


@dataclass(frozen=True)
class IsNearest(Query):
    """Whether the target is the nearest enemy that a unit can see, and within some inches."""

    unit: str
    target: str
    inches: float

    def field(self, game: Game, key: str) -> Field:
        label = f'{game.name(self.target)} is the nearest enemy in sight, within {self.inches:g}"'
        return Field(key, label, "yes", True)


@dataclass(frozen=True)
class AllWithin(Query):
    """Whether every model of a unit is within some inches of another unit."""

    unit: str
    other: str
    inches: float

    def field(self, game: Game, key: str) -> Field:
        label = f'Every model is within {self.inches:g}" of {game.name(self.other)}'
        return Field(key, label, "yes", True)


@dataclass(frozen=True)
class AnyNear(Units):
    """Which of the candidates are within some inches of an enemy."""

    candidates: tuple[str, ...]
    inches: float

    def field(self, game: Game, key: str) -> Field | None:
        return self.several(game, key, f'Within {self.inches:g}" of an enemy', self.candidates)


@dataclass(frozen=True)
class CloseIn(Units):
    """Its owner may move a unit up to some inches. Gives the candidates that it then engages."""

    unit: str
    inches: float
    reach: float
    """The engagement range."""
    candidates: tuple[str, ...]
    likely: tuple[str, ...] = ()
    within: float | None = None
    """If set, it may only go for those that were this near, and for any that it chooses; else it
    moves toward the nearest."""
    gait: Gait = _ON_FOOT

    def field(self, game: Game, key: str) -> Field | None:
        label = f'After moving up to {self.inches:g}", {game.name(self.unit)} is engaged with'
        note = f'Only units that were within {self.within:g}".' if self.within else ""
        likely = tuple(unit for unit in self.likely if unit in self.candidates)
        choices = named(game, self.candidates)
        return Field(key, label, "several", likely, choices, help=note) if choices else None


@dataclass(frozen=True)
class Place(SetUp):
    """A set-up that keeps its distance from the enemy, and perhaps from the enemy's zone."""

    from_enemy_zone: float | None = None

    def instruction(self, game: Game) -> str:
        if not self.units:
            return ""
        if self.transport:
            where = f'wholly within {self.inches:g}" of {game.name(self.transport)}'
        elif "anywhere" in self.areas:
            where = "anywhere"
        else:
            edge = "any edge" if "enemy edge" in self.areas else "an edge other than the enemy's"
            where = f'wholly within {self.inches:g}" of {edge}'
        zone = " and their zone" if self.from_enemy_zone else ""
        zone += " and outside their zone" * (self.from_enemy_zone == 0)
        return f'Set up {names(game, self.units)} {where}, over {self.gap:g}" from enemies{zone}.'


@dataclass(frozen=True)
class Stragglers(Query):
    """Pairs of a unit and how many of its models must go for the rest to be in coherency.

    Players keep to coherency themselves, so they are not asked.
    """

    units: tuple[str, ...]
    inches: float
    span: float | None = None
    """The farthest that any two models may be apart."""
    two_neighbours_from: int | None = None
    """The size from which each model needs two neighbours."""

    def field(self, game: Game, key: str) -> None:
        return None

    def result(self, answer: Any) -> tuple[tuple[str, int], ...]:
        return tuple(answer or ())


@dataclass(frozen=True)
class LayOutObjectives(Query):
    """Put down numbered objectives: one in each player's zone, in order, and the rest between."""

    count: int

    def instruction(self, game: Game) -> str:
        homes = " and ".join(f"{p + 1} in the zone of {game.player_name(p)}" for p in game.players)
        return f"Number the {self.count} objectives of your map, with {homes}."

    def field(self, game: Game, key: str) -> None:
        return None


@dataclass(frozen=True)
class Presence(Query):
    """The players who have one of the candidates within some inches of an objective."""

    objective: int
    inches: float
    candidates: tuple[str, ...]
    likely: tuple[int, ...] = ()

    def field(self, game: Game, key: str) -> Field | None:
        able = sorted({game.owner(unit) for unit in self.candidates})
        choices = [("", "Nobody"), *((str(player), game.player_name(player)) for player in able)]
        choices += [("01", "Both")] if len(able) > 1 else []
        likely = "".join(str(player) for player in self.likely if player in able)
        label = f"Objective {self.objective}"
        if self.objective <= len(game.players):
            label += f" (home of {game.player_name(self.objective - 1)})"
        return Field(key, label, "choice", likely, tuple(choices)) if able else None

    def result(self, answer: Any) -> tuple[int, ...]:
        return tuple(map(int, answer or ""))


@dataclass(frozen=True)
class ModelsAtObjective(Query):
    """How many of one piece's own models are within some inches of an objective."""

    objective: int
    inches: float
    piece: str

    def field(self, game: Game, key: str) -> Field:
        models = game.alive(self.piece)
        label = f"{game.name(self.piece)} ({game.player_name(game.owner(self.piece))})"
        return Field(key, label, "number", models, most=models)
