"""Who may ride in what, and who may join whom; and the moves that do so."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import Within
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.rulesets.heresy3.battle import state, strides, upkeep
from rules_engine.rulesets.heresy3.battle.troops import Figure, Troop, troops
from rules_engine.rulesets.heresy3.combat.units import JOINERS, suits

_REACH = 2


def capacity(transport: Troop) -> int:
    printed = (m.kind.models.stats.get("Transport Capacity", "") for m in transport.kinds)
    return sum(int(found[0]) for text in printed if (found := re.match(r"\d{1,4}", text.strip())))


def _can_ride(model: Figure) -> bool:
    return model.is_a("infantry", "paragon") or model.has("Compact")


def cannot_carry(transport: Troop, models: Sequence[Figure]) -> str:
    if not all(map(_can_ride, models)):
        return "Only Infantry and Paragons can embark."
    if transport.any_has("Light Transport") and any(model.has("Bulky") for model in models):
        return "A Light Transport takes no Bulky models."
    needed, room = sum(model.level("Bulky") or 1 for model in models), capacity(transport)
    return f"It has room for {room}, and the unit needs {needed}." * (needed > room)


def is_character(troop: Troop) -> bool:
    lone = troop.game.piece(troop.id).side.count == len(troop.figures) == 1
    return lone and troop.all_are(*JOINERS) and not troop.vehicle


def can_join(character: Troop, host: Troop) -> bool:
    own, theirs = ({t for m in each.kinds for t in m.group.types} for each in (character, host))
    bitter = character.any_has("Bitter Duty") == host.any_has("Bitter Duty")
    return suits(own, theirs) and bitter and not is_character(host)


def actions(game: Game, player: int) -> Iterator[Action]:
    ours = troops(game, player)
    transports = [troop for troop in ours if capacity(troop)]
    for troop in ours:
        moved, stuck = game.get(state.MOVED, troop.id), strides.rooted(troop)
        for transport in transports:
            if troop is not transport and any(map(_can_ride, troop.kinds)):
                why = stuck or "It disembarked this turn." * (moved == "Disembarked")
                why = why or "It already carries a unit." * bool(game.passengers(transport.id))
                why = why or cannot_carry(transport, troop.figures)
                yield Action(
                    ("embark", troop.id, transport.id), "Embark", troop.id, transport.id, why
                )
        if is_character(troop) and not (moved or stuck):
            for host in (host for host in ours if can_join(troop, host)):
                why = "It is locked in combat or Routed." * (
                    host.locked or "Routed" in host.statuses
                )
                yield Action(("join", troop.id, host.id), "Join", troop.id, host.id, why)
        for member in game.members(troop.id)[1:] if not (moved or stuck) else ():
            yield Action(("leave", member), "Detach", troop.id, member)
    for troop in troops(game, player, "embarked"):
        away = game.get(keys.PLACE, game.get(keys.ABOARD, troop.id)) != "table"
        why = "Its transport is not on the table." * away or strides.rooted(troop)
        why = why or "It embarked this turn." * (game.get(state.MOVED, troop.id) == "Embarked")
        yield Action(("disembark", troop.id), "Disembark", troop.id, refusal=why)


def _approach(run: Run, troop: Troop, other: str, title: str) -> bool:
    """Make its move if it has not, and say whether it ends close enough."""
    if not run.get(state.MOVED, troop.id):
        run.set(state.MOVED, "Moved", troop.id)
        strides.move(run, troop, troop.slowest("M"), "moves", strides.slowed(troop))
    run.set(state.JUST_MOVED, ())
    prompt = Prompt("approach", troop.player, title, units=(troop.id, other))
    near = run.survey(prompt, near=Within(troop.id, _REACH, (other,), likely=True))["near"]
    return bool(near) and troop.on_table and Troop(run, other).on_table


def embark(run: Run, unit: str, transport: str) -> None:
    if _approach(run, Troop(run, unit), transport, f"Embark on {run.name(transport)}"):
        upkeep.put(run, unit, "embarked", transport)
        run.set(state.MOVED, "Embarked", unit)
        run.log(f"{run.name(unit)} embarks on {run.name(transport)}.", "move", unit=unit)


def disembark(run: Run, unit: str) -> None:
    troop, transport = Troop(run, unit), Troop(run, run.get(keys.ABOARD, unit))
    upkeep.put(run, unit, "table")
    run.set(state.MOVED, "Disembarked", unit)
    run.set(state.DISORDERED, not transport.any_has("Assault Vehicle"), unit)
    run.set(state.NO_CHARGE, run.get(state.NO_CHARGE, transport.id), unit)
    run.set(state.JUST_MOVED, (unit,))
    verb = f"disembarks from {transport.name} and moves"
    strides.move(run, troop, troop.slowest("M"), verb, strides.slowed(troop), transport.id)


def join(run: Run, character: str, host: str) -> None:
    if _approach(run, Troop(run, character), host, f"Join {run.name(host)}"):
        run.set(keys.JOINED, host, character)
        run.set(state.MOVED, run.get(state.MOVED, host) or "Moved", host)
        run.log(f"{run.name(character)} joins {run.name(host)}.", unit=character)


def leave(run: Run, character: str) -> None:
    host = run.get(keys.JOINED, character)
    upkeep.detach(run, character)
    run.log(f"{run.name(character)} leaves {run.name(host)}.", unit=character)
    troop = Troop(run, character)
    run.set(state.MOVED, "Moved", character)
    run.set(state.JUST_MOVED, (character,))
    strides.move(run, troop, troop.slowest("M"), "moves", strides.slowed(troop))
