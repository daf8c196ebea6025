"""A challenge: gambits, the Focus Roll, the blows, and glory."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Branch, Plan, Stage, Update, Wound, once
from rules_engine.combat.rolls import Faces, Result, Roll, Then, roll
from rules_engine.rulesets.heresy3.combat import fights, morale, planning, settings
from rules_engine.rulesets.heresy3.combat.fray import Clash, Fray, Score, bumped
from rules_engine.rulesets.heresy3.combat.gambits import GAMBITS, Gambit, as_picked
from rules_engine.rulesets.heresy3.combat.harm import ATTACKER, TARGET, Advantage
from rules_engine.rulesets.heresy3.combat.melee import Fighters, View
from rules_engine.rulesets.heresy3.combat.planning import Attack, Draft
from rules_engine.rulesets.heresy3.combat.units import DUELLISTS, Group, Squad

Pair = tuple[Gambit, Gambit]

_SIDES = (TARGET, ATTACKER)
_TIES = 24
"""After this many ties the challenger wins, which is too rare to show in a float."""


class Focus(NamedTuple):
    gambit: Gambit
    bonus: int
    why: tuple[str, ...]


def plan_challenge(draft: Draft, attacker: Squad, target: Squad) -> Plan:
    squads = (target, attacker)
    theirs, ours = (_duellist(draft, squad) for squad in squads)
    if theirs is None or ours is None:
        return draft.plan(Fray(fights.bodies(attacker, target)[TARGET]))
    enemy, own = fights.bodies(
        attacker.only([replace(ours, count=1)]), target.only([replace(theirs, count=1)])
    )
    fray = Fray(enemy, own)
    known = [draft.can_resist(body.squad, "Rear", "WS", "I") for body in fray.bodies]
    if not all(known):
        return draft.plan(fray)
    friends = (_friends(draft, target, theirs, TARGET), _friends(draft, attacker, ours, ATTACKER))
    duel = _Duel(draft, fray, [_support(squads[s], friends[s], friends[1 - s]) for s in _SIDES])
    rounds = settings.number_in(draft.options, "rounds", 1, 6) or 1
    draft.notes += [
        f"{ours.name} challenges {theirs.name}, for {rounds} round{'s' * (rounds > 1)} at most.",
        "Each keeps to one gambit. The second to pick has none if its own is taken or forbidden.",
    ]
    stages = [duel.round(last=number == rounds - 1) for number in range(rounds)]
    return draft.plan(fray, [*stages, Update(duel.glory), morale.SETTLE])


def plan_bout(
    draft: Draft, challenger: Squad, target: Squad, gambits: Pair, score: Score, support: list[int]
) -> Plan:
    """One round between two models, from how things stand. Pairs are indexed by side."""
    fray = Fray(*fights.bodies(challenger, target))
    fray.start = fray.start._replace(score=score)
    draft.uses(*challenger.groups, *target.groups)
    known = [draft.can_resist(body.squad, "Rear", "WS", "I") for body in fray.bodies]
    stages = _Duel(draft, fray, support).bout(gambits, last=False) if all(known) else ()
    return draft.plan(fray, stages)


def glory(dealt: Sequence[int], fallen: Sequence[Group | None], taunts: Sequence[int]) -> int:
    """The challenger's lead: the victim's Wounds, +1 for Command or Paragon; else those dealt."""
    winner = ATTACKER if dealt[ATTACKER] > dealt[TARGET] else TARGET
    points = 0 if dealt[ATTACKER] == dealt[TARGET] else dealt[winner]
    for side, model in enumerate(fallen):
        if model:
            winner, points = 1 - side, model.wounds + bool(model.types & {"command", "paragon"})
    points += taunts[winner] if points else 0
    return points if winner == ATTACKER else -points


def _duellist(draft: Draft, squad: Squad) -> Group | None:
    """The best that may duel. A model of no stated type, as one typed in, may."""
    able = [group for group in squad.groups if group.types & DUELLISTS or not group.types]
    if able and "Routed" not in squad.statuses:
        return max(able, key=lambda group: (group.stats.get("WS", 0), group.wounds))
    draft.notes.append(f"{squad.name} has no Command, Champion or Paragon model that may duel.")
    return None


def _friends(draft: Draft, squad: Squad, duellist: Group, side: int) -> int:
    engaged = settings.number_in(draft.options, ("target_engaged", "engaged")[side])
    weights = [
        supports_as(group)
        for group in squad.groups
        for _ in range(group.count - (group is duellist))
    ]
    return sum(weights if engaged is None else weights[: max(engaged - 1, 0)])


def supports_as(group: Group) -> int:
    """Walkers count as 5, and vehicles and Automata as none."""
    return 0 if group.types & {"vehicle", "automata"} else 5 if "walker" in group.types else 1


def support_of(friends: int, enemies: int) -> int:
    return friends // 5 if enemies else 2 * math.ceil(friends / 5)


def _support(squad: Squad, friends: int, enemies: int) -> int:
    return 0 if squad.statuses else support_of(friends, enemies)


class _Duel:
    def __init__(self, draft: Draft, fray: Fray, support: list[int]) -> None:
        self.bodies, self.support = fray.bodies, support
        self.sides = [
            Fighters(draft, s, self.bodies[s], self.bodies[1 - s], checks=False) for s in _SIDES
        ]
        self.models = [body.squad.groups[0] for body in self.bodies]
        keys = ("target_gambit", "gambit")
        self.wanted = [GAMBITS[settings.choice_in(draft.options, key)] for key in keys]

    def _over(self, state: Clash) -> bool:
        return state.score.withdrawn or any(self.bodies[s].wiped(state.of(s)) for s in _SIDES)

    def round(self, *, last: bool) -> Branch:
        """Whoever has Advantage picks first; at the start that is the challenger."""

        def stages(first: int | None) -> Iterator[Stage]:
            if first is None:
                return
            picked = as_picked(self.wanted[first], self.wanted[1 - first])
            gambits = (picked[first], picked[1 - first])
            yield from self.bout(gambits, last=last)
            if any(gambit.withdraws for gambit in gambits):
                yield Update(lambda state: state.scored(withdrawn=not self._over(state)))

        return Branch(lambda state: None if self._over(state) else state.score.advantage, stages)

    def bout(self, gambits: Pair, *, last: bool) -> Iterator[Stage]:
        yield Branch(lambda state: self._focus(state, gambits), _focus_stages)
        yield Update(lambda state: _declared(state, gambits))
        yield self._strike(gambits, leads=True, last=last)
        yield self._strike(gambits, leads=False, last=last)

    def _focus(self, state: Clash, gambits: Pair) -> int | tuple[Focus, ...]:
        if state.score.tested is not None:
            return state.score.tested
        return tuple(self._focus_of(state, side, gambits[side]) for side in _SIDES)

    def _focus_of(self, state: Clash, side: int, gambit: Gambit) -> Focus:
        model, arm = self.models[side], self.sides[side].arms[0]
        parts = {
            "Combat Initiative": self.sides[side].initiative(model, arm) if arm else 0,
            "Duellist's Edge": sum(x.rules.level("Duellist's Edge") for x in (model, arm) if x),
            "Light": int("light" in model.types),
            "Heavy": -("heavy" in model.types),
            "Wounds missing": -state.of(side).lost[0],
            "Support": 0 if gambit.support_attacks else self.support[side],
            "Guard Up": state.score.misses[side],
        }
        why = [f"{name}: {number:+}" for name, number in parts.items() if number]
        return Focus(gambit, sum(parts.values()), (*why, *[gambit.name] * bool(gambit.keep)))

    def _strike(self, gambits: Pair, *, leads: bool, last: bool) -> Branch:
        def key(state: Clash) -> tuple[int, View] | None:
            side = state.score.advantage if leads else 1 - state.score.advantage
            if self._over(state) or self.sides[side].arms[0] is None:
                return None
            view = self.sides[side].view(state.of(side), state.of(1 - side))
            return side, view._replace(outnumbered=False)

        def stages(found: tuple[int, View] | None) -> Iterator[Stage]:
            if found:
                side, view = found
                attack = self._attack(side, view, gambits, leads)
                guarded = gambits[1 - side].counts_misses and not last
                attack = attack._replace(strike=attack.strike._replace(guarded=guarded))
                yield from planning.stages_of([(attack, 1)])

        return Branch(key, stages)

    def _stat(self, side: int, stat: str, gambits: Pair) -> int:
        """Taunt and Bait drops it to the enemy's, or by 1 if they are equal."""
        own, enemy = (self.models[s].stats.get(stat, 0) for s in (side, 1 - side))
        if gambits[side].taunts:
            return max(own - 1, 1) if own == enemy else min(own, enemy)
        return own + (gambits[side].skill if stat == "WS" else 0)

    def _attack(self, side: int, view: View, gambits: Pair, leads: bool) -> Attack:
        fighters, gambit, model = self.sides[side], gambits[side], self.models[side]
        changes = {s: self._stat(side, s, gambits) - model.stats.get(s, 0) for s in ("WS", "A")}
        shift = self._stat(1 - side, "WS", gambits) - self.models[1 - side].stats["WS"]
        view = view._replace(skill=max(view.skill + shift, 1))
        (arm,) = filter(None, fighters.arms)
        attack = fighters.attack(model.changed(changes), arm, view)
        if not attack.dice.highest:
            return attack
        attack = attack.raised("a", "Advantage") if leads else attack
        if gambit.support_attacks and self.support[side]:
            attack = attack.raised("a", gambit.name, self.support[side])
        for stat in ("s", "d") if gambit.heavier else ():
            attack = attack.raised(stat, gambit.name, gambit.heavier)
        if gambit.flurry:
            dice = Dice(attack.dice.count + 1, 3, attack.dice.bonus)
            strike = attack.strike._replace(fixed_damage=True)
            return attack._replace(dice=dice, strike=strike, why=(*attack.why, "Flurry: +D3"))
        if gambit.single_attack:
            return attack._replace(dice=Dice.fixed(1), why=(f"{gambit.name}: a single attack",))
        return attack

    def glory(self, state: Clash) -> Clash:
        dealt = [self.bodies[1 - s].lost(state.of(1 - s)) for s in _SIDES]
        fallen = [self.models[s] if self.bodies[s].wiped(state.of(s)) else None for s in _SIDES]
        lead = 0 if state.score.withdrawn else glory(dealt, fallen, state.score.taunts)
        return Clash(state.target, state.attacker).scored(lead=lead)


def _declared(state: Clash, gambits: Pair) -> Clash:
    """After the Focus Roll, which uses up what the last round's gambits had earned."""
    taunts, tested = state.score.taunts, None
    for side, gambit in enumerate(gambits):
        taunts = bumped(taunts, side) if gambit.taunts else taunts
        tested = side if gambit.next_advantage else tested
    return state.scored(misses=(0, 0), taunts=taunts, tested=tested)


def _focus_stages(focus: int | tuple[Focus, ...]) -> list[Stage]:
    if isinstance(focus, int):
        return [Update(lambda state: state.scored(advantage=focus))]
    return [once("Focus", *_focus_tree(*focus))]


@lru_cache(maxsize=256)
def _focus_tree(theirs: Focus, ours: Focus) -> Then:
    tree: Then = (Wound(Advantage(ATTACKER)),)
    for _ in range(_TIES if abs(ours.bonus - theirs.bonus) < 6 else 1):
        tree = _focus_rolls(theirs, ours, tree)
    return tree


def _focus_rolls(theirs: Focus, ours: Focus, tie: Then) -> Then:
    def rolled(step: str, focus: Focus, judge: Callable[[int], Result]) -> Roll:
        def total(faces: Faces) -> Result:
            return judge((focus.gambit.keep or max)(faces) + focus.bonus)

        dice = 2 if focus.gambit.keep else 1
        return roll(step, f"D6{focus.bonus:+}", total, focus.why, dice=dice)

    def reply(first: int) -> Result:
        def judge(second: int) -> Result:
            winner = TARGET if second > first else ATTACKER
            if second == first:
                return Result(tie, note="tie", amount=second)
            return Result((Wound(Advantage(winner)),), winner == TARGET, amount=second)

        return Result((rolled("Target's Focus", theirs, judge),), True, amount=first)

    return (rolled("Challenger's Focus", ours, lru_cache(reply)),)
