"""The Shooting phase: who can be shot, what is asked, Smokescreen, Explosives and actions."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field
from rules_engine.battle.queries import Between, Rarely, Within, folded
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.state import Key
from rules_engine.combat.sides import Situation
from rules_engine.rulesets.eleventh.battle.stratagems import EXPLOSIVES, SMOKESCREEN
from rules_engine.rulesets.eleventh.combat.aftermath import BATTLE_SHOCKED
from rules_engine.rulesets.turns import attacks, shooting, state, stratagems, units
from rules_engine.rulesets.turns.edition import Form, edition
from rules_engine.rulesets.turns.queries import Above, MovedAtMost, Sight

_SMOKE = Key("smoke", "", "phase")
"""The unit under a Smokescreen."""
ACTING = Key("acting", False, "turn")
_CAN_HIDE = frozenset({"infantry", "beast", "swarm"})
_HIDDEN_BEYOND = (15, 12)
_SNAP_RANGE, _THROWING_RANGE, _TOWERING_RANGE = 24, 8, 12


def target_refusal(game: Game, unit: str, target: str) -> str:
    foes = units.engaged(game, unit)
    if target in foes:
        return ""
    if foes and not units.is_large(game, unit):
        return "It can shoot only at a unit that it is engaged with."
    if units.engaged(game, target) and not units.is_large(game, target):
        return "The target is engaged, and is no Monster or Vehicle."
    return ""


def snap_targets(game: Game, unit: str) -> list[str]:
    if units.engaged(game, unit) or "titanic" in units.keywords(game, unit):
        return []
    if not units.stands(game, unit) or not shooting.all_guns(game, unit):
        return []
    return [foe for foe in units.enemies(game, unit) if not target_refusal(game, unit, foe)]


def form(game: Game, unit: str, target: str, overwatch: bool) -> Form:
    found, foes = Form(), units.engaged(game, unit)
    words = " ".join(gun.words for gun in shooting.all_guns(game, unit))
    if foes:
        found.options["engaged"] = "target" if target in foes else "other"
    if any(other != unit for other in units.engaged(game, target)):
        found.options["target_engaged"] = "on"
    walked = game.get(state.MOVE, unit) == state.NORMAL and not game.get(state.SET_UP, unit)
    if "heavy" in words and walked and not (foes or overwatch):
        found.queries["moved_little"] = MovedAtMost(unit, 3)
    quiet = game.get(state.SHOT_IN, target) < state.turn_number(game) - 1
    hides = quiet and units.keywords(game, target) & _CAN_HIDE
    sight = Sight(unit, target, _HIDDEN_BEYOND if hides else ())
    found.queries["sight"] = sight if "indirect" in words else Rarely(sight)
    found.queries["plunging_fire"] = Rarely(Above(unit, target, 3))
    if (smoke := game.get(_SMOKE)) == target:
        found.options["smokescreen"] = "on"
    elif smoke and units.stands(game, smoke):
        found.queries["screen"] = Between(unit, target, (smoke,))
        found.read = lambda answers: {"smokescreen": "on"} if answers["screen"] else {}
    found.marks += [_SNAP_RANGE] * overwatch
    found.marks += [_TOWERING_RANGE] * ("towering" in units.keywords(game, unit))
    if (lone := units.ability(game, target, r'lone operative(?: \d+"?)?')) is not None:
        found.marks.append(lone or 12)
    found.fields += choices(game, words, target)
    return found


def choices(game: Game, words: str, target: str) -> list[Field]:
    """The abilities, of those named in `words`, that an attacker may decline."""
    offered = [("decline_lethal_hits", "Decline Lethal Hits")] * ("lethal hits" in words)
    if "precision" in words and len(units.members(game, target)) > 1:
        offered.append(("decline_precision", "Decline Precision"))
    return [folded(Field(key, label, "yes", False)) for key, label in offered]


def start(run: Run) -> None:
    if all(shooting.refusal(run, unit) for unit in units.units(run, run.active)):
        return
    own = units.units(run, run.after(run.active))
    able = [unit for unit in own if "smoke" in units.keywords(run, unit)]
    if unit := stratagems.offer(run, SMOKESCREEN, able, "The enemy is about to shoot."):
        stratagems.pay(run, SMOKESCREEN, unit)
        run.set(_SMOKE, unit)


def actions(game: Game, player: int) -> list[Action]:
    found = shooting.actions(game, player, shooting.refusal)
    if player != game.active:
        return found
    exposed = [foe for foe in units.units(game, game.after(player)) if not units.engaged(game, foe)]
    for unit in units.units(game, player):
        if _can_throw(game, unit):
            label, note = EXPLOSIVES.label, EXPLOSIVES.effect
            found += [Action(("explosives", unit, e), label, unit, e, help=note) for e in exposed]
        if _can_act(game, unit):
            note = "For a mission card; it then cannot shoot or charge"
            found.append(Action(("action", unit), "Begin an action", unit, help=note))
    return found


def _is_free(game: Game, unit: str) -> bool:
    hurried = game.get(state.MOVE, unit) in (state.ADVANCED, state.FELL_BACK)
    return not (hurried or game.get(state.FIRED, unit) or game.get(state.NO_SHOOTING, unit))


def _can_throw(game: Game, unit: str) -> bool:
    armed = bool(units.keywords(game, unit) & {"explosive", "grenade"})
    ready = armed and _is_free(game, unit) and not units.engaged(game, unit)
    return ready and stratagems.can_use(game, EXPLOSIVES, unit)


def _can_act(game: Game, unit: str) -> bool:
    words, rules = units.keywords(game, unit), edition(game)
    if words & {"aircraft", "fortification"} or game.has(unit, BATTLE_SHOCKED):
        return False
    busy = game.get(ACTING, unit) or (units.engaged(game, unit) and "titanic" not in words)
    counts = any(rules.claim(game, piece, 1)[1] for piece in units.members(game, unit))
    return counts and not busy and _is_free(game, unit)


def action(run: Run, unit: str) -> None:
    why = "It has begun an action."
    run.set(ACTING, True, unit)
    run.set(state.NO_CHARGE, why, unit)
    if "titanic" not in units.keywords(run, unit):
        run.set(state.NO_SHOOTING, why, unit)
    run.log(f"{run.name(unit)} begins an action.", unit=unit)


def explosives(run: Run, unit: str, target: str) -> None:
    near = Within(unit, _THROWING_RANGE, (target,), likely=True, seen=True)
    thrown = Form({"near": near}, options={"explosives": "on"}, stratagems={"near": EXPLOSIVES})
    attack = attacks.Attack(
        *(run, unit, target, thrown),
        lambda _: units.side(run, unit),
        lambda given: Situation(distance=1 if given["near"] else 99, weapons=frozenset()),
    )
    answers = attack.ask("explosives", f"{run.name(unit)}: {EXPLOSIVES.label}", "Throw")
    if attack.is_possible(answers):
        attack.roll(answers)


PROCEDURES: dict[str, Procedure] = {"action": action, "explosives": explosives}
