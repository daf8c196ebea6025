"""Rolls a plan against a unit, and writes down what came of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules_engine.battle import state
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Plan, Pool, Question, Volley, Wound
from rules_engine.combat.roller import Rolled
from rules_engine.rulesets.playtest6.battle import keys, scoring, units
from rules_engine.rulesets.playtest6.combat import Squad, outcome
from rules_engine.rulesets.playtest6.combat.attack import Blow
from rules_engine.rulesets.playtest6.combat.body import GroupResult, UnitResult
from rules_engine.rulesets.playtest6.combat.clash import Clash, body_of
from rules_engine.rulesets.playtest6.combat.saves import Shelter

_COUNTERS = ("Structure Points lost", "Fields down", "Crew lost")
_HIGHEST = {"Sv": 7, "Inv": 7, "AP": 6, "range": 120, "Front": 14, "Side": 14, "Rear": 14, "AV": 14}


def resolve(run: Run, plan: Plan, player: int, target: str, attacker: str = "") -> Rolled:
    """With no `attacker` it is an accident, and every opponent has any kill points (R179)."""
    rolled = run.attack(plan, player, target, attacker)
    assert isinstance(plan.target, Clash)
    had = plan.target.bodies[0].squad.conditions
    record(run, target, outcome(plan, rolled.state).target, attacker, had)
    return rolled


def record(
    run: Run,
    unit: str,
    result: UnitResult,
    by: str,
    had: Mapping[str, int],
    sides: Sequence[int] = (),
) -> None:
    """`had` are the conditions that it went in with; `sides` share any kill points with `by`."""
    pieces: dict[str, list[GroupResult]] = {}
    for group in result.groups:
        if group.alive or group.slain:
            pieces.setdefault(group.id.rpartition("/")[0], []).append(group)
    for piece, groups in pieces.items():
        before = run.alive(piece)
        _write(run, piece, groups, by)
        if units.fielded(run, piece).vehicle and run.alive(piece) < before:
            earlier = run.piece(piece).side.count - before
            run.then("wreck", piece, result.exploded, before - run.alive(piece), by, earlier)
        scoring.credit(run, piece, [run.owner(by), *sides] if by else [])
    if run.members(unit):
        _vehicle_results(run, unit, sorted(result.conditions), had, by)


def _write(run: Run, piece: str, groups: list[GroupResult], by: str) -> None:
    wounds, full = list(run.wounds(piece)), run.full_wounds(piece)
    for group in groups:
        places = run.group_places(group.id)[1]
        living = sorted((at for at in places if wounds[at]), key=lambda at: -wounds[at])
        most, hurt = full[places[0]], sorted(group.hurt)
        if units.fielded(run, piece).groups[int(group.id.rpartition("/")[2])].vehicle:
            _weapons_results(run, piece, group)
            hurt = []
        left = [most] * (group.alive - len(hurt)) + [max(1, most - lost) for lost in hurt]
        for at, value in zip(living, left + [0] * len(living), strict=False):
            wounds[at] = value
        if group.reeling:
            reeling = (*run.get(keys.REELING, piece), (group.id, run.get(keys.TURN) + 1))
            run.set(keys.REELING, tuple(dict.fromkeys(reeling)), piece)
            run.log(f"{group.name} reels, and strikes last in the next Assault phase.", unit=piece)
    run.set_wounds(piece, wounds, by)


def _weapons_results(run: Run, piece: str, group: GroupResult) -> None:
    before = run.get(keys.WEAPONS_LOST, piece)
    others = tuple(pair for pair in before if pair[0] != group.id)
    after = (*others, *((group.id, number) for number in group.hurt))
    run.set(keys.WEAPONS_LOST, after, piece)
    if sum(n for _, n in after) > sum(n for _, n in before):
        run.log(f"{run.name(piece)} has its weapons damaged.", unit=piece)


def _vehicle_results(
    run: Run, unit: str, results: list[str], had: Mapping[str, int], by: str
) -> None:
    for name in results:
        counter = next((each for each in _COUNTERS if name.startswith(each)), "")
        if counter:
            set_counter(run, unit, counter, int(name.split()[-1]))
        elif name not in had:
            run.set_condition(unit, name)
    if run.has(unit, "Flying") and (run.has(unit, "Stunned") or run.has(unit, "Immobilised")):
        run.then("crash", unit, by)


def set_counter(run: Run, unit: str, counter: str, number: int) -> None:
    before = run.get(state.CONDITIONS, unit)
    if f"{counter} {number}" not in before:
        others = tuple(name for name in before if not name.startswith(counter))
        run.set(state.CONDITIONS, others + (f"{counter} {number}",) * bool(number), unit)
        run.log(f"{run.name(unit)}: {counter.lower()}, {number} in all.", unit=unit)


def volley(target: Squad, pools: Iterable[Pool], shelter: Shelter | None = None) -> Plan:
    return Plan(Clash(body_of(target, shelter or Shelter())), (Volley(tuple(pools)),))


def critical_hits(
    run: Run, unit: str, number: int, cause: str, by: str = "", squad: Squad | None = None
) -> None:
    """`squad` stands in for the unit, such as only its psyker (R21)."""
    squad = squad or units.squad(run, unit)
    if number > 0 and squad.present and run.members(unit):
        hits = Pool(cause, number, Dice.fixed(1), (Wound(Blow("critical")),), ("Critical hits",))
        resolve(run, volley(squad, [hits]), run.owner(by or unit), unit, by)


def remove(run: Run, unit: str, models: int | None = None, by: Sequence[str] = ()) -> None:
    """Take models off with no save, in the order that their owner gives them up; None for all."""
    groups = units.squad(run, unit).present
    left = sum(group.count for group in groups) if models is None else models
    wounds = {member: list(run.wounds(member)) for member in run.members(unit)}
    for group in groups:
        piece, places = run.group_places(group.id)
        for at in [at for at in places if wounds[piece][at]][:left]:
            wounds[piece][at], left = 0, left - 1
    for piece, each in wounds.items():
        run.set_wounds(piece, each, by[0] if by else "")
        scoring.credit(run, piece, [run.owner(killer) for killer in by])


def backfire(run: Run, squad: Squad, wounds: Mapping[int, int]) -> None:
    """Unsaved wounds from Gets Hot!, by the index of the group that took them."""
    for index, number in sorted(wounds.items()):
        piece, places = run.group_places(squad.groups[index].id)
        left = list(run.wounds(piece))
        for _ in range(number):
            if living := [at for at in places if left[at]]:
                left[min(living, key=left.__getitem__)] -= 1
        run.set_wounds(piece, left)
        scoring.credit(run, piece, [])


def spend(run: Run, group_id: str, name: str) -> None:
    piece = group_id.rpartition("/")[0]
    run.set(keys.SPENT, (*run.get(keys.SPENT, piece), (group_id, name)), piece)


def settle_values(run: Run, player: int, questions: Sequence[Question]) -> bool:
    """Ask once for the stats that the data leaves open. False if there was nothing to ask."""
    known, fields = dict(run.get(keys.VALUES)), []
    for question in questions:
        stat = question.key.rpartition(": ")[2]
        if stat == "type" or question.key in known:
            run.log(
                f"Not applied, for want of a value: {question.label}.",
                not_applied=(question.label,),
            )
            continue
        most, text = _HIGHEST.get(stat, 10), f"Printed as “{question.printed}”."
        field = Field(question.key, question.label, "number", 1, least=1, most=most, help=text)
        fields.append(replace(field, default={14: 10, 120: 12, 7: 7, 6: 6}.get(most, 1)))
    if fields:
        given = run.ask(Prompt("values", player, "Values that the data leaves open", tuple(fields)))
        run.set(keys.VALUES, (*known.items(), *((key, str(n)) for key, n in given.items())))
    return bool(fields)
