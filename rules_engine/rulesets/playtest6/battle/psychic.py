"""Psychic powers: Mastery Levels, the test, Perils of the Warp, and countering."""

from __future__ import annotations

import re

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import Cover, Facing, Near
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.playtest6.battle import firers, harm, keys, markers, morale, units
from rules_engine.rulesets.playtest6.battle.permissions import barred
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.combat import Group
from rules_engine.rulesets.playtest6.combat.checks import morale_check
from rules_engine.rulesets.playtest6.combat.vocabulary import granted_by_power, key_of

WITCHBLADE = "Witchblade"
_COUNTER_DISTANCE = 24
_POWER = re.compile(r"(?i)(modify|psychic power|blessing|malediction)\b")
_PHASE = re.compile(r"(?i)\b(movement|assault|shooting|consolidation) phase")


def psyker(game: Game, piece: str) -> Group | None:
    """The model that uses a piece's powers: in a psychic unit, the focus (R140)."""
    groups = units.only(units.squad(game, units.head(game, piece)), piece).present
    gifted = [
        group
        for group in groups
        if "Psyker" in group.rules
        or any(firers.has(arm, "Channel") or firers.is_power(arm) for arm in group.arms)
    ]
    if not gifted and powers(game, piece):
        gifted = list(groups)
    return max(gifted, key=lambda group: group.leadership or 10, default=None)


def mastery(group: Group) -> int:
    """Several psykers in one unit count as one of level 1."""
    return 1 if group.count > 1 else max(1, group.rules.level("Psyker"))


def powers(game: Game, piece: str) -> dict[str, str]:
    """Those that are no weapon and not passive, with their text."""
    key = ("powers", piece)
    if key not in game.setup.readings:
        side = game.piece(piece).side
        arms = {key_of(arm.name) for g in units.fielded(game, piece).groups for arm in g.arms}
        found = dict(game.piece(piece).facts.get("powers", {}))
        found |= {r.name: r.text for g in side.models for r in g.rules if _POWER.match(r.text)}
        game.setup.readings[key] = {
            name: text
            for name, text in sorted(found.items())
            if key_of(name) not in arms and not text.casefold().startswith("passive")
        }
    known: dict[str, str] = game.setup.readings[key]
    return known


def refusal(game: Game, piece: str, power: str) -> str:
    """R138."""
    tried, group = game.get(keys.TRIED, piece), psyker(game, piece)
    if group is None:
        return "It has no psyker."
    if power in tried:
        return "It has tried that power this turn."
    if len(tried) >= mastery(group):
        return f"Mastery Level {mastery(group)} allows no more powers this turn."
    return barred(game, units.head(game, piece), "Psychic")


def manifest(run: Run, group: Group, power: str) -> bool:
    """The test, then the enemy's one chance to stop it (R139, R142)."""
    piece = units.member_of(group)
    if refusal(run, piece, power):
        return False
    unit, player = units.head(run, piece), run.owner(piece)
    run.set(keys.TRIED, (*run.get(keys.TRIED, piece), power), piece)
    works, peril = True, False
    if group.rules.level("Fearless") < 3:
        test = morale_check("Psychic test", group.leadership, peril=("peril",))
        [thrown] = run.roll(player, f"{group.name}: {power}", test)
        works, peril = thrown.result.passed, "peril" in thrown.result.then
    works = works and not _countered(run, unit, group)
    if peril:
        whole = units.squad(run, unit)
        alone = whole.with_counts(each.count * (each.id == group.id) for each in whole.groups)
        harm.critical_hits(run, unit, 1, "Perils of the Warp", squad=alone)
    run.log(f"{power} {'works' if works else 'fails'}.", unit=piece)
    return works


def _countered(run: Run, unit: str, caster: Group) -> bool:
    rivals = {
        enemy: found
        for enemy in units.enemies(run, unit)
        if (found := [g for m in run.members(enemy) if (g := psyker(run, m))])
        if not barred(run, enemy, "Psychic")
    }
    if not rivals:
        return False
    near = Near(
        unit,
        _COUNTER_DISTANCE,
        tuple(rivals),
        tuple(rivals),
        why="The best of them tries to stop it.",
    )
    prompt = Prompt("counter", run.owner(next(iter(rivals))), "Counter the power?", units=(unit,))
    able = [group for enemy in run.survey(prompt, near=near)["near"] for group in rivals[enemy]]
    if not able:
        return False
    best = max(able, key=lambda group: max(_chances(run, group, caster)))
    player, (counter, hood) = run.owner(units.member_of(best)), _chances(run, best, caster)
    if hood > counter:
        own = run.total(player, f"{best.name}: psychic hood", Dice(1, 6, mastery(best)))
        return own > run.total(run.owner(unit), caster.name, Dice(1, 6, mastery(caster)))
    need = 4 if units.bought(run, player, "warp-calm") else 5
    return run.roll(player, best.name, at_least("Psychic Counter", need))[0].result.passed


def _chances(game: Game, rival: Group, caster: Group) -> tuple[int, int]:
    """In 36ths: by a Psychic Counter, and by a hood."""
    calm = units.bought(game, game.owner(units.member_of(rival)), "warp-calm")
    lead = mastery(rival) - mastery(caster)
    wins = sum(own + lead > other for own in range(6) for other in range(6))
    return 18 if calm else 12, wins * ("Psychic Hood" in rival.rules)


def actions(game: Game, unit: str) -> list[Action]:
    found = []
    for piece in game.members(unit):
        group = psyker(game, piece)
        if group is None:
            continue
        own = dict(powers(game, piece))
        if any(key_of(arm.name) == key_of(WITCHBLADE) for arm in group.arms):
            own[WITCHBLADE] = "Channel it in the Movement phase, to re-roll invulnerable saves."
        for name, text in own.items():
            when = _PHASE.search(text)
            if game.phase == (when[1].capitalize() if when else "Movement"):
                reason = refusal(game, piece, name)
                found.append(
                    Action(("use_power", piece, name), f"Power: {name}", unit, "", reason, text)
                )
        for arm in group.arms if game.phase == "Shooting" else ():
            if firers.has(arm, "Shock Wave"):
                spent = piece in game.get(keys.BUSY, unit) or game.get(keys.SHOT, unit)
                reason = (
                    barred(game, unit, "Shooting", "Disembarked")
                    or "It has shot this turn." * spent
                )
                reason = reason or refusal(game, piece, arm.name)
                found.append(
                    Action(("shock_wave", piece, arm.name), f"Power: {arm.name}", unit, "", reason)
                )
    return found


@procedure
def use_power(run: Run, piece: str, power: str) -> None:
    group = psyker(run, piece)
    if group and manifest(run, group, power):
        run.set(keys.POWERS, tuple(dict.fromkeys((*run.get(keys.POWERS, piece), power))), piece)
        if power != WITCHBLADE and not granted_by_power(powers(run, piece).get(power, "")):
            advice = " Carry it out by hand." * run.table.by_hand
            run.log(
                f"Not applied: the effect of {power}.{advice}", unit=piece, not_applied=(power,)
            )
        morale.steady_the_fearless(run)
    run.then("tidy")


@procedure
def shock_wave(run: Run, piece: str, power: str) -> None:
    """It hits every enemy unit in its radius, with no roll (R141)."""
    unit, group = units.head(run, piece), psyker(run, piece)
    if group is None:
        return
    mode = next(arm for arm in group.arms if arm.name == power).modes[0]
    run.set(keys.BUSY, (*run.get(keys.BUSY, unit), piece), unit)
    if manifest(run, group, power):
        player, near = run.owner(unit), Near(unit, mode.range or 6, units.enemies(run, unit))
        for enemy in run.survey(Prompt("shock wave", player, power, units=(unit,)), near=near)[
            "near"
        ]:
            queries: dict[str, Query] = {"cover": Cover(unit, enemy, markers.COVER_SAVES)}
            if units.squad(run, enemy).vehicle:
                queries["facing"] = Facing(unit, enemy)
            found = run.survey(Prompt("shocked", player, f"{power}: {run.name(enemy)}"), **queries)
            before, number = (
                sum(units.squad(run, enemy).counts),
                run.total(player, power, mode.shots),
            )
            facing = found.get("facing", "Front")
            pins = markers.hits(run, unit, group, mode, enemy, number, found["cover"], facing)
            morale.after_shooting(run, enemy, before, pins)
    run.then("tidy")
