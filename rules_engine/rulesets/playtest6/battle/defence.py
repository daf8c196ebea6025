"""The choices of a unit that is shot at: going to ground, a screen, and whom it loses first."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import named
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.combat.roller import Handful
from rules_engine.rulesets.playtest6.battle import harm, keys, units
from rules_engine.rulesets.playtest6.battle.permissions import barred
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.combat import Squad
from rules_engine.rulesets.playtest6.combat.units import majority
from rules_engine.rulesets.playtest6.combat.weapons import Mode

SCREEN_COVER = 5
_NO_SAVE = 7


class Response(NamedTuple):
    ducks: bool = False
    screen: str = ""


def respond(
    run: Run, attacker: str, target: str, modes: Sequence[Mode], cover: int, between: Sequence[str]
) -> Response:
    """Asked only if it could do some good, or the order of its casualties was never set."""
    fields = []
    if _ducking_helps(run, target, modes, cover):
        text = f"Its cover becomes {(cover or _NO_SAVE) - 1}+ for this turn, and it is shaken."
        fields.append(Field("ground", "Go to ground", "yes", False, help=text))
    if screens := [u for u in between if _can_screen(run, u, target) and cover in (0, 6)]:
        text = "5+ cover. Each such save is a critical hit on the screen, saved on 3+."
        choices = (("", "No"), *named(run, screens))
        fields.append(Field("screen", "Look Out, Sergeant!", "choice", "", choices, help=text))
    order = _order_field(run, target)
    if order and (fields or run.get(keys.LOSE_FIRST, target) is None):
        fields.append(order)
    if not fields:
        return Response()
    title = f"{run.name(attacker)} shoots at {run.name(target)}"
    prompt = Prompt("defend", run.owner(target), title, tuple(fields), units=(target, attacker))
    answers = run.ask(replace(prompt, button="Take the fire"))
    if "first" in answers:
        run.set(keys.LOSE_FIRST, answers["first"], target)
    if ducks := bool(answers.get("ground")):
        run.set(keys.GROUNDED, True, target)
        run.log(f"{run.name(target)} goes to ground.", unit=target)
    if screen := answers.get("screen", ""):
        run.set(keys.SCREENED, True, screen)
    return Response(ducks, screen)


def _ducking_helps(game: Game, unit: str, modes: Sequence[Mode], cover: int) -> bool:
    """R75."""
    squad = units.squad(game, unit)
    if any(g.vehicle and g.type.name != "Walker" for g in squad.present) or cover == 2:
        return False
    if game.get(keys.GROUNDED, unit) or barred(game, unit, "Support"):
        return False
    better = (cover or _NO_SAVE) - 1
    for mode in modes:
        for group in (
            () if mode.area == "Template" or "Ignores Cover" in mode.rules else squad.present
        ):
            saves = group.saves
            armour = 0 if 0 < mode.ap <= saves.armour else saves.armour
            if better < min(armour or _NO_SAVE, saves.invulnerable or _NO_SAVE):
                return True
    return False


def _armour(squad: Squad) -> int:
    return -majority([(-(g.saves.armour or _NO_SAVE), g.count) for g in squad.groups])


def _can_screen(game: Game, unit: str, target: str) -> bool:
    """R76."""
    own, other = units.squad(game, unit), units.squad(game, target)
    unfit = own.vehicle or other.vehicle or own.any_has("Swarm") or own.any_has("Monstrous")
    if unfit or game.owner(unit) != game.owner(target) or game.get(keys.SCREENED, target):
        return False
    return not barred(game, unit, "Support") and _armour(own) > _armour(other)


def shield(run: Run, screen: str, handfuls: Iterable[Handful], attacker: str) -> None:
    saves = (h for h in handfuls if h.step == "Save" and f"Cover {SCREEN_COVER}+" in h.why)
    squad = units.squad(run, screen)
    groups = tuple(
        replace(g, saves=g.saves._replace(invulnerable=min(3, g.saves.invulnerable or 3)))
        for g in squad.groups
    )
    number = sum(handful.passed for handful in saves)
    harm.critical_hits(
        run, screen, number, "Look Out, Sergeant!", attacker, replace(squad, groups=groups)
    )


def _order_field(game: Game, unit: str) -> Field | None:
    groups = units.squad(game, unit).present
    if len(groups) < 2:
        return None
    choices = tuple(
        (g.id, f"{g.name}" + f" ({', '.join(arm.name for arm in g.arms[:3])})" * bool(g.arms))
        for g in groups
    )
    text = "This is remembered. Wounds still go round its armour groups."
    return Field("first", "Lose first", "choice", groups[0].id, choices, help=text)


def order_actions(game: Game, player: int) -> list[Action]:
    """To change an order already given, before the enemy's attacks begin."""
    return [
        Action(("order_casualties", unit), "Choose whom it loses first", unit)
        for unit in units.heads(game, player)
        if game.get(keys.LOSE_FIRST, unit) is not None or game.get(state.ENGAGED, unit)
        if game.phase == "Movement" and len(units.squad(game, unit).present) > 1
    ]


@procedure
def order_casualties(run: Run, unit: str) -> None:
    if field := _order_field(run, unit):
        run.set(keys.LOSE_FIRST, run.pick(run.owner(unit), "Casualties", field, unit), unit)
