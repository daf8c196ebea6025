"""What this edition asks of a table, beyond the engine's own vocabulary."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field
from rules_engine.battle.queries import Move, PlaceObjectives, Reaches, SetUp, models_in, names
from rules_engine.battle.queries.asking import Units
from rules_engine.battle.table import Query

Moment = Literal["this attack began", "the Assault phase began"]


@dataclass(frozen=True)
class PlaceAroundCentre(PlaceObjectives):
    """Objective 1 goes on the table's centre; the players' own are numbered from 2."""

    off_centre: float = 0
    """The nearest that theirs may be to it."""

    def instruction(self, game: Game) -> str:
        order = " and then ".join(map(game.player_name, self.players))
        return (
            f"Objective 1 goes at the centre. {order} place objectives 2 and 3, at least "
            f'{self.off_centre:g}" from it and {self.apart:g}" from the edges and each other.'
        )


@dataclass(frozen=True)
class Deploy(SetUp):
    """A `SetUp` that the log describes, so that players have nothing to confirm."""

    outside_enemy_zone: bool = False

    def instruction(self, game: Game) -> str:
        return ""


@dataclass(frozen=True)
class March(Move):
    """A `Move` that is shorter by some inches if it enters difficult terrain."""

    slowed: float = 0


@dataclass(frozen=True)
class Gap(Query):
    """The whole inches, rounded up, that a unit has to move to touch another; None past `most`."""

    unit: str
    target: str
    most: int

    def field(self, game: Game, key: str) -> Field:
        bands = [(str(inches), f'{inches}"') for inches in range(1, self.most + 1)]
        label = f"Gap to {game.name(self.target)}, rounded up"
        return Field(key, label, "choice", "6", (*bands, ("", f'Over {self.most}"')))

    def result(self, answer: Any) -> int | None:
        return int(answer) if answer else None


@dataclass(frozen=True)
class Contact(Reaches):
    """A `Reaches` whose outcome follows from a `Gap`. It is asked if models have moved since."""

    expected: bool = True
    sure: bool = True

    def instruction(self, game: Game) -> str:
        return "" if self.sure else super().instruction(game)

    def field(self, game: Game, key: str) -> Field | None:  # type: ignore[override]
        label = f"It reaches {names(game, self.targets)}"
        return None if self.sure else Field(key, label, "yes", self.expected)

    def result(self, answer: Any) -> bool:
        return self.expected if answer is None else bool(answer)


@dataclass(frozen=True)
class AtOwnEdge(Query):
    unit: str

    def field(self, game: Game, key: str) -> Field:
        return Field(key, f"{game.name(self.unit)} reaches its table edge", "yes", False)


@dataclass(frozen=True)
class SeesAny(Query):
    unit: str
    others: tuple[str, ...]

    def field(self, game: Game, key: str) -> Field:
        label = f"{game.name(self.unit)} can see {names(game, self.others, 'or')}"
        return Field(key, label, "yes", True)


@dataclass(frozen=True)
class OutOfCoherency(Units):
    """Which candidates are not one connected group, each with its own inches between models."""

    candidates: tuple[str, ...]
    inches: tuple[float, ...]

    def field(self, game: Game, key: str) -> Field | None:
        return self.several(game, key, "Out of coherency", self.candidates)


@dataclass(frozen=True)
class ModelsAtObjective(Query):
    objective: int
    inches: float
    unit: str

    def field(self, game: Game, key: str) -> Field | None:
        most = models_in(game, self.unit)
        label = (
            f'{game.name(self.unit)}: models within {self.inches:g}" of objective {self.objective}'
        )
        return Field(key, label, "number", most, least=1, most=most) if most > 1 else None

    def result(self, answer: Any) -> int:
        return 1 if answer is None else int(answer)


@dataclass(frozen=True)
class WasAtObjective(Query):
    """Which of the objectives a unit was within some inches of at an earlier moment; else 0."""

    unit: str
    inches: float
    objectives: tuple[int, ...]
    moment: Moment
    likely: int = 0

    def field(self, game: Game, key: str) -> Field:
        label = f'When {self.moment}, {game.name(self.unit)} was within {self.inches:g}" of'
        choices = (("0", "No objective"), *((str(n), f"Objective {n}") for n in self.objectives))
        return Field(key, label, "choice", str(self.likely), choices)

    def result(self, answer: Any) -> int:
        return int(answer)
