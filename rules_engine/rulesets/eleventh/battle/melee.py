"""Charges, which are rolled before their targets are picked, and the steps of the Fight phase."""

from __future__ import annotations

import math

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.queries import named
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.combat.sides import Situation
from rules_engine.rulesets.eleventh.battle import movement, shots
from rules_engine.rulesets.eleventh.battle.stratagems import (
    BOLD_INTERVENTION,
    COUNTEROFFENSIVE,
    CRUSHING_IMPACT,
    EPIC_CHALLENGE,
    HEROIC_INTERVENTION,
)
from rules_engine.rulesets.strikes.book import plain
from rules_engine.rulesets.turns import attacks, charges, fights, state, stratagems, units
from rules_engine.rulesets.turns.edition import Form, edition
from rules_engine.rulesets.turns.queries import CloseIn

_BOLD_REACH = 6


def _refusal(game: Game, unit: str) -> str:
    aircraft = "aircraft" in units.keywords(game, unit)
    return "An Aircraft never charges." if aircraft else charges.refusal(game, unit)


def out_of_reach(game: Game, unit: str, target: str) -> str:
    ours, theirs = units.keywords(game, unit), units.keywords(game, target)
    apart = any("aircraft" in a and "fly" not in b for a, b in ((ours, theirs), (theirs, ours)))
    return "Only units that can Fly meet an Aircraft in melee." if apart else ""


def charge_actions(game: Game, player: int) -> list[Action]:
    found = charges.actions(game, player, _refusal, out_of_reach)
    able = dict.fromkeys(action.unit for action in found if not action.refusal)
    return found + [action for unit in able for action in movement.ways(game, unit)]


def charge(run: Run, unit: str, target: str) -> None:
    """The target only says what roll is hoped for: any enemy within the roll can be picked."""
    cost = movement.gait(run, unit)[1]
    title = f"{run.name(unit)} charges {run.name(target)}"
    prompt = Prompt("charge", run.owner(unit), title, units=(unit, target), button="Roll")
    gap = run.survey(prompt, gap=charges.gap(run, unit, target, -cost))["gap"]
    if gap > charges.REACH:
        charges.out_of_reach(run, unit, target)
        return
    rolled = charges.roll_for(run, unit, math.ceil(gap) + cost) - cost
    hoped = (target,) if rolled >= gap else ()
    foes = tuple(foe for foe in units.enemies(run, unit) if foe != target or hoped)
    _move(run, unit, rolled, foes, hoped)


def _move(run: Run, unit: str, inches: int, foes: state.Names, likely: state.Names) -> None:
    reach = edition(run).engagement_range
    able = tuple(f for f in foes if not out_of_reach(run, unit, f)) if inches > reach else ()
    query = CloseIn(unit, inches, reach, able, likely, inches, movement.gait(run, unit)[0])
    title = f'{run.name(unit)} can charge {inches}"'
    prompt = Prompt("charge move", run.owner(unit), title, units=(unit,))
    charges.arrive(run, unit, run.survey(prompt, foes=query)["foes"])
    if units.engaged(run, unit) and units.is_large(run, unit) and run.owner(unit) == run.active:
        run.then("impact", unit)


def impact(run: Run, unit: str) -> None:
    foes = named(run, units.engaged(run, unit))
    if not foes or not stratagems.can_use(run, CRUSHING_IMPACT, unit):
        return
    choices = (("", "Not now"), *foes)
    field = Field(
        "impact", CRUSHING_IMPACT.label, "choice", "", choices, help=CRUSHING_IMPACT.effect
    )
    if target := run.pick(run.owner(unit), f"{CRUSHING_IMPACT.name}?", field, unit):
        form = Form(options={"crushing_impact": "on"}, stratagems={"impact": CRUSHING_IMPACT})
        situation = Situation("melee", charged=True, weapons=frozenset())
        side = units.side(run, unit)
        attack = attacks.Attack(run, unit, target, form, lambda _: side, lambda _: situation)
        if attack.is_possible({}):
            attack.roll({"impact": True})


def _can_intervene(game: Game, unit: str) -> bool:
    words = units.keywords(game, unit)
    return not _refusal(game, unit) and (
        "vehicle" not in words or bool(words & {"character", "walker"})
    )


def end_charges(run: Run) -> None:
    """Heroic Intervention. With no charge made, it is offered from round 2."""
    player, foes = run.after(run.active), units.units(run, run.active)
    chargers = tuple(foe for foe in foes if run.get(state.CHARGED, foe))
    able = [unit for unit in units.units(run, player) if _can_intervene(run, unit)]
    fields = (
        *stratagems.field(run, "answer", HEROIC_INTERVENTION, able if chargers else ()),
        *stratagems.field(run, "bold", BOLD_INTERVENTION, able if foes else ()),
    )

    def check(answers: Answers) -> None:
        if sum(map(bool, answers.values())) > 1:
            raise RefusedCommand("Heroic Intervention is used once: pick one unit.")

    if not fields or (not chargers and run.round == 1):
        return
    answers = run.ask(Prompt("intervene", player, "Heroic Intervention?", fields, check=check))
    if unit := answers.get("answer"):
        stratagems.pay(run, HEROIC_INTERVENTION, unit)
        _move(run, unit, charges.roll_for(run, unit, 2), chargers, chargers[:1])
    elif unit := answers.get("bold"):
        stratagems.pay(run, BOLD_INTERVENTION, unit)
        _move(run, unit, min(_BOLD_REACH, charges.roll_for(run, unit, 2)), tuple(foes), ())


def fight_actions(game: Game, player: int) -> list[Action]:
    found = fights.actions(game, player, COUNTEROFFENSIVE if player != game.active else None)
    picks, theirs = fights.due(game), units.units(game, game.after(player))
    passed = {
        kind
        for foe in (theirs if player == game.active else ())
        for kind in game.get(state.CLOSED_IN, foe)
    }
    for unit in units.units(game, player):
        engaged = bool(units.engaged(game, unit))
        involved = engaged or game.get(state.WAS_ENGAGED, unit) or game.get(state.CHARGED, unit)
        if not involved:
            continue
        if engaged and not game.get(fights.LAST) and fights.PILE_IN not in passed:
            found += fights.closing(game, unit, fights.PILE_IN, 'Up to 3", before anybody fights')
        its_pick = not picks or game.owner(picks[0]) == player
        if not engaged and its_pick and fights.may_fight(game, unit):
            found += fights.closing(game, unit, fights.OVERRUN, 'Pile in to an enemy within 5"')
        if not picks and fights.CONSOLIDATE not in passed:
            note = 'Up to 3": toward its foes, else an enemy or an objective within 3"'
            found += fights.closing(game, unit, fights.CONSOLIDATE, note)
    return found


def fight_form(game: Game, unit: str, target: str) -> Form:
    weapons = (weapon for _, _, models, _ in units.groups(game, unit) for weapon in models.weapons)
    words = " ".join(
        plain(rule.name) for weapon in weapons if weapon.melee for rule in weapon.rules
    )
    found = Form(fields=shots.choices(game, words, target))
    duel = "character" in units.keywords(game, unit) and len(units.members(game, target)) > 1
    if duel and stratagems.can_use(game, EPIC_CHALLENGE, unit):
        label, note = EPIC_CHALLENGE.label, EPIC_CHALLENGE.effect
        found.fields.insert(0, Field("epic_challenge", label, "yes", False, help=note))
        found.stratagems["epic_challenge"] = EPIC_CHALLENGE
    return found


PROCEDURES: dict[str, Procedure] = {"charge": charge, "impact": impact}
