"""Units as they stand: a piece with the characters attached to it, and whom it is engaged with."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules_engine.battle.game import Game
from rules_engine.battle.run import Run
from rules_engine.battle.state import ABOARD, CONDITIONS, ENGAGED, JOINED, PLACE
from rules_engine.combat.sides import Models, Side
from rules_engine.rulesets.strikes import tracks
from rules_engine.rulesets.strikes.attack import LARGE
from rules_engine.rulesets.turns import state
from rules_engine.rulesets.turns.datasheets import Gun, datasheet, number_in


def family(game: Game, piece: str) -> tuple[str, ...]:
    """The pieces that took the field as one unit with this one, the bodyguard first."""
    readings = game.setup.readings
    if "families" not in readings:
        pieces = game.setup.pieces.values()
        led = {p.id: (p.id, *(c.id for c in pieces if c.attached_to == p.id)) for p in pieces}
        readings["families"] = {p.id: led[p.attached_to or p.id] for p in pieces}
    found: tuple[str, ...] = readings["families"][piece]
    return found


def head(game: Game, piece: str) -> str:
    """The piece that now stands for this one's unit."""
    bodyguard = family(game, piece)[0]
    return game.get(state.HEAD, bodyguard) or bodyguard


def members(game: Game, unit: str) -> list[str]:
    return [piece for piece in family(game, unit) if game.alive(piece)]


def units(game: Game, player: int | None = None, place: str | None = "table") -> list[str]:
    return [unit for unit in game.units(player, place) if not game.get(JOINED, unit)]


def enemies(game: Game, unit: str) -> tuple[str, ...]:
    return tuple(units(game, game.after(game.owner(unit))))


def stands(game: Game, unit: str) -> bool:
    """Whether it is still a unit on the table. An override can change that at any prompt."""
    return bool(game.alive(unit)) and game.get(PLACE, unit) == "table" and head(game, unit) == unit


def size(game: Game, unit: str) -> int:
    return sum(map(game.alive, family(game, unit)))


def starting_size(game: Game, unit: str) -> int:
    return sum(game.piece(piece).side.count for piece in family(game, unit))


def keywords(game: Game, unit: str) -> frozenset[str]:
    return frozenset().union(*(datasheet(game, piece).keywords for piece in members(game, unit)))


def is_large(game: Game, unit: str) -> bool:
    return bool(keywords(game, unit) & LARGE)


def groups(game: Game, unit: str) -> Iterator[tuple[str, int, Models, list[int]]]:
    """Each group with living models: its piece, its place there, and the wounds that they have."""
    for piece in members(game, unit):
        wounds, start = game.wounds(piece), 0
        for index, models in enumerate(game.piece(piece).side.models):
            if left := [w for w in wounds[start : start + models.count] if w]:
                yield piece, index, models, left
            start += models.count


def guns(game: Game, unit: str) -> dict[str, tuple[Gun, ...]]:
    """By the ids that `Game.side` gives its groups."""
    return {f"{p}/{index}": datasheet(game, p).guns[index] for p, index, _, _ in groups(game, unit)}


def ability(game: Game, unit: str, pattern: str) -> int | None:
    """None unless every model has it; else the lowest number that its name ends in, or 0."""
    levels = []
    for piece, index, _, _ in groups(game, unit):
        named = [n for n in datasheet(game, piece).abilities[index] if re.fullmatch(pattern, n)]
        if not named:
            return None
        levels.append(max(map(number_in, named)))
    return min(levels, default=None)


def has_ability(game: Game, unit: str, pattern: str) -> bool:
    return ability(game, unit, pattern) is not None


def speed(game: Game, unit: str) -> int:
    """Its slowest model's Move, as damage leaves it."""
    stats = (tracks.stats_at(models, min(left)) for _, _, models, left in groups(game, unit))
    return min((number_in(each.get("M", "")) for each in stats), default=0)


def side(game: Game, unit: str) -> Side:
    """For a plan. Explosions are left out, since they wait until the attack is over."""
    whole, kept = game.side(unit), []
    for models in whole.models:
        piece, _, index = models.id.rpartition("/")
        if explosion := datasheet(game, piece).explosions[int(index)]:
            rules = tuple(rule for rule in models.rules if rule.name != explosion.name)
            models = replace(models, rules=rules)
        kept.append(models)
    return replace(whole, models=tuple(kept))


def split(whole: Side, number: int) -> tuple[Side, Side]:
    """So many of its models, leaders and specialists before the rank and file; and the rest."""
    taken: list[Models] = []
    rest: list[Models] = []
    for models in reversed(whole.models):
        count = min(number, models.count)
        number -= count
        if count:
            taken.insert(0, replace(models, count=count, hurt=models.hurt[:count]))
        if count < models.count:
            rest.insert(0, replace(models, count=models.count - count, hurt=models.hurt[count:]))
    return replace(whole, models=tuple(taken)), replace(whole, models=tuple(rest))


def put(run: Run, unit: str, place: str, transport: str = "") -> None:
    for piece in family(run, unit):
        run.set(PLACE, place, piece)
        run.set(ABOARD, transport, piece)
    if place == "table":
        for each in (unit, *run.passengers(unit)):
            run.set(state.FIELDED, True, each)
    else:
        engage(run, unit, ())
        run.table.models_removed(run, unit)


def engaged(game: Game, unit: str) -> tuple[str, ...]:
    return game.get(ENGAGED, unit)


def engage(run: Run, unit: str, foes: Iterable[str]) -> None:
    """Make these the enemies that a unit is engaged with, and no others."""
    now = tuple(dict.fromkeys(f for f in foes if stands(run, f) and stands(run, unit)))
    for foe in dict.fromkeys((*engaged(run, unit), *now)):
        others = tuple(other for other in engaged(run, foe) if other != unit)
        run.set(ENGAGED, (*others, unit) if foe in now else others, foe)
    run.set(ENGAGED, now, unit)


def regroup(run: Run) -> None:
    """Give every attached unit a living head, and take the dead and the absent out of fights."""
    for bodyguard in run.setup.pieces:
        if len(pieces := family(run, bodyguard)) > 1 and pieces[0] == bodyguard:
            _regroup(run, pieces)
    for unit in run.setup.pieces:
        if foes := engaged(run, unit):
            now = dict.fromkeys(head(run, foe) for foe in foes)
            run.set(ENGAGED, tuple(f for f in now if stands(run, f) and stands(run, unit)), unit)


def _regroup(run: Run, pieces: tuple[str, ...]) -> None:
    old = head(run, pieces[0])
    new = next(iter(members(run, old)), old)
    if new != old:
        for key in state.OF_A_UNIT:
            run.set(key, run.get(key, old), new)
            run.set(key, key.default, old)
        run.set(state.HEAD, "" if new == pieces[0] else new, pieces[0])
    for piece in pieces:
        run.set(JOINED, "" if piece == new else new, piece)
        apart = run.get(PLACE, piece) != run.get(PLACE, old)
        run.set(PLACE, run.get(PLACE, old), piece)
        if apart and run.alive(piece):
            run.log(f"{run.name(piece)} keeps with {run.name(old)}.", unit=piece)
        run.set(ABOARD, run.get(ABOARD, old), piece)
        if piece != new and (own := run.get(CONDITIONS, piece)):
            run.set(CONDITIONS, tuple(dict.fromkeys((*run.get(CONDITIONS, new), *own))), new)
            run.set(CONDITIONS, (), piece)
