"""The players and their units as they stand."""

from dataclasses import dataclass

from listbuilder.battles.models import Battle
from listbuilder.battles.services import clock
from rules_engine.battle import state as keys
from rules_engine.battle.game import Game

PLACES = {"table": "On the table", "reserve": "In reserve", "gone": "Out of the game"}


@dataclass(frozen=True)
class UnitRow:
    id: str
    name: str
    strength: str
    left: int
    full: int
    states: tuple[str, ...]
    notes: tuple[str, ...]


def takes_part(game: Game, unit: str) -> bool:
    """A setup can hold pieces that join the battle only if a rule brings them in."""
    return unit in game.setup.pieces and game.get(keys.PLACE, unit) != "absent"


def unit_row(game: Game, unit: str, *, notes: bool = True) -> UnitRow:
    """Without `notes` no rule is consulted, as for a position that is long past."""
    wounds, full, alive = game.wounds(unit), game.full_wounds(unit), game.alive(unit)
    if not alive:
        return UnitRow(unit, game.name(unit), "Destroyed", 0, sum(full), (), ())
    parts = [f"{alive}/{len(full)} models"] if len(full) > 1 else []
    parts += [f"{sum(wounds)}/{sum(full)} wounds"] if sum(full) > len(full) else []
    states = game.get(keys.CONDITIONS, unit)
    said = [*(game.rules.unit_notes(game, unit) if notes else ())]
    told = " ".join(said).casefold()
    said = [note for note, word in _whereabouts(game, unit) if word.casefold() not in told] + said
    said = [note for note in said if note not in states]
    return UnitRow(
        unit,
        game.name(unit),
        " · ".join(parts) or "1 model",
        sum(wounds),
        sum(full),
        states,
        tuple(said),
    )


def _whereabouts(game: Game, unit: str) -> list[tuple[str, str]]:
    """Each note, with the word by which to tell that the ruleset has said it already."""
    place, found = game.get(keys.PLACE, unit), []
    if transport := game.get(keys.ABOARD, unit):
        found.append((f"Aboard {game.name(transport)}", game.name(transport)))
    elif place != "table":
        found.append((PLACES.get(place, place.capitalize()), place))
    if joined := game.get(keys.JOINED, unit):
        found.append((f"With {game.name(joined)}", game.name(joined)))
    if enemies := [game.name(enemy) for enemy in game.get(keys.ENGAGED, unit)]:
        found.append((f"Fighting {', '.join(enemies)}", enemies[0]))
    return found


@dataclass(frozen=True)
class Force:
    player: int
    name: str
    army: str
    victory_points: int
    resource: int
    has_won: bool
    units: list[UnitRow]
    notes: list[str]


def forces(game: Game, *, notes: bool = True) -> list[Force]:
    return [
        Force(
            player,
            army.player_name,
            army.name,
            game.victory_points(player),
            game.get(keys.RESOURCE, player),
            player in game.get(keys.WINNERS),
            sorted(
                (
                    unit_row(game, piece.id, notes=notes)
                    for piece in army.pieces
                    if takes_part(game, piece.id)
                ),
                key=lambda row: not row.left,
            ),
            game.rules.player_notes(game, player) if notes else [],
        )
        for player, army in enumerate(game.setup.armies)
    ]


@dataclass(frozen=True)
class Clock:
    seconds_left: int
    running: bool


def clock_of(battle: Battle, player: int) -> Clock | None:
    if not battle.clock_minutes:
        return None
    left = round(battle.clock_minutes * 60 - clock.spent(battle, player))
    return Clock(left, battle.clock_since is not None and battle.clock_player == player)
