"""Checks, the statuses that follow from them, and the Morale and Statuses sub-phases."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import Within
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.dice import Dice
from rules_engine.combat.roller import Throw
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.heresy3.battle import casualties, state
from rules_engine.rulesets.heresy3.battle.queries import OutOfCoherency
from rules_engine.rulesets.heresy3.battle.troops import Troop, troops
from rules_engine.rulesets.heresy3.combat import aftermath, charts
from rules_engine.rulesets.heresy3.combat.vocabulary import NEVER, STATUSES

Modifiers = Mapping[str, int]

_PLAIN: Modifiers = {}
_NAMES = {"Ld": "Leadership", "CL": "Cool", "WP": "Willpower", "IN": "Intelligence"}
_FEAR_RANGE, _AURA_RANGE = 12, 18


def fear(run: Run, checking: Iterable[Troop]) -> dict[str, int]:
    """The greatest Fear (X) within 12" of each unit, all in one question."""
    fearsome = [(troop, x) for troop in troops(run) if (x := troop.highest("Fear"))]
    found: dict[str, int] = {}
    queries: dict[str, Query] = {}
    for troop in checking:
        sources = [(other.id, x) for other, x in fearsome if other.player != troop.player]
        sources = sources if troop.on_table and not troop.all_are("malefic") else []
        touching = run.get(keys.ENGAGED, troop.id)
        found[troop.id] = max((x for unit, x in sources if unit in touching), default=0)
        for level in sorted({x for _, x in sources if x > found[troop.id]}):
            those = tuple(unit for unit, x in sources if x == level)
            called = f"an enemy with Fear ({level})" * (len(those) > 2)
            queries[f"{troop.id} {level}"] = Within(troop.id, _FEAR_RANGE, those, called=called)
    answers = run.survey(
        Prompt("fear", run.active, "Fear lowers the Checks that follow"), **queries
    )
    for key in (key for key in queries if answers[key]):
        unit, _, level_text = key.rpartition(" ")
        found[unit] = max(found[unit], int(level_text))
    return found


def throw(run: Run, troop: Troop, stat: str, value: int, purpose: str, changes: Modifiers) -> Throw:
    """A Willpower Check's faces matter, since a double brings Perils of the Warp."""
    if troop.all_are("malefic"):
        changes = {why: n for why, n in changes.items() if n > 0 or why == "Combat lost"}
    why = [f"{_NAMES[stat]} {value}", *(f"{name}: {n:+}" for name, n in changes.items() if n)]
    double = ("double",) * (stat == "WP")
    roll = charts.check(f"{_NAMES[stat]} Check", value + sum(changes.values()), (), (), why, double)
    return run.roll(troop.player, f"{troop.name}: {purpose}", roll)[0]


def passes(run: Run, troop: Troop, stat: str, purpose: str, changes: Modifiers = _PLAIN) -> bool:
    """A unit's Check. Fear is asked about unless `changes` has it."""
    if "Fear" not in changes:
        changes = {**changes, "Fear": -fear(run, [troop])[troop.id]}
    if not troop.figures:
        return True
    return throw(run, troop, stat, troop.for_check(stat), purpose, changes).result.passed


def can_gain(troop: Troop, status: str) -> bool:
    if not troop.figures or {status, "Routed"} & set(troop.statuses):
        return False
    if status == "Routed" and troop.vehicle:
        return False
    return troop.takes_statuses or troop.all_are("malefic")


def resist(run: Run, troop: Troop, status: str, cause: str, changes: Modifiers = _PLAIN) -> None:
    """Check, or gain a status. A vehicle has nothing to check against."""
    if not can_gain(troop, status) or troop.vehicle:
        return
    stat = stat_against(status)
    heavy = {"Heavy": int(stat == "CL" and troop.all_are("heavy"))}
    if not passes(run, troop, stat, f"{cause}, or {status}", {**changes, **heavy}):
        gain(run, troop, status)


def stat_against(status: str) -> str:
    return "Ld" if status == "Routed" else "CL"


def gain(run: Run, troop: Troop, status: str) -> None:
    """Routed replaces the others. A Malefic unit takes D3 wounds instead."""
    if not can_gain(troop, status):
        return
    if troop.all_are("malefic"):
        number = run.total(troop.player, f"{troop.name}: wounds in place of {status}", Dice(1, 3))
        plan = aftermath.plain_wounds(troop.side(), "Malefic", number, saves=False)
        casualties.attack(run, plan, troop)
        return
    if status == "Routed":
        run.set(keys.CONDITIONS, (), troop.id)
    run.set_condition(troop.id, status)


def perils(run: Run, troop: Troop, thrown: Throw, willpower: int) -> None:
    """For the caster's unit, after a Willpower Check that may have been a double."""
    if len(thrown.faces) != 2 or thrown.faces[0] != thrown.faces[1] or not troop.figures:
        return
    run.log(f"{troop.name} suffers Perils of the Warp.", unit=troop.id)
    if thrown.faces[0] in (1, 6):
        casualties.attack(run, aftermath.warp_rupture(troop.side(), willpower), troop)
    else:
        gain(run, troop, "Stunned")


def coherency(game: Game, units: Iterable[str]) -> OutOfCoherency:
    several = [troop for unit in units if len((troop := Troop(game, unit)).figures) > 1]
    inches = tuple(3 if troop.all_are("skirmish") else 2 for troop in several)
    return OutOfCoherency(tuple(troop.id for troop in several), inches)


def morale(run: Run) -> None:
    """One Check for each status of each unit, Routed first."""
    thinned = coherency(run, (t.id for t in troops(run) if run.get(state.THINNED, t.id)))
    prompt = Prompt("coherency", run.after(run.active), "Did casualties split a unit?")
    for unit in run.survey(prompt, split=thinned)["split"]:
        run.set(state.SCATTERED, True, unit)
        fall_due(run, unit, "Suppressed", 0, "Out of coherency")
    due = [troop for troop in troops(run) if _due(troop)]
    dread = fear(run, due)
    for troop in due:
        eased = 2 * _surgery(run, troop)
        for status, penalty, cause in _due(troop):
            changes = {cause: -penalty, "Fear": -dread[troop.id], "Surgical Suite": eased}
            resist(run, troop, status, cause, changes)
            eased = 0


def fall_due(run: Run, unit: str, status: str, penalty: int, cause: str) -> None:
    run.set(state.CHECKS_DUE, (*run.get(state.CHECKS_DUE, unit), (status, penalty, cause)), unit)


def _due(troop: Troop) -> list[tuple[str, int, str]]:
    """The hardest Check for each status."""
    due = troop.game.get(state.CHECKS_DUE, troop.id)
    hardest = {check[0]: check for check in sorted(due, key=lambda check: check[1])}
    return [hardest[s] for s in STATUSES if s in hardest and can_gain(troop, s)]


def _surgery(run: Run, troop: Troop) -> bool:
    need = min((m.group.rules.score("Medic") for m in troop.kinds), default=NEVER)
    if need == NEVER or not any(m.group.rules.has("Surgical Suite") for m in troop.kinds):
        return False
    roll = at_least("Recovery Test", need, why=["Surgical Suite: 2 off the next Check"])
    return run.roll(troop.player, f"{troop.name}: Surgical Suite", roll)[0].result.passed


def recover(run: Run) -> None:
    """The Statuses sub-phase: a Check for each status, and one die for each vehicle."""
    shaken = [troop for troop in troops(run, run.active, None) if troop.statuses]
    dread = fear(run, (troop for troop in shaken if not troop.vehicle))
    for troop in shaken:
        if troop.vehicle:
            _repair(run, troop)
            continue
        for status in troop.statuses:
            changes = {"Fear": -dread.get(troop.id, 0)}
            if passes(run, troop, stat_against(status), f"recover from {status}", changes):
                run.set_condition(troop.id, status, False)


def _repair(run: Run, troop: Troop) -> None:
    need = troop.highest("Auto-repair") or 6
    if need > 4 and in_aura(run, troop, "Armoured Warfare", "Armour Tercio"):
        need = 4
    roll = at_least("Repair Test", need, why=["Auto-repair"] * (need < 6))
    if run.roll(troop.player, f"{troop.name}: repairs", roll)[0].result.passed and troop.statuses:
        run.set_condition(troop.id, which_status(run, troop), False)


def which_status(run: Run, troop: Troop) -> str:
    choices = tuple((status, status) for status in troop.statuses)
    field = Field("status", "Status to shed", "choice", choices[0][0], choices)
    return str(run.pick(troop.player, troop.name, field, troop.id))


def in_aura(run: Run, troop: Troop, rule: str, trait: str, *, seen: bool = False) -> bool:
    """Whether a unit with the trait is within 18" of a friend with the rule."""
    if not troop.has_trait(trait):
        return False
    givers = tuple(other.id for other in troops(run, troop.player) if other.any_has(rule))
    if troop.id in givers:
        return True
    near = Within(troop.id, _AURA_RANGE, givers, likely=True, seen=seen)
    return bool(
        run.survey(Prompt("aura", troop.player, rule, units=(troop.id,)), near=near)["near"]
    )
