"""The computer's answers to the playtest's own questions: bids, stratagems, and the like."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt
from rules_engine.battle.queries import AtObjective
from rules_engine.rulesets.playtest6.battle import keys, reserves, scoring, units
from rules_engine.rulesets.playtest6.stratagems.catalogue import STRATAGEMS

Wishes = Iterator[Answers]

_FIRST_TURN = 3
"""The stratagem points that it will give the enemy for the first turn."""
_WANTED = (
    "rich-supplies", "propaganda", "camouflage", "frontal-assault", "gravity-traps",
    "fire-at-will", "battle-address",
)  # fmt: skip
"""Those that work by themselves, the best first. What is left goes on training and re-rolls."""
_MOST_TRAINED = 4
_DECISIVE = ("Morale check", "Pinning check", "Escape", "Penetrate", "Psychic test")


def wishes(game: Game, prompt: Prompt, skilled: bool, generator: random.Random) -> Wishes:
    if prompt.key == "bid":
        return _bid(prompt.fields[0], generator.randint(1, _FIRST_TURN + 3 * (not skilled)))
    if prompt.key == "stratagems":
        return _stratagems(game, prompt, _WANTED if skilled else generator.sample(_WANTED, 3))
    choose = _BY_SKILL.get(prompt.key) if skilled else None
    return _fate(prompt.fields[0]) if prompt.key == "fate" else (choose or _nothing)(game, prompt)


def _nothing(game: Game, prompt: Prompt) -> Wishes:
    return iter(())


def _bid(field: Field, most: int) -> Wishes:
    bids = [int(value) for value, _ in field.choices if value != "bail"]
    if bids and min(bids) <= most:
        yield {field.key: str(min(bids))}


def _stratagems(game: Game, prompt: Prompt, wanted: tuple[str, ...] | list[str]) -> Wishes:
    """It keeps to its roster's plan, and spends what that leaves over."""
    plan, fields = prompt.defaults, {field.key: field for field in prompt.fields}
    budget = max((field.most for field in prompt.fields if field.kind == "number"), default=0)
    once = tuple(plan.get("once", ()))
    budget -= sum(STRATAGEMS[key].cost for key in once)
    budget -= sum(number for key, number in plan.items() if key != "once")
    offered = dict(fields["once"].choices) if "once" in fields else {}
    for key in wanted:
        if key in offered and key not in once and STRATAGEMS[key].cost <= budget:
            once, budget = (*once, key), budget - STRATAGEMS[key].cost
            yield {"once": once}
    trained = min(budget, _MOST_TRAINED, len(game.units(prompt.player, None)))
    for key, more in (("special-training", trained), ("battle-fate", budget - trained)):
        if key in fields:
            yield {key: plan[key] + more}


def _beneficiaries(game: Game, prompt: Prompt) -> Wishes:
    """Each choice of a unit goes to a different one: those that score, then the dearest."""
    taken: set[str] = set()

    def rank(unit: str) -> tuple[bool, bool, float]:
        return unit not in taken, scoring.is_scoring(game, unit), game.piece(unit).side.points

    planned = game.setup.armies[prompt.player].facts.get("plan")
    for field in () if planned else prompt.fields:
        if field.key.startswith("units") and field.kind == "choice":
            taken.add(unit := max((value for value, _ in field.choices), key=rank))
            yield {field.key: unit}
        elif "Stubborn" in dict(field.choices):
            yield {field.key: "Stubborn"}


def _arrangement(game: Game, prompt: Prompt) -> Wishes:
    able = next((dict(field.choices) for field in prompt.fields if field.key == "reserve"), {})
    held = [unit for unit in able if _arrives_better(game, unit)][: len(able) // 2]
    if held:
        yield {"reserve": held}
    yield from _companies(game, prompt, held)


def _arrives_better(game: Game, unit: str) -> bool:
    """Those that come in the first turn without a roll, and drop pods."""
    ways = reserves.ways_in(game, [unit])
    if any(piece.transport_for == unit for piece in game.setup.pieces.values()):
        return False
    dropped = "deep strike" in ways and units.is_stuck(game, unit)
    return dropped or any(way in ways for way in reserves.AMBUSHES)


def _ways_in(game: Game, prompt: Prompt) -> Wishes:
    for field in prompt.fields:
        yield from ({field.key: way} for way in reserves.AMBUSHES if way in dict(field.choices))


def _companies(game: Game, prompt: Prompt, held: list[str]) -> Wishes:
    """Each character joins a large unit that it does not slow down, a different one if it can."""
    taken: set[str] = set()
    for field in (each for each in prompt.fields if each.key.startswith("joins ")):
        if (character := field.key.removeprefix("joins ")) in held:
            continue
        own = units.leader(game, character).type.move
        riders = {value for key, value in prompt.defaults.items() if key.startswith("carries ")}
        hosts = [u for u, _ in field.choices if u and units.leader(game, u).type.move == own]
        hosts = [unit for unit in hosts if game.alive(unit) > 2 and unit not in held]
        hosts.sort(key=lambda unit: (unit not in taken, unit not in riders, game.alive(unit)))
        yield from ({field.key: host} for host in hosts)
        taken.update(hosts[-1:])


def _under_fire(game: Game, prompt: Prompt) -> Wishes:
    """Troops that hold an objective go to ground, if being shaken will not break them."""
    unit = prompt.units[0]
    holding = AtObjective(0, scoring.HOLDING_DISTANCE, (unit,))
    ducks = "ground" in prompt.defaults and not units.squad(game, unit).vehicle
    if ducks and not game.get(keys.MOVED, unit) and game.table.hint(game, holding):
        yield {"ground": True}


def _fate(field: Field) -> Wishes:
    yield {field.key: "re-roll" if field.details["step"] in _DECISIVE else "keep"}


_BY_SKILL: dict[str, Callable[[Game, Prompt], Wishes]] = {
    "stratagem choices": _beneficiaries,
    "arrange": _arrangement,
    "reserves": _ways_in,
    "defend": _under_fire,
}
