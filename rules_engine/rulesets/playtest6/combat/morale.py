"""Morale after shooting (pinning, heavy casualties) and after a round of combat."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Branch, Pool, Stage, Update, Volley, Wound, once
from rules_engine.combat.rolls import Then, at_least
from rules_engine.rulesets.playtest6.combat.attack import ATTACKERS, TARGET, Blow
from rules_engine.rulesets.playtest6.combat.checks import characteristic_test, morale_check
from rules_engine.rulesets.playtest6.combat.clash import Clash, Event, Standing
from rules_engine.rulesets.playtest6.combat.planning import Draft
from rules_engine.rulesets.playtest6.combat.trees import settled
from rules_engine.rulesets.playtest6.combat.units import Group, Squad

TESTED, SHAKEN, BROKEN, FALLS_BACK = "Tests for casualties", "Shaken", "Broken", "Falls back"
WINS, DRAW, SWEPT, NO_RETREAT, BREAKS_OFF = "Wins", "Draw", "Swept", "No Retreat!", "Hit & Run"


def _exemption(squad: Squad, pinning: bool) -> str:
    """The rule by which it passes without a roll (R30, R34)."""
    if squad.rules.level("Fearless") >= (2 if pinning else 1):
        return "Fearless"
    return "Stunned" if "Stunned" in squad.conditions else ""


def _check(
    draft: Draft, squad: Squad, leadership: int | None, failed: Then, penalty: int, cause: str
) -> Then:
    step = "Pinning check" if cause == "pinning wounds" else "Morale check"
    if rule := _exemption(squad, step == "Pinning check"):
        return (settled(step, "Automatic", ("passed",), [rule]),)
    if "Cold-blooded" in squad.rules:
        chosen = failed if draft.on("choose_to_fail") else ()
        why = [f"Cold-blooded: it chooses to {'fail' if chosen else 'pass'}"]
        return (settled(step, "Automatic", () if chosen else ("passed",), why), *chosen)
    steady = next((name for name in ("Stubborn", "Fearless") if name in squad.rules), "")
    why = [f"{steady}: no penalty" if steady else f"-{penalty} for {cause}"] if penalty else []
    return (morale_check(step, leadership, (), failed, penalty=0 if steady else penalty, why=why),)


def after_shooting(draft: Draft, clash: Clash) -> list[Stage]:
    """Pinning (R116), then heavy casualties (R77). A unit locked in combat takes neither."""
    squad = clash.bodies[TARGET].squad
    had = squad.conditions
    if squad.vehicle or "Locked" in had:
        return []
    broken = Event(TARGET, BROKEN)

    def pinned(state: Standing) -> tuple[int, int | None] | None:
        alive = clash.alive(state)
        return (state.pins, squad.led_by(alive).leadership) if state.pins and any(alive) else None

    def pinning(key: tuple[int, int | None] | None) -> Iterable[Stage]:
        if key is not None:
            breaks = "Shaken" in had and "Fearless" not in squad.rules
            failed = (broken if breaks else Event(TARGET, SHAKEN)).leaf
            leadership = 10 if draft.on("battle_address") else key[1]
            yield once(
                "Pinning", *_check(draft, squad, leadership, failed, key[0], "pinning wounds")
            )

    def mauled(state: Standing) -> tuple[int | None] | None:
        alive = clash.alive(state)
        spared = broken in state.events or "Broken" in had or "Tested" in had or not any(alive)
        heavy = 4 * clash.slain(state) >= clash.models
        return (squad.led_by(alive).leadership,) if heavy and not spared else None

    def casualties(key: tuple[int | None] | None) -> Iterable[Stage]:
        if key is not None:
            failed = broken.leaf + Event(TARGET, FALLS_BACK).leaf
            yield Update(lambda state: state.with_events(Event(TARGET, TESTED)))
            yield once("Heavy casualties", *_check(draft, squad, key[0], failed, 0, ""))

    stages: list[Stage] = [Branch(pinned, pinning), Branch(mauled, casualties)]
    if draft.on("gone_to_ground"):
        stages.append(Update(lambda state: state.with_events(Event(TARGET, SHAKEN))))
    return stages


def combat_result(clash: Clash) -> Update:
    """Who lost the more Wounds, unless a unit was wiped out (R64)."""

    def decide(state: Standing) -> Standing:
        lost = [body.score(own) for body, own in zip(clash.bodies, state.units, strict=True)]
        margin = lost[TARGET] - lost[ATTACKERS]
        standing = [unit for unit in (TARGET, ATTACKERS) if any(clash.alive(state, unit))]
        if len(standing) == 2 and margin:
            standing = [ATTACKERS if margin > 0 else TARGET]
        event = Event(standing[0], WINS) if len(standing) == 1 else Event(TARGET, DRAW)
        return state._replace(margin=margin).with_events(event)

    return Update(decide)


class _Defeat(NamedTuple):
    unit: int
    margin: int
    models: int
    leader: Group
    pursuer: Group


def after_combat(draft: Draft, clash: Clash) -> list[Stage]:
    """The loser's check (R26), No Retreat! (R65) and the sweep (R66)."""

    def defeat(state: Standing) -> _Defeat | None:
        unit = TARGET if state.margin > 0 else ATTACKERS
        alive, winners = clash.alive(state, unit), clash.alive(state, 1 - unit)
        squad = clash.bodies[unit].squad
        if not (state.margin and any(alive) and any(winners)) or "Intractable" in squad.rules:
            return None
        margin, pursuer = abs(state.margin), clash.bodies[1 - unit].squad.led_by(winners)
        return _Defeat(unit, margin, min(margin, sum(alive)), squad.led_by(alive), pursuer)

    def stages(lost: _Defeat | None) -> Iterable[Stage]:
        return () if lost is None else _losing(draft, clash, lost)

    return [Branch(defeat, stages)]


def _losing(draft: Draft, clash: Clash, lost: _Defeat) -> Iterable[Stage]:
    squad = clash.bodies[lost.unit].squad
    held, swept = Event(lost.unit, NO_RETREAT), Event(lost.unit, SWEPT)
    if _exemption(squad, pinning=False) and "Cold-blooded" not in squad.rules:
        yield Update(lambda state: state.with_events(held))
    else:
        failed = _flight(lost, held if "And They Shall Know No Fear" in squad.rules else swept)
        check = _check(draft, squad, lost.leader.leadership, failed, lost.margin, "the margin")
        yield once(f"{squad.name}: lost combat", *check)

    def destroy(state: Standing) -> Standing:
        return state.with_unit(lost.unit, clash.bodies[lost.unit].destroy(state.units[lost.unit]))

    def fate(key: tuple[bool, bool]) -> Iterable[Stage]:
        if key[0]:
            hit = (Wound(Blow("critical", lost.unit)),)
            why = ("A critical hit for each Wound of the margin, at most one for each model",)
            yield Volley(
                (Pool(f"{squad.name}: No Retreat!", lost.models, Dice.fixed(1), hit, why),)
            )
            yield Update(clash.settle)
        if key[1]:
            yield Update(destroy)

    yield Branch(lambda state: (held in state.events, swept in state.events), fate)


def _flight(lost: _Defeat, caught: Event) -> Then:
    fails = Event(lost.unit, "Fails its check").leaf
    flees = Event(lost.unit, BROKEN).leaf + Event(lost.unit, FALLS_BACK).leaf
    if "Intractable" in lost.pursuer.rules or "Cannot Sweep" in lost.pursuer.rules:
        return fails + flees
    own, other = lost.leader.initiative, lost.pursuer.initiative
    why = [f"Sweeping Advance: Initiative {own} against {other}"]
    return (*fails, at_least("Escape", 4 if own > other else 5, flees, caught.leaf, why))


def hit_and_run(draft: Draft, clash: Clash) -> list[Stage]:
    """An Initiative test to leave the combat (R70)."""
    squad = clash.bodies[ATTACKERS].squad
    if not (draft.on("hit_and_run") and "Hit & Run" in squad.rules):
        return []

    def initiative(state: Standing) -> int | None:
        alive = clash.alive(state, ATTACKERS)
        locked = any(alive) and any(clash.alive(state))
        fled = any(event.name == FALLS_BACK for event in state.events)
        return squad.led_by(alive).initiative if locked and not fled else None

    def test(value: int | None) -> Iterable[Stage]:
        if value is not None:
            away = Event(ATTACKERS, BREAKS_OFF).leaf
            yield once("Hit & Run", characteristic_test("Initiative", value, away))

    return [Branch(initiative, test)]
