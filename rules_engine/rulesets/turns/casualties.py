"""Rolling a plan at a unit: the defender's choices, the wounds, and what deaths set off."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import cast

from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.queries import Near
from rules_engine.battle.rules import Procedure
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Plan
from rules_engine.combat.roller import Rolled
from rules_engine.combat.rolls import at_least
from rules_engine.combat.sides import Models, Side
from rules_engine.rulesets.strikes.briefing import keywords_of
from rules_engine.rulesets.strikes.casualties import Casualties, State
from rules_engine.rulesets.turns import state, stratagems, units
from rules_engine.rulesets.turns.datasheets import datasheet
from rules_engine.rulesets.turns.edition import edition
from rules_engine.rulesets.turns.queries import Stragglers

Model = tuple[int, int]
"""A group's place in a side, and the wounds that one of its models has left."""

_AUTOMATIC = Field("automatic", "From now on, take the rank and file without asking", "yes", False)


def strike(
    run: Run,
    target: str,
    planner: Callable[[Side], Plan],
    by: str = "",
    notes: Iterable[str] = (),
    *,
    violent: bool = True,
) -> Rolled | None:
    """None if there was nothing to roll. Deaths that are not `violent` set nothing off."""
    if not run.alive(target := units.head(run, target)):
        return None
    side = _in_defenders_order(run, target, units.side(run, target))
    plan = planner(side)
    if not plan.stages:
        return None
    before = _line(run, side)
    with stratagems.rolling(run, by or target, target if by else "", notes):
        rolled = run.attack(plan, run.owner(by or target), target, by)
    left = cast(Casualties, plan.target).survivors(cast(State, rolled.state))
    _remove(run, target, side, before, _chosen(run, target, side, before, left), by, violent)
    return rolled


def mortal_wounds(run: Run, unit: str, number: Dice | int, name: str, by: str = "") -> None:
    if number:
        strike(run, unit, lambda side: edition(run).combat.mortal_wounds(side, number, name), by)


def slay(
    run: Run, unit: str, number: int, among: Collection[str] = (), *, violent: bool = True
) -> None:
    """Destroy models outright: the owner's pick, or those of the groups `among`."""
    side = run.side(unit := units.head(run, unit))
    before = _line(run, side)
    doomed = [model for model in before if not among or side.models[model[0]].id in among][:number]
    left = list((Counter(before) - Counter(doomed)).elements())
    left = left if among else _chosen(run, unit, side, before, left)
    _remove(run, unit, side, before, left, "", violent)


def _line(run: Run, side: Side) -> list[Model]:
    """Its models in the order in which they fall: the hurt first."""
    full = [run.rules.full_wounds(models) for models in side.models]
    line = [
        (place, full[place] - lost)
        for place, models in enumerate(side.models)
        for lost in (*models.hurt, *[0] * (models.count - len(models.hurt)))
    ]
    return sorted(line, key=lambda model: model[1] == full[model[0]])


def _troops(side: Side) -> list[int]:
    """The groups that take wounds before any attached character does."""
    places = range(len(side.models))
    ordinary = [n for n in places if "character" not in keywords_of(side, (side.models[n],))]
    return ordinary or list(places)


def _mixed(side: Side) -> bool:
    """Whether it matters to the dice who takes a wound."""
    stats = (side.models[place].stats for place in _troops(side))
    return len({tuple(map(each.get, ("W", "Sv", "Inv"))) for each in stats}) > 1


def _label(side: Side, models: Models) -> str:
    namesakes = [other for other in side.models if other.name == models.name]
    items = [{weapon.item for weapon in other.weapons} for other in namesakes]
    own = sorted({weapon.item for weapon in models.weapons} - set.intersection(*items))
    return f"{models.name} ({', '.join(own)})" if own else models.name


def _ask_defender(run: Run, prompt: Prompt) -> Answers:
    answers = run.ask(replace(prompt, fields=(*prompt.fields, _AUTOMATIC)))
    run.set(state.ASK_CASUALTIES, not answers["automatic"], prompt.player)
    return answers


def _in_defenders_order(run: Run, unit: str, side: Side) -> Side:
    troops = [side.models[place] for place in _troops(side)]
    free = _mixed(side) and not any(models.hurt for models in troops)
    if not free or not run.get(state.ASK_CASUALTIES, run.owner(unit)):
        return side
    choices = tuple((models.id, _label(side, models)) for models in troops)
    first = Field("first", "Takes wounds first", "choice", choices[0][0], choices)
    title = f"{run.name(unit)}: who takes the wounds?"
    chosen = _ask_defender(run, Prompt("order", run.owner(unit), title, (first,), units=(unit,)))
    now = units.side(run, unit)
    return replace(now, models=tuple(sorted(now.models, key=lambda m: m.id != chosen["first"])))


def _chosen(run: Run, unit: str, side: Side, before: list[Model], left: list[Model]) -> list[Model]:
    """Among models that take wounds alike, their owner says which have fallen."""
    troops = _troops(side)
    slain = Counter(place for place, _ in before) - Counter(place for place, _ in left)
    total = sum(slain[place] for place in troops)
    whole = sum(side.models[place].count for place in troops)
    must = {place: min(len(side.models[place].hurt), slain[place]) for place in troops}
    real = len(troops) > 1 and sum(must.values()) < total < whole and not _mixed(side)
    if not real or not run.get(state.ASK_CASUALTIES, run.owner(unit)):
        return left

    def check(answers: Answers) -> None:
        if sum(answers[f"group{place}"] for place in troops) != total:
            raise RefusedCommand(f"Remove {total} in all.")

    fields = tuple(
        Field(f"group{n}", _label(side, group), "number", slain[n], (), must[n], group.count)
        for n, group in enumerate(side.models)
        if n in troops
    )
    title = f"{run.name(unit)}: remove {total} model{'s' * (total > 1)}"
    prompt = Prompt("casualties", run.owner(unit), title, fields, "", (unit,), "Remove", check)
    answers = _ask_defender(run, prompt)
    standing = [place for place, _ in before if place in troops]
    for place in troops:
        for _ in range(min(answers[f"group{place}"], standing.count(place))):
            standing.remove(place)
    wounds = sorted(each for place, each in left if place in troops)
    return [*zip(standing, wounds, strict=False), *(m for m in left if m[0] not in troops)]


def _remove(
    run: Run, unit: str, side: Side, before: list[Model], left: list[Model], by: str, violent: bool
) -> None:
    """Losses are taken from the wounds as they now stand, which an override may have changed."""
    wounds = {piece: list(run.wounds(piece)) for piece in units.family(run, unit)}
    foes, size, blasts = units.engaged(run, unit), units.size(run, unit), []
    for place, models in enumerate(side.models):
        piece, places = run.group_places(models.id)
        old = sorted(each for at, each in before if at == place)
        new = sorted(each for at, each in left if at == place)
        own = wounds[piece]
        living = sorted((n for n in reversed(places) if own[n]), key=own.__getitem__)
        for n, had, has in zip(living, old, [0] * (len(old) - len(new)) + new, strict=False):
            own[n] = max(0, own[n] - max(0, had - has))
            index = int(models.id.rpartition("/")[2])
            if not own[n] and datasheet(run, piece).explosions[index]:
                blasts.append((piece, index))
    for piece, each in wounds.items():
        run.set_wounds(piece, each, by)
    units.regroup(run)
    now = units.head(run, unit)
    run.set(state.LOST, run.get(state.LOST, now) + size - units.size(run, unit), now)
    if (violent and blasts) or (not run.alive(unit) and run.passengers(unit)):
        run.then("wreck", unit, tuple(blasts) if violent else (), foes)


def explode(run: Run, piece: str, group: int, likely: Iterable[str]) -> None:
    if explosion := datasheet(run, piece).explosions[group]:
        why = [f'{explosion.wounds} mortal wounds to each unit within {explosion.inches:g}"']
        roll = at_least(explosion.name, explosion.need, why=why)
        if run.roll(run.owner(piece), run.name(piece), roll)[0].result.passed:
            burst(run, piece, explosion.name, explosion.inches, explosion.wounds, likely)


def burst(
    run: Run, piece: str, name: str, inches: float, wounds: Dice, likely: Iterable[str] = ()
) -> None:
    """Mortal wounds, rolled for each unit near a model that has just been destroyed."""
    around = tuple(units.units(run))
    near = Near(piece, inches, around, tuple(unit for unit in likely if unit in around))
    prompt = Prompt("burst", run.owner(piece), f"{run.name(piece)}: {name}", units=(piece,))
    for unit in run.survey(prompt, near=near)["near"]:
        run.then("mortal wounds", unit, str(wounds), name, piece)


def check_coherency(run: Run, query: Stragglers) -> None:
    for unit, number in run.survey(Prompt("coherency", run.active, "Coherency"), out=query)["out"]:
        run.log(f"{run.name(unit)} is out of coherency.", unit=unit)
        slay(run, unit, number, violent=False)


def _mortal_wounds(run: Run, unit: str, number: str, name: str, by: str) -> None:
    hostile = by and run.owner(by) != run.owner(unit)
    mortal_wounds(run, unit, Dice.parse(number), name, by if hostile else "")


PROCEDURES: dict[str, Procedure] = {"mortal wounds": _mortal_wounds, "explode": explode}
