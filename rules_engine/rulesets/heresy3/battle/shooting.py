"""The Attack sub-phase: who may shoot at whom, and the target's reaction."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt
from rules_engine.battle.queries import folded
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.combat.plan import Plan
from rules_engine.rulesets.heresy3.battle import casualties, powers, psychic, reactions, state
from rules_engine.rulesets.heresy3.battle.gunfire import Fire, guns
from rules_engine.rulesets.heresy3.battle.troops import Troop, troops
from rules_engine.rulesets.heresy3.combat import settings

_RETURN_FIRE = "Return Fire"


def actions(game: Game, player: int) -> Iterator[Action]:
    enemies = troops(game, game.after(player))
    covered = {enemy.id: "It is locked in combat." * enemy.locked for enemy in enemies}
    for troop in troops(game, player):
        if why := _refusal(troop):
            yield Action(("shoot", troop.id), "Shoot", troop.id, refusal=why)
            continue
        done = game.get(state.SHOT_AT, troop.id)
        for enemy, why in covered.items():
            why = why or "It has shot at that unit." * (enemy in done)
            yield Action(("shoot", troop.id, enemy), "Shoot", troop.id, enemy, why)


def _refusal(troop: Troop) -> str:
    game = troop.game
    reasons = {
        "It has shot.": game.get(state.SHOT_AT, troop.id) and not game.get(state.UNFIRED, troop.id),
        "It is locked in combat.": troop.locked,
        "It Rushed.": game.get(state.MOVED, troop.id) == "Rushed"
        and not troop.all_are("light", "rapid"),
        "It fires only as a reaction.": troop.any_has("Automated Fire Protocols"),
        "It has nothing to fire.": not guns(troop),
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def shoot(run: Run, unit: str, target_id: str) -> None:
    troop, target = Troop(run, unit), Troop(run, target_id)
    fire = Fire(troop, target)
    splitting = bool(run.get(state.SHOT_AT, unit))

    def plan(answers: Answers) -> Plan:
        return fire.plan({"split": splitting, **answers})

    title, fields = f"Shoot at {target.name}", tuple(_choices(fire, splitting))
    prompt = Prompt(
        "shoot", troop.player, title, fields, "", (unit, target_id), "Fire", preview=plan
    )
    answers = {"split": splitting, **run.survey(prompt, **fire.queries())}
    if not plan(answers).stages:
        run.log(f"{troop.name} cannot reach or see {target.name}, and may choose again.", unit=unit)
        return
    fired = {arm.item for arm in fire.arms if arm.name in answers.get("weapons", [arm.name])}
    left = dict.fromkeys(arm.item for arm in fire.arms if arm.item not in fired)
    run.set(state.UNFIRED, tuple(left) if answers["split"] else (), unit)
    run.set(state.SHOT_AT, (*run.get(state.SHOT_AT, unit), target_id), unit)
    reaction = _defend(run, target, troop)
    reply, before = Fire(target, troop, "reaction"), target.figures
    psychic.react(run, target, reaction, troop)
    fire.roll(run, {**answers, "medic": reaction == powers.MEDIC.name})
    if not reaction:
        psychic.resurrection(run, target, before, troop)
    if reaction == _RETURN_FIRE and troop.figures:
        reactions.fire(run, reply, reaction)


def _choices(fire: Fire, splitting: bool) -> Iterator[Field]:
    arms = fire.arms
    limited = [arm.name for arm in arms if arm.rules.has("Limited")]
    if len(arms) > 1:
        choices = tuple((arm.name, arm.name + " (Limited)" * (arm.name in limited)) for arm in arms)
        usual = tuple(name for name, _ in choices if name not in limited) or tuple(limited)
        note = "Of those ticked, each model uses what does most harm."
        field = Field("weapons", "Weapons", "several", usual, choices, least=1, help=note)
        yield field if limited or splitting else folded(field)
    if fire.troop.vehicle and len({arm.item for arm in arms}) > 1 and not splitting:
        label = "Split fire: the weapons left unticked shoot at other units"
        yield folded(Field("split", label, "yes", False))
    rules = {name for arm in arms for name in arm.rules.names}
    rules |= {name for model in fire.troop.kinds for name in model.group.rules.names}
    if "Shot Selector" in rules:
        loads = next(option.choices for option in settings.OPTIONS if option.key == "selector")
        yield Field("selector", "Shot Selector", "choice", loads[0][0], loads)
    if "Force" in rules:
        yield Field("force", "Use Force, and risk Perils of the Warp", "yes", True)


def _defend(run: Run, target: Troop, enemy: Troop) -> str:
    """The defender's one question, if there is anything to decide. Gives the reaction."""
    choices = psychic.own_reactions(target, powers.SHOT, enemy)
    if not reactions.refusal(target, _RETURN_FIRE, enemy) and guns(target, "reaction"):
        choices.insert(0, (_RETURN_FIRE, _RETURN_FIRE))
    if not choices and not casualties.must_allocate(target):
        return ""
    note = reactions.cost_note(run, target.player)
    field = Field("reaction", "Reaction", "choice", "", (("", "None"), *choices), help=note)
    fields = (*[field] * bool(choices), *casualties.allocation(target))
    title = f"{enemy.name} shoots at {target.name}"
    answers = run.ask(Prompt("defend", target.player, title, fields, units=(target.id, enemy.id)))
    casualties.allocate(run, target, answers)
    return str(answers.get("reaction", ""))
