"""The Psychic phase. The defender sees a test's result before choosing to deny it."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt
from rules_engine.battle.queries import Near, named
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.state import Key
from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Plan
from rules_engine.combat.rolls import Faces, Result, roll
from rules_engine.combat.sides import Situation
from rules_engine.rulesets.ninth.combat import COMBAT
from rules_engine.rulesets.ninth.combat.psychic import PERILS
from rules_engine.rulesets.turns import attacks, casualties, state, stratagems, units
from rules_engine.rulesets.turns.queries import IsNearest

SMITE = "Smite"
_SMITE_CHARGE, _SMITE_RANGE, _STRONG_SMITE, _DENY_RANGE, _PERILS_RANGE = 5, 18, 11, 24, 6
_D3, _D6 = Dice(1, 3), Dice(1, 6)

_CAST: Key[state.Names] = Key("cast", (), "phase")
"""The powers that a unit has tried."""
_DENIED = Key("denied", 0, "phase")
_TRIED: Key[state.Names] = Key("tried", (), "round")
"""The powers that a player has tried, Smite as often as it was."""


def _allowance(game: Game, unit: str, what: str) -> int:
    return int(game.piece(unit).facts.get(what, "psyker" in units.keywords(game, unit)))


def _refusal(game: Game, unit: str) -> str:
    fell_back = game.get(state.MOVE, unit) == state.FELL_BACK
    if fell_back and "titanic" not in units.keywords(game, unit):
        return "It fell back this turn."
    if len(game.get(_CAST, unit)) >= _allowance(game, unit, "casts"):
        return "It has tried as many powers as it can."
    return game.get(state.DONE, unit)


def _smite_charge(game: Game) -> int:
    return min(20, _SMITE_CHARGE + game.get(_TRIED, game.active).count(SMITE))


def actions(game: Game, player: int) -> list[Action]:
    found = []
    for unit in units.units(game, player) if player == game.active else ():
        if not _allowance(game, unit, "casts"):
            continue
        why = _refusal(game, unit)
        if again := why or "It has tried Smite this phase." * (SMITE in game.get(_CAST, unit)):
            found.append(Action(("smite", unit, ""), SMITE, unit, refusal=again))
        else:
            note = f"Warp charge {_smite_charge(game)}"
            foes = units.enemies(game, unit)
            found += [Action(("smite", unit, foe), SMITE, unit, foe, help=note) for foe in foes]
        for place, (name, charge, _) in enumerate(game.piece(unit).facts.get("powers", ())):
            tried = "Your army has tried it this round." * (name in game.get(_TRIED, player))
            note = f"Warp charge {charge}"
            found.append(Action(("power", unit, place), name, unit, "", why or tried, note))
    return found


def _deniers(run: Run, unit: str) -> Near:
    able = tuple(
        foe
        for foe in units.enemies(run, unit)
        if run.get(_DENIED, foe) < _allowance(run, foe, "denies")
    )
    return Near(unit, _DENY_RANGE, able, able)


def _plan(run: Run, unit: str, target: str, denied: bool, **options: str) -> Plan:
    situation = Situation("psychic", options={**options, "deny": "yes" if denied else "no"})
    return COMBAT.plan(units.side(run, unit), units.side(run, target), situation)


def smite(run: Run, unit: str, target: str) -> None:
    charge = _smite_charge(run)

    def preview(answers: Answers) -> Plan | None:
        earlier = str(charge - _SMITE_CHARGE)
        plan = _plan(run, unit, target, bool(answers["deniers"]), earlier_smites=earlier)
        return plan if answers["nearest"] else None

    title = f"{run.name(unit)}: Smite, warp charge {charge}"
    prompt = Prompt("smite", run.active, title, (), "", (unit, target), "Roll", preview=preview)
    nearest = IsNearest(unit, target, _SMITE_RANGE)
    answers = run.survey(prompt, nearest=nearest, deniers=_deniers(run, unit))
    if not answers["nearest"]:
        run.log(f'Smite strikes only the nearest enemy in sight, within {_SMITE_RANGE}".')
    elif total := _manifest(run, unit, SMITE, charge, answers["deniers"]):
        casualties.mortal_wounds(run, target, _D6 if total >= _STRONG_SMITE else _D3, SMITE, unit)


def power(run: Run, unit: str, place: int) -> None:
    name, charge, text = run.piece(unit).facts["powers"][place]

    def preview(answers: Answers) -> Plan:
        return _plan(run, unit, unit, bool(answers["deniers"]), warp_charge=str(charge))

    title = f"{run.name(unit)}: {name}, warp charge {charge}"
    prompt = Prompt("power", run.active, title, (), text, (unit,), "Roll", preview=preview)
    if _manifest(
        run, unit, name, charge, run.survey(prompt, deniers=_deniers(run, unit))["deniers"]
    ):
        run.log(f"What {name} does is not applied: settle it by hand.", not_applied=(name,))


def _manifest(run: Run, unit: str, name: str, charge: int, deniers: state.Names) -> int:
    """The test's result if the power takes effect, else 0."""
    run.set(_CAST, (*run.get(_CAST, unit), name), unit)
    run.set(_TRIED, (*run.get(_TRIED, run.active), name), run.active)
    plan = _plan(run, unit, unit, False, warp_charge=str(charge))
    if not plan.stages:
        return 0
    with stratagems.rolling(run, unit):
        rolled = run.attack(plan, run.active, unit)
    [test] = rolled.handfuls[0].throws
    casualties.mortal_wounds(run, unit, rolled.asides[attacks.SELF_HARM], PERILS)
    if rolled.asides[attacks.SELF_HARM] and not run.alive(unit):
        casualties.burst(run, unit, PERILS, _PERILS_RANGE, _D3)
    total = sum(test.faces)
    works = test.result.passed and run.alive(unit) and not _denied(run, name, total, deniers)
    run.log(f"{name} {'is manifested' if works else 'fails'}.", unit=unit)
    return total if works else 0


def _denied(run: Run, name: str, total: int, deniers: state.Names) -> bool:
    if not deniers or total >= 12:
        return False
    chance = sum(p for rolled, p in Dice(2, 6).chances().items() if rolled > total)
    choices = (*named(run, deniers), ("", "Do not try"))
    note = f"2D6 must beat {total}: {chance:.0%}."
    field = Field("denier", "Deny the Witch with", "choice", deniers[0], choices, help=note)
    player = run.owner(deniers[0])
    if not (unit := run.pick(player, f"Deny {name}?", field)):
        return False

    def judge(faces: Faces) -> Result:
        return Result((), sum(faces) > total)

    run.set(_DENIED, run.get(_DENIED, unit) + 1, unit)
    with stratagems.rolling(run, unit):
        [throw] = run.roll(
            player, run.name(unit), roll("Deny the Witch", f"{total + 1}+", judge, dice=2)
        )
    return throw.result.passed


PROCEDURES: dict[str, Procedure] = {"smite": smite, "power": power}
