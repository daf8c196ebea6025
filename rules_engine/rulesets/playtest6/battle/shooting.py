"""One unit's shooting, from its declaration to the target's morale."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.queries import (
    Between,
    Cover,
    Distance,
    Facing,
    ModelsNear,
    Rarely,
    Sees,
    Within,
    folded,
    models_in,
    named,
)
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.plan import Plan
from rules_engine.combat.roller import Rolled
from rules_engine.combat.sides import Situation
from rules_engine.rulesets.playtest6.battle import (
    combined,
    defence,
    firers,
    harm,
    keys,
    markers,
    morale,
    psychic,
    transports,
    units,
)
from rules_engine.rulesets.playtest6.battle.permissions import barred, is_embarked
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.combat import Group, Squad, outcome
from rules_engine.rulesets.playtest6.combat.aiming import POINT_BLANK
from rules_engine.rulesets.playtest6.combat.clash import Clash, Standing
from rules_engine.rulesets.playtest6.combat.planning import Draft
from rules_engine.rulesets.playtest6.combat.shooting import plan_shooting
from rules_engine.rulesets.playtest6.combat.units import Arm
from rules_engine.rulesets.playtest6.combat.vocabulary import key_of
from rules_engine.rulesets.playtest6.combat.weapons import Mode

_FARTHEST = 120
_SPOTTING_MARKS = (6, 12, 18, 24, 30, 36)


def protected(game: Game, unit: str, target: str) -> str:
    allowed = game.get(keys.STRAFING, unit)
    if allowed is not None and target not in allowed:
        return 'It is not within 2" of the attack marker.'
    return "It is locked in combat." if game.get(state.ENGAGED, target) else ""


def actions(game: Game, unit: str, enemies: tuple[str, ...]) -> list[Action]:
    if reason := firers.refusal(game, unit):
        return [Action(("shoot", unit, ""), "Shoot", unit, "", reason)]
    found = [
        Action(("shoot", unit, e), "Shoot", unit, e, protected(game, unit, e)) for e in enemies
    ]
    guns = firers.guns(game, unit)
    if len(guns) > 1 and len(enemies) > 1 and all(group.multi_targeting for group, _ in guns):
        few = "It has too few Shooting actions." * (firers.actions_of(game, unit, guns[0][0]) < 3)
        reason = barred(game, unit, "Shooting", "Stationary", "Disembarked") or few
        text = "One Shooting action lets the others take different targets."
        found.append(Action(("divide_fire", unit), "Divide Fire", unit, "", reason, text))
    return found


def hates(game: Game, player: int, target: str) -> bool:
    """By Propaganda."""

    def entry(piece: str) -> object:
        return game.piece(piece).facts.get("entry", game.name(piece))

    named_entries = {entry(piece) for piece in units.chosen_for(game, player, "propaganda")}
    return any(entry(member) in named_entries for member in game.members(target))


def ticks(**options: object) -> dict[str, str]:
    return {key: "on" for key, value in options.items() if value}


@dataclass
class Salvo:
    """A unit's fire at one target. `found` is always what the table and the players answered."""

    run: Run
    unit: str
    target: str
    defensive: bool = False
    only: Sequence[str] | None = None
    """The weapons that it was given, by name."""

    def __post_init__(self) -> None:
        every = firers.guns(self.run, self.unit, defensive=self.defensive)
        self.guns = [
            (group, arm)
            for group, arm in every
            if self.only is None or arm.name in self.only
            if not (
                firers.is_power(arm) and psychic.refusal(self.run, units.member_of(group), arm.name)
            )
        ]
        self.modes = [m for _, arm in self.guns for m in arm.modes if firers.is_gun(m)]
        self.player = self.run.owner(self.unit)

    def _is_night(self) -> bool:
        dawn = self.run.round == 1 and units.bought_by_any(self.run, "counter-offensive")
        return dawn or units.bought_by_any(self.run, "night-raid")

    def _quarry(self) -> Squad:
        run, owner = self.run, self.run.owner(self.target)
        squad = units.squad(run, self.target, "shooting")
        if units.bought(run, owner, "camouflage") and not run.get(keys.HAS_PLAYED, owner):
            squad = replace(squad, rules=squad.rules.plus([("Veiled", 2)]))
        return units.with_conditions(squad, "Gone to ground" * run.get(keys.GROUNDED, self.target))

    def _limit(self) -> float:
        """Passengers shoot no farther than 18", unless from a Comm Station (R157)."""
        transport = self.run.get(state.ABOARD, self.unit)
        near = transport and not units.squad(self.run, transport).any_has("Comm Station")
        longest = max((mode.reach for mode in self.modes), default=0)
        return min(transports.FIRING_DISTANCE if near else _FARTHEST, longest)

    def _distance(self) -> Distance:
        marks: set[float] = {POINT_BLANK, self._limit()}
        for group, arm in self.guns:
            for mode in filter(firers.is_gun, arm.modes):
                marks |= {mode.reach, mode.least_range - 0.1}
                if mode.range and ("Melta" in mode.rules or "Barrage" in mode.rules):
                    marks.add(mode.range / 2)
                if mode.kind == "Rapid Fire" and ("Relentless" in group.rules or self.defensive):
                    marks.add(18)
        if units.bought(self.run, self.player, "rich-supplies"):
            marks.add(6)
        if self._is_night() or "Veiled" in self._quarry().rules:
            marks.update(_SPOTTING_MARKS)
        last = self.run.get(keys.RANGE, f"{self.unit}-{self.target}")
        close = 1 if self.run.get(state.ENGAGED, self.unit) else POINT_BLANK
        _, usual = max((group.count, arm.modes[0].reach) for group, arm in self.guns)
        likely = close if self.defensive else last or min(24, usual)
        return Distance(
            self.unit, self.target, tuple(m for m in marks if 0 < m <= self._limit()), likely
        )

    def queries(self) -> dict[str, Query]:
        run, unit, target = self.run, self.unit, self.target
        found: dict[str, Query] = {"distance": self._distance()}
        found["cover"] = Cover(unit, target, markers.COVER_SAVES)
        if units.squad(run, target).vehicle:
            found["facing"] = Facing(unit, target)
        for mode in () if self.defensive else (m for m in self.modes if m.area):
            found[f"under {mode.name}"] = markers.placed(run, unit, target, mode)
            found[f"also {mode.name}"] = markers.bystanders(run, target, mode, friends_of=unit)
        found["sees"] = Rarely(Sees(unit, target))
        if models_in(run, unit) > 1 and not is_embarked(run, unit):
            found["models"] = Rarely(ModelsNear(unit, target, self._limit(), "all"))
        others = (u for u in units.heads(run) if u not in (unit, target))
        based = tuple(u for u in others if not units.squad(run, u).vehicle)
        found["between"] = Rarely(Between(unit, target, based))
        foes = [key_of(foe) for foe in units.squad(run, unit).foes if foe]
        hated = [
            e for e in units.enemies(run, unit) if any(f in units.squad(run, e).words for f in foes)
        ]
        if hated and target not in hated and not self.defensive:
            found["forsakes"] = Within(unit, self._limit(), tuple(hated), seen=True)
        return found

    def fields(self) -> tuple[Field, ...]:
        arms = {arm.name: arm for _, arm in self.guns}
        powers = [name for name, arm in arms.items() if firers.is_power(arm)]
        sparing = [name for name, arm in arms.items() if firers.has(arm, "One Shot")]
        usual = [name for name in arms if name not in (*powers[1:], *sparing)] or list(arms)
        text = "Each model fires the best of these that its Shooting actions allow."
        weapons = Field(
            "weapons", "Weapons", "several", tuple(usual), tuple((n, n) for n in arms), 1, help=text
        )
        fields = [] if len(arms) < 2 else [weapons if powers or sparing else folded(weapons)]
        squad = units.squad(self.run, self.unit)
        led = any(group.character for group in squad.present) and sum(squad.counts) > 2
        if led and not (self.defensive or is_embarked(self.run, self.unit)):
            fields.append(folded(Field("covering", "The leader gives Covering Fire", "yes", False)))
        return tuple(fields)

    def picked(self, found: Answers) -> list[tuple[Group, Arm]]:
        names = found.get("weapons", [arm.name for _, arm in self.guns])
        return [
            (group, arm)
            for group, arm in self.guns
            if arm.name in names and (found["sees"] or firers.has(arm, "Indirect"))
        ]

    def plan(self, found: Answers, names: Sequence[str], *, checks: bool = False) -> Plan | None:
        run, unit, target, player = self.run, self.unit, self.target, self.player
        if not names or found["distance"] > self._limit() or not units.in_play(run, unit, target):
            return None
        options = ticks(
            morale=checks and not self.defensive,
            covering_fire=found.get("covering"),
            through_unit=found["between"],
            night=self._is_night(),
            air_defences=run.get(keys.SPOTTED, target),
            rich_supplies=units.bought(run, player, "rich-supplies"),
            battlefield_analysis=units.bought(run, player, "battlefield-analysis"),
            battle_address=units.bought(run, run.owner(target), "battle-address"),
            propaganda=hates(run, player, target),
            melta_adds=units.house_rule(run, "melta_adds_dice"),
        )
        options["facing"] = found.get("facing", "Front").lower()
        for mode in (mode for mode in self.modes if mode.area):
            options[f"covered:{mode.name}"] = str(found.get(f"under {mode.name}", 1))
        situation = Situation(
            distance=found["distance"],
            cover=found["cover"],
            attacker_moved=firers.has_moved(run, unit),
            target_moved=run.get(keys.MOVED, target),
            options=options,
        )
        models = found.get("models", models_in(run, unit))
        self.firing = firers.squad(run, unit, names, models, defensive=self.defensive)
        return plan_shooting(Draft(situation), self.firing, self._quarry())

    def declare(self) -> Answers:
        def preview(found: Answers) -> Plan | None:
            return self.plan(found, [arm.name for _, arm in self.picked(found)], checks=True)

        what = "Defensive Fire at" if self.defensive else "Shoot at"
        fields = self.fields()
        if self.defensive:
            fields = (Field("fires", f"{self.run.name(self.unit)} fires", "yes", True), *fields)
        prompt = Prompt(
            "defensive fire" if self.defensive else "shoot", self.player,
            f"{what} {self.run.name(self.target)}", fields, units=(self.unit, self.target),
            button="Fire", preview=preview,
        )  # fmt: skip
        return self.run.survey(prompt, **self.queries())

    def fire(self) -> bool:
        """Whether that spent its shooting: a shot out of range does, one at the unseen does not."""
        run, unit, target = self.run, self.unit, self.target
        if not self.guns or not units.in_play(run, unit, target):
            return False
        found = dict(self.declare())
        picked = self.picked(found)
        if not found.get("fires", True) or not picked or not units.in_play(run, unit, target):
            run.log(f"{run.name(unit)} {'holds its fire' if picked else 'cannot see its target'}.")
            return False
        if found["distance"] > self._limit():
            run.log(
                f"{run.name(unit)} fires at {run.name(target)}, but is out of range.", unit=unit
            )
            return True
        run.set(keys.RANGE, math.ceil(found["distance"]), f"{unit}-{target}")
        if found.get("forsakes"):
            run.set(keys.GAINED, (*run.get(keys.GAINED, unit), ("Forsworn", 1)), unit)
            run.log(f"{run.name(unit)} passes over its preferred enemy, and loses that rule.")
        names = [
            arm.name
            for group, arm in picked
            if not firers.is_power(arm) or psychic.manifest(run, group, arm.name)
        ]
        self.guns = picked
        self._resolve(found, names)
        return True

    def _resolve(self, found: dict[str, object], names: list[str]) -> None:
        run, unit, target = self.run, self.unit, self.target
        answers: Answers = found
        response = defence.Response()
        if names and not self.defensive and units.in_play(run, target):
            modes = [m for _, arm in self.guns for m in arm.modes if firers.is_gun(m)]
            response = defence.respond(
                run, unit, target, modes, answers["cover"], answers["between"]
            )
        if response.screen:
            found["cover"] = defence.SCREEN_COVER
        plan = self.plan(answers, names)
        if plan and harm.settle_values(run, self.player, plan.questions):
            plan = self.plan(answers, names)
        if plan is None:
            return
        assert isinstance(plan.target, Clash)
        plan.target.morale = True
        before, members = models_in(run, target), run.members(target)
        rolled = harm.resolve(run, plan, self.player, target, unit)
        assert isinstance(rolled.state, Standing)
        harm.backfire(run, self.firing, outcome(plan, rolled.state, rolled.asides).backfires)
        pins = rolled.state.pins + self._after_effects(answers, rolled)
        if response.screen:
            defence.shield(run, response.screen, rolled.handfuls, unit)
        if any(map(run.alive, members)) and not self.defensive:
            target = combined.heir(run, target)
            morale.after_shooting(run, target, before, pins)
            if response.ducks:
                morale.shake(run, target)

    def _after_effects(self, found: Answers, rolled: Rolled) -> int:
        """What the weapons that were fired go on to do. Gives further pinning wounds."""
        run, pins, done = self.run, 0, set[str]()
        pools = {handful.pool for handful in rolled.handfuls}
        bearers = [(group, arm) for group in self.firing.present for arm in group.arms]
        for group, arm in bearers:
            for mode in (mode for mode in arm.modes if mode.name in pools):
                if "One Shot" in mode.rules:
                    harm.spend(run, group.id, arm.name)
                if mode.name not in done:
                    done.add(mode.name)
                    fired = sum(g.count * a.count for g, a in bearers if mode in a.modes)
                    pins += self._lands(found, rolled, group, mode, fired)
        return pins

    def _lands(self, found: Answers, rolled: Rolled, group: Group, mode: Mode, fired: int) -> int:
        run, unit, target = self.run, self.unit, self.target
        hits, misses = markers.throws_of(rolled.handfuls, mode.name)
        if hits and "Entangling" in mode.rules and run.members(target):
            run.set_condition(target, "Entangled")
        if not mode.area or self.defensive:
            return 0
        if hits:
            markers.spill(run, unit, group, mode, found.get(f"also {mode.name}", ()))
        far = "Barrage" in mode.rules and found["distance"] > (mode.range or _FARTHEST) / 2
        number = round(fired * mode.shots.mean) if mode.area == "Blast" else 1
        marker = replace(markers.placed(run, unit, target, mode), markers=max(1, number))
        cover, facing = found["cover"], found.get("facing", "Front")
        return sum(
            markers.scatter(
                run, unit, group, mode, replace(marker, scatter=face * (2 + far)), cover, facing
            )
            for face in misses
        )


@procedure
def shoot(run: Run, unit: str, target: str, only: Sequence[str] | None = None) -> None:
    if Salvo(run, unit, target, only=only).fire():
        run.set(keys.SHOT, True, unit)
    run.then("tidy")


@procedure
def divide_fire(run: Run, unit: str) -> None:
    """It costs one Shooting action, and all targets are declared first (R79)."""
    guns = firers.guns(run, unit)
    targets = [e for e in units.enemies(run, unit) if not protected(run, unit, e)]
    choices = (*named(run, targets), ("", "Holds fire"))
    left = {group.id: firers.actions_of(run, unit, group) - 1 for group, _ in guns}

    def overspent(answers: Answers) -> bool:
        costs = [
            (g.id, arm.count * arm.modes[0].actions) for g, arm in guns if answers.get(arm.name)
        ]
        return any(sum(n for whose, n in costs if whose == key) > left[key] for key in left)

    def check(answers: Answers) -> None:
        if overspent(answers):
            raise RefusedCommand(f"After dividing, it has {min(left.values())} Shooting actions.")

    likely: dict[str, str] = {}
    for _, arm in guns:
        likely[arm.name] = "" if overspent({**likely, arm.name: "any"}) else choices[0][0]
    fields = tuple(Field(name, name, "choice", first, choices) for name, first in likely.items())
    answers = run.ask(
        Prompt("divide", run.owner(unit), "Divide Fire", fields, units=(unit,), check=check)
    )
    run.set(keys.SHOT, True, unit)
    for target in targets:
        if names := tuple(name for name in likely if answers[name] == target):
            run.then("shoot", unit, target, names)
