"""The Charge sub-phase: the set-up move, volleys, the target's reaction, and the Charge Roll."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt
from rules_engine.battle.queries import Move, Rarely, Sees, folded
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.combat.plan import Plan
from rules_engine.combat.rolls import Faces, Result, roll
from rules_engine.combat.sides import Situation
from rules_engine.rulesets.heresy3.battle import (
    casualties,
    checks,
    powers,
    psychic,
    reactions,
    state,
    strides,
    upkeep,
)
from rules_engine.rulesets.heresy3.battle.gunfire import Fire, guns
from rules_engine.rulesets.heresy3.battle.queries import Contact, Gap
from rules_engine.rulesets.heresy3.battle.troops import Troop, troops
from rules_engine.rulesets.heresy3.combat import COMBAT

_RANGE = 12
DEMOLITION = "Demolition Vehicle"


def actions(game: Game, player: int) -> Iterator[Action]:
    enemies = troops(game, game.after(player))
    aloft = {enemy.id: "Flyers cannot be charged." * enemy.any_is("flyer") for enemy in enemies}
    for troop in troops(game, player):
        if why := _refusal(troop):
            yield Action(("charge", troop.id), "Charge", troop.id, refusal=why)
            continue
        note = "Disordered: no set-up move, volley or bonuses." * disordered(troop)
        for enemy, why in aloft.items():
            yield Action(("charge", troop.id, enemy), "Charge", troop.id, enemy, why, note)


def _refusal(troop: Troop) -> str:
    game, unit = troop.game, troop.id
    reasons = {
        "Vehicles do not charge.": troop.vehicle and not troop.all_have(DEMOLITION),
        "It has charged this turn.": game.get(state.CHARGE, unit),
        "It Rushed.": game.get(state.MOVED, unit) == "Rushed",
        "It Infiltrated.": game.round == 1 and game.get(state.INFILTRATED, unit),
    }
    found = next((reason for reason, holds in reasons.items() if holds), "")
    return found or game.get(state.NO_CHARGE, unit) or strides.rooted(troop)


def disordered(troop: Troop) -> bool:
    return bool(troop.statuses) or troop.game.get(state.DISORDERED, troop.id)


def charge(run: Run, unit: str, target_id: str) -> None:
    troop, target = Troop(run, unit), Troop(run, target_id)
    run.set(state.DISORDERED, disordered(troop), unit)
    answers = _declare(run, troop, target)
    if answers["gap"] is None or not answers["seen"] or not (troop.on_table and target.on_table):
        run.log(f"{troop.name} cannot reach or see {target.name}, and may choose again.", unit=unit)
        return
    casualties.allocate(run, troop, answers)
    run.set(state.CHARGE, "Charge failed", unit)
    run.log(f"{troop.name} charges {target.name}.", "charge", unit=unit)
    step = strides.set_up_move(troop) if answers.get("set-up") else 0
    if step and _closes(run, troop, target, step, answers["gap"], sure=True):
        return
    if step:
        run.log(f'{troop.name} makes a set-up move of {step}".', "move", unit=unit)
        forward = Move(unit, step, strides.gait(troop), toward=target_id)
        run.survey(Prompt("set-up", troop.player, "Set-up move", units=(unit,)), move=forward)
    gap = max(answers["gap"] - step, 1)
    before = len(troop.figures), len(target.figures)
    evaded = not target.locked and _volleys(run, troop, target, gap, answers)
    if troop.on_table and target.on_table and _presses_on(run, troop, answers):
        same = before == (len(troop.figures), len(target.figures)) and not evaded
        _roll(run, troop, target, gap + evaded, sure=same)


def _declare(run: Run, troop: Troop, target: Troop) -> Answers:
    fields, volley = [], Fire(troop, target, "volley", _RANGE)
    step = 0 if disordered(troop) else strides.set_up_move(troop)
    raging = powers.RAGE.name in run.get(state.BOONS, troop.id)
    may_fire = volley.arms and not (disordered(troop) or target.locked or raging)
    if step:
        fields.append(folded(Field("set-up", f'Make the set-up move of {step}"', "yes", True)))
    if may_fire:
        fields.append(Field("volley", "Fire a volley on the way in", "yes", True))

    def preview(answers: Answers) -> Plan:
        gap = (answers["gap"] or _RANGE) - (step if answers.get("set-up") else 0)
        if answers.get("volley") and gap > 0:
            return volley.plan({**answers, "distance": gap})
        situation = Situation("round", charged=not disordered(troop))
        return COMBAT.plan(troop.side(), target.side(), situation)

    fields += map(folded, casualties.allocation(troop))
    units, title = (troop.id, target.id), f"Charge {target.name}"
    return run.survey(
        Prompt("charge", troop.player, title, tuple(fields), "", units, "Charge", preview=preview),
        gap=Gap(troop.id, target.id, _RANGE),
        seen=Rarely(Sees(troop.id, target.id)),
        **{key: Rarely(query) for key, query in volley.queries().items() if may_fire},
    )


def _volleys(run: Run, troop: Troop, target: Troop, gap: int, declared: Answers) -> int:
    """The charger's, then the target's or its reaction. Gives the inches that the target evades."""
    answers = _brace(run, Fire(target, troop, "volley", gap), bool(declared.get("volley")))
    reaction = answers.get("reaction", "")
    casualties.allocate(run, target, answers)
    psychic.react(run, target, reaction, troop)
    if declared.get("volley"):
        Fire(troop, target, "volley", gap).roll(run, declared)
    if not (troop.figures and target.figures):
        return 0
    if reaction == "Overwatch":
        reactions.fire(run, Fire(target, troop, "overwatch", gap), reaction)
    elif answers.get("volley"):
        Fire(target, troop, "volley", gap).roll(run, answers)
    if reaction != "Evade" or not troop.figures:
        return 0
    reactions.spend(run, target, reaction)
    strides.move(run, target, target.slowest("I"), "evades")
    return target.slowest("I")


def _brace(run: Run, volley: Fire, under_fire: bool) -> Answers:
    """The target's one question, if there is anything to decide."""
    target, enemy = volley.troop, volley.target
    offered = {
        "Overwatch": guns(target, "overwatch"),
        "Evade": target.all_are("light", "cavalry") and not strides.rooted(target),
    }
    choices = [
        (r, r) for r, can in offered.items() if can and not reactions.refusal(target, r, enemy)
    ]
    choices += psychic.own_reactions(target, powers.CHARGED, enemy)
    if not (choices or volley.arms or (under_fire and casualties.must_allocate(target))):
        return {}
    note = reactions.cost_note(run, target.player)
    reaction = Field("reaction", "Reaction", "choice", "", (("", "None"), *choices), help=note)
    reply = Field("volley", "Fire a volley, unless on Overwatch", "yes", True)
    fields = (
        *[reaction] * bool(choices),
        *[reply] * bool(volley.arms),
        *casualties.allocation(target),
    )

    def preview(answers: Answers) -> Plan | None:
        if answers.get("reaction") == "Overwatch":
            return replace(volley, kind="overwatch").plan({**answers, "cover": 0})
        return volley.plan(answers) if answers.get("volley") else None

    title, units = f"{enemy.name} charges {target.name}", (target.id, enemy.id)
    prompt = Prompt("brace", target.player, title, fields, units=units, preview=preview)
    queries = volley.queries() if volley.arms else {}
    return run.survey(prompt, **{key: Rarely(query) for key, query in queries.items()})


def _presses_on(run: Run, troop: Troop, declared: Answers) -> bool:
    """With Firestorm, a unit may stop after its volley."""
    if not (declared.get("volley") and troop.any_has("Firestorm")):
        return True
    field = Field("press on", "Make the Charge Roll", "yes", True)
    return bool(run.pick(troop.player, "Firestorm", field, troop.id))


def _roll(run: Run, troop: Troop, target: Troop, gap: int, *, sure: bool) -> None:
    fast = troop.least("Fast")

    def judge(faces: Faces) -> Result:
        return Result(passed=max(faces) + fast >= gap, amount=max(faces) + fast)

    why = ["The higher of two dice", *[f"Fast: +{fast}"] * bool(fast)]
    [thrown] = run.roll(
        troop.player, f"{troop.name}: charge", roll("Charge Roll", f'{gap}"', judge, why, dice=2)
    )
    if _closes(run, troop, target, max(thrown.faces) + fast, gap, sure=sure):
        return
    run.log(f"{troop.name} falls short.", unit=troop.id)
    if troop.figures and troop.all_have(DEMOLITION):
        model = troop.figures[0]
        casualties.remove(run, [model])
        upkeep.explode(run, model)
    checks.resist(run, troop, "Stunned", "Failed charge")


def _closes(run: Run, troop: Troop, target: Troop, inches: int, gap: int, *, sure: bool) -> bool:
    reach = Contact(
        troop.id, (target.id,), inches, strides.gait(troop), expected=inches >= gap, sure=sure
    )
    prompt = Prompt("contact", troop.player, f"Charge {target.name}", units=(troop.id, target.id))
    if not run.survey(prompt, contact=reach)["contact"]:
        return False
    upkeep.lock(run, troop.id, target.id)
    run.set(state.CHARGE, "Charged", troop.id)
    run.log(f"{troop.name} reaches {target.name}.", "charge", unit=troop.id)
    return True
