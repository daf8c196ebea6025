"""One combat, with any number of units: who is engaged, and their blows in Initiative order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt
from rules_engine.battle.queries import Fighting, InTerrain, Rarely, Within, names
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.plan import Plan, Pool, Volley
from rules_engine.combat.sides import Situation
from rules_engine.rulesets.playtest6.battle import (
    aftermath,
    combined,
    engagement,
    firers,
    gaits,
    harm,
    keys,
    morale,
    psychic,
    units,
)
from rules_engine.rulesets.playtest6.battle.permissions import barred
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.battle.shooting import hates, ticks
from rules_engine.rulesets.playtest6.combat import Squad, outcome, planning
from rules_engine.rulesets.playtest6.combat.attack import ATTACKERS
from rules_engine.rulesets.playtest6.combat.clash import Clash, Standing, body_of
from rules_engine.rulesets.playtest6.combat.fights import plan_round
from rules_engine.rulesets.playtest6.combat.melee import FIRST, Fighters
from rules_engine.rulesets.playtest6.combat.planning import Draft
from rules_engine.rulesets.playtest6.combat.saves import Shelter
from rules_engine.rulesets.playtest6.combat.units import Arm
from rules_engine.rulesets.playtest6.combat.vocabulary import Levelled


def combats(game: Game) -> list[list[str]]:
    """Those still to be fought this turn, each from one of the acting player's units."""
    found: list[list[str]] = []
    for unit in units.heads(game, game.active):
        waiting = game.get(state.ENGAGED, unit) and not game.get(keys.FOUGHT, unit)
        if waiting and units.acts(game, unit) and not any(unit in each for each in found):
            found.append(combined.combat_of(game, unit))
    return found


@dataclass
class _Blows:
    """Some models of one piece, and the piece that they strike. A joined character is apart."""

    piece: str
    target: str
    fighters: Fighters
    skipped: int = 0
    """Engaged models that strike elsewhere, counted from the commonest."""
    most: int | None = None
    models: Mapping[str, range] | None = None
    """Which of each group's living models these are, where the table knows who is engaged."""


@dataclass
class _Combat:
    run: Run
    heads: list[str]
    found: Answers = field(default_factory=dict)
    lost: Counter[int] = field(default_factory=Counter)
    struck: list[str] = field(default_factory=list)
    countering: list[str] = field(default_factory=list)
    parrying: set[str] = field(default_factory=set)

    def squad(self, piece: str) -> Squad:
        return units.only(units.squad(self.run, units.head(self.run, piece), "melee"), piece)

    def targets(self, unit: str) -> list[str]:
        run = self.run
        foes = [
            e for e in run.get(state.ENGAGED, unit) if units.acts(run, unit) or units.acts(run, e)
        ]
        foes.sort(key=lambda enemy: enemy not in run.get(keys.ASSAULTED, unit)[:1])
        return [piece for enemy in foes for piece in run.members(enemy)]

    def assailants(self, unit: str) -> list[str]:
        run = self.run
        fresh = not run.get(keys.WAS_LOCKED, unit)
        return [
            e for e in run.get(state.ENGAGED, unit) if fresh and unit in run.get(keys.ASSAULTED, e)
        ]

    def may_ambush(self, unit: str) -> bool:
        """An Alpha Strike from terrain, unless grenades or flight deny it (R43, R59, R122)."""
        squads = [units.squad(self.run, enemy) for enemy in self.assailants(unit)]
        denied = any("Assault Grenades" in s.rules or gaits.all_have(s, "Airborne") for s in squads)
        return bool(squads) and not denied and self.is_steady(unit)

    def is_steady(self, unit: str) -> bool:
        return not barred(self.run, unit, "Combat", "Support", locked_too=True)

    def alpha_strike(self, unit: str, found: Answers) -> bool:
        touched = self.run.get(keys.ASSAULTED, unit)
        joins_in = bool(touched) and all(self.run.get(keys.WAS_LOCKED, e) for e in touched)
        return (joins_in and self.is_steady(unit)) or bool(found.get(f"terrain {unit}"))

    def measure(self) -> None:
        run, queries = self.run, dict[str, Query]()
        assaulted = {unit for enemy in self.heads for unit in run.get(keys.ASSAULTED, enemy)}
        reacting = [u for u in self.heads if u in assaulted and aftermath.can_pile_in(run, u)]
        queries |= {f"piles {unit}": Rarely(aftermath.piling(run, unit)) for unit in reacting}
        if run.table.measures and reacting:
            run.survey(Prompt("pile in", run.active, "Pile in"), **queries)
            run.log(f"Pile in: {names(run, reacting)}.", "move")
            queries = {}
        for unit in self.heads:
            queries[f"models {unit}"] = Fighting(unit, engagement.SUPPORT)
            for piece in run.members(unit)[1:]:
                queries[f"contact {piece}"] = Rarely(
                    Within(piece, 0, run.get(state.ENGAGED, unit), True)
                )
            if self.may_ambush(unit):
                queries[f"terrain {unit}"] = InTerrain(unit)
        text = f'First pile in up to {aftermath.PILE_IN}": {names(run, reacting)}.' * bool(reacting)
        prompt = Prompt(
            "fight", run.active, f"Fight: {names(run, self.heads)}", self.splits(run.active), text,
            tuple(self.heads), "Fight", preview=self.preview,
        )  # fmt: skip
        self.found = dict(run.survey(prompt, **queries))
        for player in run.players:
            if player != run.active and (fields := self.splits(player)):
                asked = Prompt(
                    "targets", player, "Whom do you strike?", fields, units=tuple(self.heads)
                )
                self.found = {**self.found, **run.ask(asked)}

    def splits(self, player: int) -> tuple[Field, ...]:
        """Models strike the first of their enemies unless they are sent at another (R62, R136)."""
        run, fields = self.run, []
        for unit in (u for u in self.heads if run.owner(u) == player):
            if barred(run, unit, "Combat"):
                continue
            first, *others = self.targets(unit) or [""]
            for piece in run.members(unit):
                reach = engagement.reach_of(run, piece, [first, *others])
                for other in others:
                    label = f"{run.name(piece)}: models that strike {run.name(other)}"
                    text, most = f"The rest strike {run.name(first)}.", run.alive(piece)
                    if reach is not None:
                        text = "Of those that have a choice. The rest strike whom they can."
                        most = engagement.free_for(reach, other)
                    key = f"{piece} at {other}"
                    fields += [Field(key, label, "number", 0, most=most, help=text)] * bool(most)
        return tuple(fields)

    def preview(self, found: Answers) -> Plan | None:
        """The odds of a round between the first unit and its first enemy."""
        run, unit = self.run, self.heads[0]
        enemy = units.head(run, next(iter(self.targets(unit)), unit))
        if enemy == unit or not units.in_play(run, unit, enemy):
            return None
        options = ticks(
            morale=True,
            propaganda=hates(run, run.owner(unit), enemy),
            target_propaganda=hates(run, run.owner(enemy), unit),
            melta_adds=units.house_rule(run, "melta_adds_dice"),
            drill=run.get(keys.DRILL, unit),
            target_drill=run.get(keys.DRILL, enemy),
        )
        for key, each in (("engaged", unit), ("target_engaged", enemy)):
            options[key] = str(found.get(f"models {each}", ""))
        situation = Situation(
            "round", None, bool(found.get(f"terrain {enemy}")), run.get(keys.MOVED, unit),
            run.get(keys.MOVED, enemy), bool(run.get(keys.ASSAULTED, unit)), options,
        )  # fmt: skip
        other = units.squad(run, enemy, "melee")
        if not run.get(keys.WAS_LOCKED, enemy):
            other = replace(other, conditions=other.conditions.without("Locked"))
        return plan_round(Draft(situation), units.squad(run, unit, "melee"), other)

    def engaged(self, piece: str) -> int:
        unit = units.head(self.run, piece)
        if piece != unit:
            return int(self.found.get(f"contact {piece}", True))
        joined = sum(self.engaged(member) for member in self.run.members(unit) if member != unit)
        return max(0, int(self.found.get(f"models {unit}", 0)) - joined)

    def blows(self, piece: str) -> list[_Blows]:
        first, *others = self.targets(units.head(self.run, piece)) or [""]
        if not first:
            return []
        squad, found, skipped = self.channelled(piece, [first, *others]), list[_Blows](), 0
        if (reach := engagement.reach_of(self.run, piece, [first, *others])) is not None:
            sent, taken = {e: self.found.get(f"{piece} at {e}", 0) for e in others}, Counter[str]()
            for target, counts in engagement.shares(reach, sent).items():
                models = {
                    group: range(taken[group], taken[group] + n) for group, n in counts.items()
                }
                found.append(
                    _Blows(piece, target, self.fighters(piece, squad, target), models=models)
                )
                taken += counts
            return found
        for other in others:
            if number := self.found.get(f"{piece} at {other}", 0):
                found.append(
                    _Blows(piece, other, self.fighters(piece, squad, other), skipped, number)
                )
                skipped += number
        return [*found, _Blows(piece, first, self.fighters(piece, squad, first), skipped)]

    def channelled(self, piece: str, targets: list[str]) -> Squad:
        """A force weapon is worth the risk only against models with several Wounds (R119)."""
        run, squad = self.run, self.squad(piece)
        if not any(firers.has(arm, "Channel") for group in squad.present for arm in group.arms):
            return squad
        focus, woken = psychic.psyker(run, piece), False
        tough = any(group.wounds > 1 for each in targets for group in self.squad(each).present)
        if focus and tough and self.engaged(piece) and not psychic.refusal(run, piece, "Channel"):
            ask = Field("channel", "Channel its force weapon, for Instant Death (2)", "yes", True)
            woken = run.pick(run.owner(piece), focus.name, ask, piece) and psychic.manifest(
                run, focus, "Channel"
            )
        gained = (("Instant Death", 2),) * woken
        groups = []
        for group in self.squad(piece).groups:
            arms = tuple(_woken(arm, gained) for arm in group.arms)
            groups.append(replace(group, arms=arms))
        return replace(self.squad(piece), groups=tuple(groups))

    def fighters(self, piece: str, squad: Squad, target: str) -> Fighters:
        run, unit, enemy = self.run, units.head(self.run, piece), units.head(self.run, target)
        options = ticks(
            propaganda=hates(run, run.owner(unit), enemy),
            melta_adds=units.house_rule(run, "melta_adds_dice"),
        )
        draft, touched = Draft(Situation("melee", options=options)), run.get(keys.ASSAULTED, unit)
        dazzled = any(
            "Defensive Grenades" in units.squad(run, each).rules
            and not run.get(keys.WAS_LOCKED, each)
            for each in touched
        )
        quarry = self.squad(target)
        fighters = Fighters(
            draft, squad, ATTACKERS, body_of(quarry, Shelter(), True), run.get(keys.MOVED, enemy),
            assaulting=bool(touched), bonus=bool(touched) and not dazzled,
            hated=draft.hates(squad, quarry, "propaganda"),
            alpha_strike=self.alpha_strike(unit, self.found), drill=run.get(keys.DRILL, unit),
            engaged=self.engaged(piece),
        )  # fmt: skip
        if quarry.present and draft.can_be_hit(quarry):
            fighters.arm()
        self.parrying |= {squad.groups[index].id for index in fighters.parrying()}
        return fighters

    def declare(self) -> list[_Blows]:
        run = self.run
        for unit in self.heads:
            eager = "Counter Attack" in units.squad(run, unit).rules and self.assailants(unit)
            if eager and morale.passes(run, unit, "ability"):
                self.countering.append(unit)
            if self.alpha_strike(unit, self.found):
                run.log(f"{run.name(unit)} makes an Alpha Strike, at Initiative 10.", unit=unit)
        pieces = [piece for unit in self.heads for piece in run.members(unit)]
        declared = [each for piece in pieces for each in self.blows(piece)]
        questions = list(
            dict.fromkeys(q for each in declared for q in each.fighters.draft.questions)
        )
        if harm.settle_values(run, run.active, questions):
            declared = [each for piece in pieces for each in self.blows(piece)]
        return declared

    def counts(self, squad: Squad, piece: str) -> list[int]:
        """How many of each group of an earlier reading are alive now."""
        alive = {group.id: group.count for group in self.squad(piece).groups}
        return [alive.get(group.id, 0) for group in squad.groups]

    def striking(self, blows: _Blows) -> list[int]:
        """How many of each group. Casualties are taken from those who are not engaged first."""
        groups, alive = blows.fighters.squad.groups, self.counts(blows.fighters.squad, blows.piece)
        if blows.models is not None:
            own = (blows.models.get(group.id, range(0)) for group in groups)
            return [len(range(r.start, min(r.stop, n))) for r, n in zip(own, alive, strict=True)]
        skip, left, counts = blows.skipped, blows.most, []
        for count in blows.fighters.striking(alive):
            skip, count = max(0, skip - count), max(0, count - skip)
            if left is not None:
                count, left = min(count, left), max(0, left - count)
            counts.append(count)
        return counts

    def pools(self, blows: _Blows, step: int) -> list[Pool]:
        run, fighters, unit = self.run, blows.fighters, units.head(self.run, blows.piece)
        others = [] if run.alive(blows.target) else self.targets(unit)
        if others and (reach := engagement.reach_of(run, blows.piece, others)) is not None:
            others = [target for _, able in reach for target in able]
        if others:
            blows.target = others[0]
            fighters.enemy = body_of(self.squad(blows.target), Shelter(), True)
        enemies = self.counts(fighters.enemy.squad, blows.target)
        if not run.alive(blows.piece) or not any(enemies):
            return []
        steps = fighters.steps()
        counts = [n * (steps.get(index) == step) for index, n in enumerate(self.striking(blows))]
        mark = fighters.mark(enemies)
        pools = fighters.pools(counts, mark, unit in self.countering)
        for index in (i for i, count in enumerate(counts) if count):
            if "One Shot" in (mode := fighters.primaries[index].mode).rules:
                harm.spend(run, fighters.squad.groups[index].id, mode.name)
        if step == FIRST and fighters.smashes():
            pools.append(fighters.smash(min(sum(enemies), self.engaged(blows.target)), mark))
        return pools

    def strike(self, declared: list[_Blows], step: int) -> None:
        """All who are alive at the start of a step strike, even if they die in it."""
        aimed: dict[str, list[tuple[_Blows, list[Pool]]]] = {}
        for blows in declared:
            if pools := self.pools(blows, step):
                aimed.setdefault(blows.target, []).append((blows, pools))
        for target, attacks in aimed.items():
            self.struck += [units.head(self.run, blows.piece) for blows, _ in attacks]
            if self.run.alive(target):
                self.land(target, attacks)

    def land(self, target: str, attacks: list[tuple[_Blows, list[Pool]]]) -> None:
        run, squad, first = self.run, self.squad(target), attacks[0][0]
        parrying = frozenset(i for i, group in enumerate(squad.groups) if group.id in self.parrying)
        clash = Clash(body_of(squad, Shelter(parrying=parrying), True))
        pools = planning.merged(pool for _, own in attacks for pool in own)
        squads = [blows.fighters.squad for blows, _ in attacks]
        plan = first.fighters.draft.plan(clash, (Volley(pools),), *squads, squad)
        rolled = run.attack(plan, run.owner(first.piece), target, first.piece)
        assert isinstance(rolled.state, Standing)
        self.lost[run.owner(target)] += clash.bodies[0].score(rolled.state.units[0])
        result, sides = outcome(plan, rolled.state).target, [run.owner(b.piece) for b, _ in attacks]
        harm.record(run, units.head(run, target), result, first.piece, squad.conditions, sides)
        for name, number in rolled.asides.items():
            fighters = next(b.fighters for b, _ in attacks if name in b.fighters.draft.backfires)
            harm.backfire(run, fighters.squad, {fighters.draft.backfires[name][1]: number})


def _woken(arm: Arm, gained: tuple[Levelled, ...]) -> Arm:
    if not firers.has(arm, "Channel"):
        return arm
    return replace(arm, modes=tuple(units.changed(m, ("Channel",), *gained) for m in arm.modes))


@procedure
def fight(run: Run, unit: str) -> None:
    """R58."""
    if run.get(state.ENGAGED, unit):
        combat = _Combat(run, combined.combat_of(run, unit))
        for each in combat.heads:
            run.set(keys.FOUGHT, True, each)
        combat.measure()
        declared = combat.declare()
        steps = {step for blows in declared for step in blows.fighters.steps().values()}
        for step in sorted(steps | {FIRST}, reverse=True):
            combat.strike(declared, step)
        aftermath.settle(run, combat.heads, combat.lost, combat.struck)
    run.then("next_combat")
