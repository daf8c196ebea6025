"""Charges, which name their targets before the roll; Heroic Interventions; the Fight phase."""

from __future__ import annotations

import math

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import Rarely, Reaches, folded, named, names
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.state import Key
from rules_engine.battle.table import Query
from rules_engine.rulesets.ninth.battle.shots import DEFENDING
from rules_engine.rulesets.ninth.battle.stratagems import COUNTER_OFFENSIVE, FIRE_OVERWATCH
from rules_engine.rulesets.turns import charges, fights, shooting, state, stratagems, units
from rules_engine.rulesets.turns.edition import Form, edition
from rules_engine.rulesets.turns.queries import AnyNear, CloseIn, Terrain

_INTERVENED = Key("intervened", False, "turn")
_DIFFICULT = 2


def _heroes(game: Game) -> tuple[str, ...]:
    return tuple(
        unit
        for unit in units.units(game, game.after(game.active))
        if "character" in units.keywords(game, unit) and not game.get(_INTERVENED, unit)
        if not units.engaged(game, unit) and not game.get(state.NO_CHARGE, unit)
    )


def charge_actions(game: Game, player: int) -> list[Action]:
    if player == game.active or fights.has_fights(game):
        return charges.actions(game, player)
    note = 'Once charges are over: move 3" toward an enemy within 3"'
    return [Action(("intervene", u), "Heroic Intervention", u, help=note) for u in _heroes(game)]


def charge(run: Run, unit: str, target: str) -> None:
    player, others = run.owner(unit), [foe for foe in units.enemies(run, unit) if foe != target]
    also = [folded(Field("also", "It also charges", "several", (), named(run, others)))]
    queries: dict[str, Query] = {"gap": charges.gap(run, unit, target, 1)}
    if "fly" not in units.keywords(run, unit):
        queries["difficult"] = Rarely(Terrain("difficult ground", unit, target))
    if "infantry" in units.keywords(run, target):
        queries["defensible"] = Rarely(Terrain("defensible terrain", target))
    title = f"{run.name(unit)} charges {run.name(target)}"
    prompt = Prompt(
        "charge", player, title, (*also,) if others else (), "", (unit, target), "Declare"
    )
    answers = run.survey(prompt, **queries)
    more = {foe: charges.gap(run, unit, foe, 1) for foe in answers.get("also", ())}
    gaps = {target: answers["gap"], **run.survey(Prompt("gaps", player, title), **more)}
    if (gap := max(gaps.values())) > charges.REACH:
        charges.out_of_reach(run, unit, max(gaps, key=gaps.__getitem__))
        return
    run.set(state.DECLARED, True, unit)
    run.log(f"{run.name(unit)} declares a charge at {names(run, gaps)}.", unit=unit)
    if answers.get("defensible"):
        run.set(DEFENDING, True, target)
    run.then("overwatch", unit, tuple(gaps), gap)
    run.then("charge roll", unit, tuple(gaps), gap, _DIFFICULT * bool(answers.get("difficult")))


def overwatch(run: Run, charger: str, targets: state.Names, gap: float) -> None:
    able = [
        unit
        for unit in targets
        if units.stands(run, unit) and not units.engaged(run, unit) and shooting.all_guns(run, unit)
    ]
    if unit := stratagems.offer(run, FIRE_OVERWATCH, able, f"{run.name(charger)} is charging."):
        ranges = {**dict(run.get(state.RANGES, unit)), charger: gap}
        run.set(state.RANGES, tuple(ranges.items()), unit)
        if shooting.shoot(run, unit, charger, FIRE_OVERWATCH):
            run.set(DEFENDING, False, unit)


def charge_roll(run: Run, unit: str, targets: state.Names, gap: float, penalty: int) -> None:
    if not units.stands(run, unit):
        return
    need = math.ceil(gap - edition(run).engagement_range)
    inches = charges.roll_for(run, unit, need + penalty) - penalty
    move = Reaches(unit, targets, inches, edition(run).gait(run, unit)[0])
    prompt = Prompt("charge move", run.owner(unit), "The charge is long enough", units=(unit,))
    reached = inches >= need and run.survey(prompt, reaches=move)["reaches"]
    charges.arrive(run, unit, targets if reached else ())


def end_charges(run: Run) -> None:
    """Where nobody is in combat, a Heroic Intervention is an action and not a question."""
    if fights.has_fights(run):
        prompt = Prompt("heroes", run.after(run.active), "Any Heroic Interventions?")
        for unit in run.survey(prompt, near=AnyNear(_heroes(run), fights.INCHES))["near"]:
            run.then("intervene", unit)


def intervene(run: Run, unit: str) -> None:
    foes = units.enemies(run, unit)
    chargers = tuple(foe for foe in foes if run.get(state.CHARGED, foe))
    move = CloseIn(unit, fights.INCHES, edition(run).engagement_range, foes, chargers[:1])
    prompt = Prompt("intervene", run.owner(unit), "Heroic Intervention", units=(unit,))
    units.engage(run, unit, run.survey(prompt, foes=move)["foes"])
    run.set(_INTERVENED, True, unit)
    now = names(run, units.engaged(run, unit)) or "nobody"
    run.log(f"{run.name(unit)} intervenes, and is engaged with {now}.", unit=unit)


def fight_actions(game: Game, player: int) -> list[Action]:
    found = fights.actions(game, player, COUNTER_OFFENSIVE)
    picks, last = fights.due(game), game.get(fights.LAST)
    for unit in units.units(game, player):
        stranded = game.get(state.CHARGED, unit) and not units.engaged(game, unit)
        if unit in picks or (stranded and fights.may_fight(game, unit)):
            found += fights.closing(game, unit, fights.PILE_IN, 'Up to 3", before it attacks')
        elif last and last[0] == unit:
            found += fights.closing(
                game, unit, fights.CONSOLIDATE, 'Up to 3", to the nearest enemy'
            )
    return found


def strike_refusal(game: Game, unit: str, target: str) -> str:
    declared = game.get(state.CHARGED, unit)
    if declared and target not in declared and not game.get(_INTERVENED, target):
        return "A charger strikes only its declared targets, and units that intervened."
    return ""


def fight_form(game: Game, unit: str, target: str) -> Form:
    found = Form(options={"defensible": "on"} if game.get(DEFENDING, unit) else {})
    if not game.get(state.CHARGED, target):
        found.queries["heavy_cover"] = Rarely(Terrain("heavy cover", target))
    return found


PROCEDURES: dict[str, Procedure] = {
    "charge": charge,
    "overwatch": overwatch,
    "charge roll": charge_roll,
    "intervene": intervene,
}
