"""The Shooting phase, and Overwatch."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers
from rules_engine.battle.queries import Distance, Rarely
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.state import Key
from rules_engine.combat.roller import Rolled
from rules_engine.combat.sides import Side, Situation, Weapon
from rules_engine.rulesets.turns import attacks, casualties, state, stratagems, units
from rules_engine.rulesets.turns.datasheets import Gun, number_in
from rules_engine.rulesets.turns.edition import Form, Stratagem, edition
from rules_engine.rulesets.turns.queries import ModelsInRange, Sheltered

SHOOTER = Key("shooter", "", "phase")
"""The unit that shot last, which alone may still fire weapons that it held back."""
_BEARER_DESTROYED = "Hit rolls of 1 that destroy their bearer"
_SPLIT = "Untick those that it holds back for another target."


def ready_guns(game: Game, unit: str) -> dict[str, list[Gun]]:
    """Those that each group has yet to fire."""
    fired, spent = game.get(state.FIRED, unit), game.get(state.SPENT, unit)
    any_kind, found = units.is_large(game, unit), {}
    for group, guns in units.guns(game, unit).items():
        used = [gun for gun in guns if gun.name in fired]
        items = {gun.weapon.item or gun.name for gun in used}
        kinds = {gun.kind for gun in used}
        kind = "gun" if "gun" in kinds else next(iter(sorted(kinds)), "")
        found[group] = [
            gun
            for gun in guns
            if (gun.weapon.item or gun.name) not in items and gun.name not in spent
            if any_kind or kind in ("", gun.kind)
        ]
    return found


def all_guns(game: Game, unit: str) -> list[Gun]:
    own = [gun for guns in ready_guns(game, unit).values() for gun in guns]
    return own + [gun for _, guns in _deck(game, unit) for gun in guns]


def _deck(game: Game, unit: str) -> list[tuple[int, list[Gun]]]:
    """Firing Deck: each group of passengers, smallest first, with the guns that it can lend."""
    if game.get(state.FIRED, unit) or "transport" not in units.keywords(game, unit):
        return []
    if not units.ability(game, unit, r"firing deck \d+"):
        return []
    found = []
    for passenger in game.passengers(unit):
        guns = units.guns(game, passenger)
        for piece, index, _, left in units.groups(game, passenger):
            lent = [gun for gun in guns[f"{piece}/{index}"] if "oneshot" not in gun.words]
            found += [(len(left), lent)] if piece == passenger else []
    return sorted(found, key=lambda group: group[0])


def _borrowed(game: Game, unit: str, ticked: Collection[str]) -> list[Weapon]:
    """One gun from each passenger that there is room for: the strongest of those ticked."""
    room, found = units.ability(game, unit, r"firing deck \d+") or 0, list[Weapon]()
    for models, guns in _deck(game, unit):
        offered = [gun for gun in guns if gun.name in ticked]
        if offered and room:
            gun = max(
                offered, key=lambda g: (g.kind == "gun", number_in(g.weapon.stats.get("S", "")))
            )
            found.append(replace(gun.weapon, count=min(models, room), item=f"deck {len(found)}"))
            room -= found[-1].count
    return found


def refusal(game: Game, unit: str, titanic_falls_back: bool = False) -> str:
    if why := game.get(state.DONE, unit) or game.get(state.NO_SHOOTING, unit):
        return why
    move, guns = game.get(state.MOVE, unit), all_guns(game, unit)
    if game.get(state.FIRED, unit) and (not guns or game.get(SHOOTER) != unit):
        return "It has shot this phase."
    if not guns:
        return "It has nothing to shoot with."
    exempt = titanic_falls_back and "titanic" in units.keywords(game, unit)
    if move == state.FELL_BACK and not exempt:
        return "It fell back this turn."
    if move == state.ADVANCED and not any("assault" in gun.words for gun in guns):
        return "It advanced, and has no Assault weapons."
    close = units.is_large(game, unit) or any(gun.kind == "pistol" for gun in guns)
    return "It is engaged, and has no pistols." if units.engaged(game, unit) and not close else ""


def actions(game: Game, player: int, why_not: Callable[[Game, str], str]) -> list[Action]:
    if player != game.active:
        return []
    rules, targets, found = edition(game), units.units(game, game.after(player)), []
    for unit in units.units(game, player):
        if why := why_not(game, unit):
            found.append(Action(("shoot", unit, ""), "Shoot", unit, refusal=why))
            continue
        found += [
            Action(("shoot", unit, foe), "Shoot", unit, foe, rules.target_refusal(game, unit, foe))
            for foe in targets
        ]
    return found


def _form(run: Run, unit: str, target: str, overwatch: bool) -> Form:
    form, guns = edition(run).shot_form(run, unit, target, overwatch), all_guns(run, unit)
    ranges = Counter(gun.reach[1] for gun in guns if gun.reach and gun.kind == "gun")
    marks = [mark for gun in guns for mark in gun.marks]
    longest = max(marks, default=0)
    marks += [mark for mark in form.marks if mark < longest]
    queries = {}
    if target not in units.engaged(run, unit):
        usual = max(ranges, key=lambda reach: (ranges[reach], reach), default=longest)
        likely = dict(run.get(state.RANGES, unit)).get(
            target, min(usual, 24) if overwatch else usual
        )
        queries["distance"] = Distance(unit, target, tuple(sorted(set(marks))), likely)
    form.queries = {
        **queries,
        "cover": Sheltered(unit, target, likely=run.get(state.IN_COVER, target)),
        **form.queries,
        "models": Rarely(ModelsInRange(unit, target, longest)),
    }
    form.fields[:0] = attacks.weapon_fields((g.weapon for g in guns), "" if overwatch else _SPLIT)
    if overwatch:
        form.options["overwatch"] = "on"
    elif run.get(state.MOVE, unit) == state.ADVANCED:
        form.options["advanced"] = "on"
    return form


def shoot(run: Run, unit: str, target: str, overwatch: Stratagem | None = None) -> bool:
    """Whether it fired. If it turns out that it cannot, nothing is used up or paid."""
    form, guns = _form(run, unit, target, bool(overwatch)), all_guns(run, unit)
    names = tuple(dict.fromkeys(gun.name for gun in guns))
    ready = {group: {gun.name for gun in each} for group, each in ready_guns(run, unit).items()}
    measured = "distance" in form.queries and any(gun.reach for gun in guns)

    def attackers(answers: Answers) -> Side:
        ticked = answers.get("weapons", names)
        side = units.split(units.side(run, unit), answers["models"])[0]
        side = attacks.armed(side, lambda g, w: w.name in ticked and w.name in ready.get(g, ()))
        if side.models and (lent := _borrowed(run, unit, ticked)):
            hull = replace(side.models[0], weapons=(*side.models[0].weapons, *lent))
            side = replace(side, models=(hull, *side.models[1:]))
        return side

    def situation(answers: Answers) -> Situation:
        distance = answers["distance"] if measured else 1
        moved = state.has_moved(run, unit)
        return Situation("shooting", min(distance, 9_999), answers["cover"], moved)

    attack = attacks.Attack(run, unit, target, form, attackers, situation)
    verb = "fires Overwatch at" if overwatch else "shoots at"
    answers = attack.ask("shoot", f"{run.name(unit)} {verb} {run.name(target)}", "Shoot")
    _remember(run, unit, target, answers)
    if not attack.is_possible(answers):
        return False
    if overwatch:
        stratagems.pay(run, overwatch, unit)
    if rolled := attack.roll(answers):
        _after_firing(run, unit, guns, rolled)
    far = answers.get("distance", 0)
    short = {gun.name for gun in guns if gun.kind == "gun" and gun.reach and gun.reach[1] < far}
    fired = [name for name in answers.get("weapons", names) if name not in short]
    run.set(state.FIRED, (*run.get(state.FIRED, unit), *fired), unit)
    run.set(state.SHOT_IN, state.turn_number(run), unit)
    run.set(SHOOTER, unit)
    return True


def _remember(run: Run, unit: str, target: str, answers: Answers) -> None:
    run.set(state.IN_COVER, bool(answers["cover"]), target)
    if math.isfinite(distance := answers.get("distance", math.inf)):
        ranges = {**dict(run.get(state.RANGES, unit)), target: distance}
        run.set(state.RANGES, tuple(ranges.items()), unit)


def _after_firing(run: Run, unit: str, guns: list[Gun], rolled: Rolled) -> None:
    used = [gun for gun in guns if any(each.pool == gun.name for each in rolled.handfuls)]
    spent = [gun.name for gun in used if "oneshot" in gun.words]
    run.set(state.SPENT, (*run.get(state.SPENT, unit), *spent), unit)
    if burnt := rolled.asides[_BEARER_DESTROYED]:
        hot = {gun.name for gun in used if "overheats" in gun.words}
        bearers = [g for g, own in units.guns(run, unit).items() if hot & {w.name for w in own}]
        run.log(f"A weapon of {run.name(unit)} overheats.", unit=unit)
        casualties.slay(run, unit, burnt, bearers)


def _shoot(run: Run, unit: str, target: str) -> None:
    shoot(run, unit, target)


PROCEDURES: dict[str, Procedure] = {"shoot": _shoot}
