"""One unit's shooting, from its declaration to the target's morale."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt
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
)
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.plan import Branch, Plan, Volley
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
from rules_engine.rulesets.playtest6.battle.permissions import is_embarked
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
            if firers.can_aim(self.run, self.unit, self.target, group, arm)
            if not (
                firers.is_power(arm) and psychic.refusal(self.run, units.member_of(group), arm.name)
            )
        ]
        self.modes = [m for _, arm in self.guns for m in arm.modes if firers.is_gun(m)]
        self.player = self.run.owner(self.unit)
        self.markers = {
            mode.name: markers.placed(self.run, self.unit, self.target, mode, bearers)
            for mode in self.modes
            if mode.area and not self.defensive
            for bearers in [[(g, a) for g, a in self.guns if mode in a.modes]]
        }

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
                if mode.kind == "Rapid Fire" and (
                    "Relentless" in group.rules
                    or self.defensive
                    or is_embarked(self.run, self.unit)
                ):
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
            found[f"under {mode.name}"] = self.markers[mode.name]
            found[f"also {mode.name}"] = markers.bystanders(run, target, mode, friends_of=unit)
        if not run.table.measures:
            found["sees"] = Rarely(Sees(unit, target))
        if models_in(run, unit) > 1 and not (is_embarked(run, unit) or run.table.measures):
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
            if arm.name in names and (found.get("sees", True) or firers.needs_no_sight(arm))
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
            leader_far=run.table.hint(run, Within(unit, POINT_BLANK, (target,), leader=True))
            is False,
        )
        options["facing"] = found.get("facing", "Front").lower()
        for mode in (mode for mode in self.modes if mode.area):
            options[f"covered:{mode.name}"] = str(found.get(f"under {mode.name}", 1))
            if (
                mode.name in self.markers
                and (each := markers.counts(run, target, mode)) is not None
            ):
                options[f"markers:{mode.name}"] = each
        if (within := markers.cover_within(run, target, self.modes)) is not None:
            options["cover_within"] = str(within)
        situation = Situation(
            distance=found["distance"],
            cover=found["cover"],
            attacker_moved=firers.has_moved(run, unit),
            target_moved=run.get(keys.MOVED, target),
            options=options,
        )
        models = found.get("models", models_in(run, unit))
        self.firing = firers.squad(
            run, unit, names, models, self._distance(), defensive=self.defensive
        )
        self.draft = Draft(situation)
        return plan_shooting(self.draft, self.firing, self._quarry())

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
        if found["distance"] > self._limit() or self._falls_short(picked):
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

    def _falls_short(self, picked: Sequence[tuple[Group, Arm]]) -> bool:
        """Whether no model has a target both in sight and in range, on a table that knows."""
        if not self.run.table.measures:
            return False
        names, most = [arm.name for _, arm in picked], models_in(self.run, self.unit)
        firing = firers.squad(
            self.run, self.unit, names, most, self._distance(), defensive=self.defensive
        )
        arms = (arm for group in firing.present for arm in group.arms)
        return not any(m.least_range <= (a.distance or 0) <= m.reach for a in arms for m in a.modes)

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
        for name, marker in self.markers.items():
            if marker.petals and found[f"under {name}"]:
                self.markers[name] = markers.rolled_petals(run, marker)
                run.survey(Prompt("clover", self.player, name), under=self.markers[name])
        plan = self.plan(answers, names)
        if plan and harm.settle_values(run, self.player, plan.questions):
            plan = self.plan(answers, names)
        if plan is None:
            return
        if run.table.measures and not any(
            isinstance(s, Branch) or (isinstance(s, Volley) and s.pools) for s in plan.stages
        ):
            run.log(f"{run.name(unit)} has no shot at {run.name(target)}.", unit=unit)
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
        for group, arm in ((g, arm) for g in self.firing.present for arm in g.arms):
            for mode in (mode for mode in arm.modes if mode.name in pools):
                if "One Shot" in mode.rules:
                    harm.spend(run, group.id, arm.name)
                if mode.name not in done:
                    done.add(mode.name)
                    pins += self._lands(found, rolled, group, mode)
        return pins

    def _lands(self, found: Answers, rolled: Rolled, group: Group, mode: Mode) -> int:
        run, misses = self.run, markers.misses_of(rolled.handfuls, mode.name)
        if 0 in misses and "Entangling" in mode.rules and run.members(self.target):
            run.set_condition(self.target, "Entangled")
        if not mode.area or self.defensive:
            return 0
        marker, pins = self.markers[mode.name], 0
        number = max(1, round(self.draft.fired.get(mode.name, 1) * mode.shots.mean))
        if mode.area == "Blast":
            marker, each = replace(marker, markers=number), [tuple(range(number))] * len(misses)
        else:
            each = [(nth // mode.shots.highest,) for nth in range(len(misses))]

        def shot(aimed: tuple[int, ...]) -> markers.Shot:
            facing = found.get("facing", "Front")
            return markers.Shot(
                run, group, mode, replace(marker, aimed=aimed), found["cover"], facing
            )

        if kept := [
            nth for aimed, face in zip(each, misses, strict=True) if not face for nth in aimed
        ]:
            laid = tuple(kept) if found[f"under {mode.name}"] else ()
            pins += shot(laid).stays(found.get(f"also {mode.name}", ()))
        far = "Barrage" in mode.rules and found["distance"] > (mode.range or _FARTHEST) / 2
        for aimed, face in zip(each, misses, strict=True):
            pins += shot(aimed).scatters(face * (2 + far)) if face else 0
        return pins


@procedure
def shoot(run: Run, unit: str, target: str, only: Sequence[str] | None = None) -> None:
    if Salvo(run, unit, target, only=only).fire():
        run.set(keys.SHOT, True, unit)
    run.then("tidy")
