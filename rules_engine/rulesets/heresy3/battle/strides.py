"""How far units go, and the moves that several phases share."""

from __future__ import annotations

from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import Gait, Move, Within
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.rulesets.heresy3.battle import casualties, checks
from rules_engine.rulesets.heresy3.battle.queries import AtOwnEdge, March
from rules_engine.rulesets.heresy3.battle.troops import Troop, troops

_DIFFICULT = 2
_RALLYING_RANGE = 12
_SET_UP_MOVES = ((6, 1), (9, 2), (11, 3), (13, 4), (19, 5))


def rooted(troop: Troop) -> str:
    """Why it cannot make a move of its own choosing."""
    reasons = {
        "It is locked in combat.": troop.locked,
        "It is Routed, and falls back by itself.": "Routed" in troop.statuses,
        "It is Pinned.": "Pinned" in troop.statuses,
        "It cannot move.": not troop.slowest("M"),
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def gait(troop: Troop) -> Gait:
    return Gait(flies=troop.all_are("antigrav", "flyer"))


def sure_footed(troop: Troop) -> bool:
    return troop.any_has("Move Through Cover") or troop.any_is("superheavy", "flyer")


def slowed(troop: Troop) -> int:
    """What difficult terrain takes off its Movement."""
    return 0 if sure_footed(troop) or troop.any_has("Dozer Blade") else _DIFFICULT


def rush(troop: Troop) -> int:
    """0 if it cannot."""
    if troop.any_is("heavy") or (troop.vehicle and not troop.all_are("rapid")):
        return 0
    extra = 6 if troop.vehicle else troop.slowest("I") + 2 * troop.all_are("light")
    return troop.slowest("M") + extra + troop.least("Fast")


def set_up_move(troop: Troop) -> int:
    """By Initiative plus Movement, or for Heavy models Movement alone."""
    paces = (m.stat("M") + (0 if m.is_a("heavy") else m.stat("I")) for m in troop.kinds)
    pace = min(paces, default=0)
    return next((inches for most, inches in _SET_UP_MOVES if pace <= most), 6)


def up_to(inches: int, penalty: int = 0) -> str:
    rough = f' ({max(inches - penalty, 0)}" through difficult terrain)' * bool(penalty)
    return f'up to {inches}"{rough}'


def move(
    run: Run, troop: Troop, inches: int, verb: str, penalty: int = 0, out_of: str = ""
) -> None:
    run.log(f"{troop.name} {verb} {up_to(inches, penalty)}.", "move", unit=troop.id)
    advance(run, troop, inches, penalty, out_of)


def advance(run: Run, troop: Troop, inches: int, penalty: int = 0, out_of: str = "") -> None:
    """The move itself, with nothing logged."""
    march = March(troop.id, inches, gait(troop), out_of=out_of, slowed=penalty)
    run.survey(Prompt("move", troop.player, f"Move {troop.name}", units=(troop.id,)), move=march)


def fall_back(run: Run, troop: Troop) -> None:
    """Towards its own edge, where a Routed unit rallies or leaves the battle."""
    dice = Dice(1 + troop.all_are("cavalry"), 6, troop.slowest("I"))
    inches = run.total(troop.player, f"{troop.name}: Fall Back", dice)
    run.log(f'{troop.name} falls back {inches}".', "move", unit=troop.id)
    banners = tuple(
        other.id
        for other in troops(run, troop.player)
        if other.id != troop.id and other.any_has("Cohorts Vexilla")
    )
    text = f'Move it {inches}" towards its own table edge.'
    answers = run.survey(
        Prompt("fall back", troop.player, f"{troop.name} falls back", text=text, units=(troop.id,)),
        move=Move(troop.id, inches, gait(troop), toward="own edge"),
        edge=AtOwnEdge(troop.id),
        rallied=Within(troop.id, _RALLYING_RANGE, banners),
    )
    if answers["rallied"]:
        run.set_condition(troop.id, "Routed", False)
    elif answers["edge"] and "Routed" in troop.statuses:
        if checks.passes(run, troop, "Ld", "at the table edge"):
            run.set_condition(troop.id, "Routed", False)
            checks.gain(run, troop, "Suppressed")
        else:
            run.log(f"{troop.name} flees the battlefield.", unit=troop.id)
            casualties.remove(run, troop.figures)
