"""Psychic powers, Nullify, and the reactions that a unit's own abilities give it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import Within, named
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.heresy3.battle import checks, powers, reactions, state, strides
from rules_engine.rulesets.heresy3.battle.powers import Power
from rules_engine.rulesets.heresy3.battle.queries import SeesAny
from rules_engine.rulesets.heresy3.battle.troops import Figure, Troop, troops, wounds_left


def actions(game: Game, player: int) -> Iterator[Action]:
    for troop in troops(game, player):
        for power in (power for power in troop.powers if game.phase in power.when):
            label, why = f"Manifest {power.name}", _refusal(troop, power)
            if why:
                yield Action(("manifest", troop.id, power.name), label, troop.id, refusal=why)
                continue
            note = "" if power.applied else "Its Check is rolled; you apply its effect."
            for target in troops(game, game.after(player) if power.curse else player):
                call = ("manifest", troop.id, power.name, target.id)
                yield Action(call, label, troop.id, target.id, _immunity(target, power), note)


def _refusal(troop: Troop, power: Power) -> str:
    if troop.game.get(state.MANIFESTED, troop.id):
        return "It has used a power this turn."
    if power is powers.MIND_BURST and troop.game.get(state.MOVED, troop.id):
        return "This power takes the place of its move."
    return ""


def _immunity(target: Troop, power: Power) -> str:
    game = target.game
    if power is powers.MIND_BURST and (target.locked or target.vehicle):
        return "It has no hold on vehicles or units in combat."
    if power is powers.TRANQUILLITY and not _psyker(target):
        return "It holds no Psyker."
    if power is powers.RAGE and (target.locked or game.get(state.CHARGE, target.id)):
        return "It is for a unit that is about to charge."
    return "It has no Willpower to resist with." * (power.curse and target.vehicle)


def _psyker(troop: Troop) -> Figure | None:
    gifted = [
        model
        for model in troop.kinds
        if "psyker" in model.group.traits or any(power.psychic for power in model.kind.powers)
    ]
    return max(gifted, key=lambda model: model.stat("WP"), default=None)


def manifest(run: Run, unit: str, name: str, target_id: str) -> None:
    troop, target = Troop(run, unit), Troop(run, target_id)
    power, caster = next(pair for pair in troop.powers.items() if pair[0].name == name)
    if unit != target_id:
        near = Within(target_id, power.reach, (unit,), likely=True, seen=True)
        prompt = Prompt("manifest", troop.player, name, units=(unit, target_id), button="Manifest")
        if not run.survey(prompt, near=near)["near"]:
            return
    run.set(state.MANIFESTED, True, unit)
    run.set(state.JUST_MOVED, ())
    if power is powers.MIND_BURST:
        run.set(state.MOVED, "Held", unit)
    run.log(f"{troop.name} manifests {name} on {target.name}.", "psychic", unit=unit)
    _work(run, power, troop, caster, target)


def _work(
    run: Run, power: Power, troop: Troop, caster: Figure, target: Troop, lost: Sequence[Figure] = ()
) -> None:
    """A Blessing needs the caster's Check; a Curse needs the target to fail one."""
    checker = target if power.curse else troop
    changes = {"Fear": -checks.fear(run, [checker])[checker.id]}
    changes["Tranquillity"] = -2 * (not power.curse and run.get(state.STILLED, troop.id))
    value = target.for_check("WP") if power.curse else caster.stat("WP")
    purpose = f"{'resist' if power.curse else 'manifest'} {power.name}"
    thrown = checks.throw(run, checker, "WP", value, purpose, changes)
    works = thrown.result.passed != power.curse
    if works and not (power.curse and _nullified(run, troop, caster, target)):
        _take_effect(run, power, target, lost)
    else:
        run.log(f"{power.name} has no effect.")
    checks.perils(run, troop, thrown, caster.stat("WP"))


def _take_effect(run: Run, power: Power, target: Troop, lost: Sequence[Figure] = ()) -> None:
    if not power.applied:
        run.log(f"{power.name} works. Apply its effect by hand.", not_applied=[power.name])
    elif power is powers.MIND_BURST:
        run.set(keys.CONDITIONS, (), target.id)
        strides.fall_back(run, target)
        if not checks.passes(run, target, "Ld", f"{power.name}, or Routed", {"Fear": 0}):
            checks.gain(run, target, "Routed")
    elif power is powers.TRANQUILLITY:
        run.set(state.STILLED, True, target.id)
        run.log(f"{target.name} has -2 Willpower to manifest powers.", unit=target.id)
    elif power is powers.RESURRECTION:
        _raise(run, target, lost)
    else:
        run.set(state.BOONS, (*run.get(state.BOONS, target.id), power.name), target.id)
        run.log(f"{target.name} is under {power.name} for this phase.", unit=target.id)


def _raise(run: Run, troop: Troop, lost: Sequence[Figure]) -> None:
    kinds = {model.id: model for model in {m.kind: m for m in lost}.values()}
    best = max(kinds.values(), key=lambda model: model.group.wounds)
    choices = tuple((key, model.name) for key, model in kinds.items())
    field = Field("raised", "Model to bring back", "choice", best.id, choices)
    model = kinds[run.pick(troop.player, "Resurrection", field, troop.id)]
    if run.roll(troop.player, f"{model.name}: Resurrection", at_least("Resurrection", 4))[
        0
    ].result.passed:
        left = list(run.wounds(model.piece))
        left[model.place] = model.group.wounds
        run.set_wounds(model.piece, left)
        run.set(state.FUSES, tuple(each for each in run.get(state.FUSES) if each != model.id))


def _nullified(run: Run, troop: Troop, caster: Figure, target: Troop) -> bool:
    able = {
        other.id: (other, psyker)
        for other in troops(run, target.player)
        if (psyker := _psyker(other)) and not reactions.refusal(other, "Nullify", troop)
    }
    choices, note = (
        (("", "No reaction"), *named(run, able)),
        reactions.cost_note(run, target.player),
    )
    field = Field("nullify", "Nullify with", "choice", "", choices, help=note)
    if (unit := run.pick(target.player, "The Curse takes hold", field, target.id)) not in able:
        return False
    other, psyker = able[unit]
    sight = {"seen": SeesAny(unit, (troop.id, target.id))} if unit != target.id else {}
    prompt = Prompt("nullify sight", other.player, "Nullify", units=(unit,))
    if not run.survey(prompt, **sight).get("seen", True):
        return False
    reactions.spend(run, other, "Nullify")
    changes = {"Against the caster's Willpower": psyker.stat("WP") - caster.stat("WP")}
    changes["Fear"] = -checks.fear(run, [other])[unit]
    thrown = checks.throw(run, other, "WP", psyker.stat("WP"), "Nullify", changes)
    checks.perils(run, other, thrown, psyker.stat("WP"))
    return thrown.result.passed


def own_reactions(troop: Troop, moment: str, enemy: Troop) -> list[tuple[str, str]]:
    """As choices for a prompt. Resurrection waits until there are casualties."""
    return [
        (power.name, power.name + " (effect by hand)" * (not power.applied))
        for power in troop.powers
        if moment in power.when and power is not powers.RESURRECTION
        if not reactions.refusal(troop, power.name, enemy)
    ]


def react(run: Run, troop: Troop, name: str, enemy: Troop) -> None:
    """Make the reaction of this name, if it is one of the unit's own."""
    for power, model in troop.powers.items():
        if power.name == name:
            reactions.spend(run, troop, name)
            if power.psychic:
                _work(run, power, troop, model, enemy if power.curse else troop)
            elif power is not powers.MEDIC:
                _take_effect(run, power, troop)
            return


def resurrection(run: Run, troop: Troop, before: Sequence[Figure], enemy: Troop) -> None:
    """After a shooting attack, for the models that stood before it."""
    power = powers.RESURRECTION
    caster = next((model for model in before if power in model.kind.powers), None)
    lost = [model for model in before if not wounds_left(run, model)]
    if caster and lost and not reactions.refusal(troop, power.name, enemy):
        note = reactions.cost_note(run, troop.player)
        field = Field("resurrect", "Try Resurrection", "yes", False, help=note)
        if run.pick(troop.player, f"{troop.name} has lost models", field, troop.id):
            reactions.spend(run, troop, power.name)
            _work(run, power, troop, caster, troop, lost)
