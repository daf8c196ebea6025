"""Blasts, templates and lines: what they touch, where they scatter, and whom else they hit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import (
    AlsoUnder,
    Cover,
    CoverWithin,
    Facing,
    Impacts,
    ModelsUnder,
    OverHull,
    Rarely,
    UnderMarker,
    models_in,
)
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Pool
from rules_engine.combat.roller import Handful
from rules_engine.combat.rolls import amount
from rules_engine.rulesets.playtest6.battle import harm, keys, mounts, terrain, transports, units
from rules_engine.rulesets.playtest6.combat import Group, aiming, planning, trees
from rules_engine.rulesets.playtest6.combat.attack import attack_with
from rules_engine.rulesets.playtest6.combat.clash import Clash, Standing, body_of
from rules_engine.rulesets.playtest6.combat.saves import Shelter
from rules_engine.rulesets.playtest6.combat.units import Arm
from rules_engine.rulesets.playtest6.combat.weapons import Mode

COVER_SAVES = (6, 5, 4, 3)
CLOVER = "Apocalyptic Barrage"
_TEMPLATE, _ROUND_END, _TIP_REACH, _FARTHEST = 8.25, 2.75, 3, 120
_PETALS = (0, 1, 2, 3, 4, 0)
"""The circle of the clover for each face of a die (R107)."""


def placed(
    game: Game, unit: str, target: str, mode: Mode, bearers: Sequence[tuple[Group, Arm]] = ()
) -> UnderMarker:
    """`bearers` are the unit's weapons that have this mode."""
    vehicle = units.squad(game, target).vehicle
    guns = tuple((g.id, mount) for g, arm in bearers for mount in mounts.of(game, g, arm))
    blind = "Indirect" in mode.rules or mode.area == "Rail"
    line = UnderMarker(
        unit, target, mode.name, "line", min(mode.reach, _FARTHEST), likely=2 - vehicle, guns=guns,
        blind=blind, dropped=mode.kind == "Bomb",
    )  # fmt: skip
    if mode.area == "Rail":
        return line
    if mode.area == "Blast":
        size = mode.rules["Blast"]
        circle = replace(
            line,
            shape="circle",
            size=size,
            reach=mode.reach,
            likely=1 if vehicle else min(6, size - 1),
        )
        shots = sum(group.count * arm.count for group, arm in bearers) * mode.shots.highest
        if not (game.table.measures and shots):
            return circle
        if CLOVER in mode.rules:
            return replace(circle, shape="clover", petals=(_PETALS * shots)[:shots])
        return replace(circle, markers=shots)
    times = max(1, mode.rules.level("Template"))
    return replace(
        line, shape="template", size=_TEMPLATE * times, width=_ROUND_END * times,
        reach=mode.range or _TIP_REACH, likely=1 if vehicle else 4,
    )  # fmt: skip


def rolled_petals(run: Run, clover: UnderMarker) -> UnderMarker:
    """Each die says which of the five circles goes off."""
    dice = amount("Clover", Dice(1), lambda _: (), ["1 and 6 are the middle circle"])
    thrown = run.roll(run.owner(clover.unit), clover.name, dice, len(clover.petals))
    return replace(clover, petals=tuple(_PETALS[each.faces[0] - 1] for each in thrown), aimed=())


def counts(game: Game, target: str, mode: Mode) -> str | None:
    """The hits of each marker as it lies, for a plan. Those beside a vehicle come later."""
    found = game.table.hint(game, Impacts(mode.name, target))
    return None if found is None else " ".join(str(i.models * (not i.side)) for i in found)


def bystanders(game: Game, target: str, mode: Mode, *, friends_of: str = "") -> Rarely:
    """Only a marker that has scattered can be over friends (R102). No template hits a flyer."""
    others = units.enemies(game, friends_of) if friends_of else units.heads(game)
    able = (
        u for u in others if u != target and not (mode.area == "Template" and game.has(u, "Flying"))
    )
    return Rarely(AlsoUnder(mode.name, tuple(able)))


def misses_of(handfuls: Iterable[Handful], name: str) -> list[int]:
    """For each of a weapon's rolls to hit, the face that finally missed; 0 for a hit."""
    own = [each for each in handfuls if each.pool == name]
    first = [t for each in own if each.step == "Hit" for t in each.throws]
    second = iter(
        [t for each in own if each.step.startswith("Master-crafted") for t in each.throws]
    )
    final = (throw if throw.result.passed else next(second, throw) for throw in first)
    return [0 if t.result.passed else t.faces[0] for t in final if t.result.passed or t.faces]


@dataclass(frozen=True)
class Shot:
    """One weapon's marker, and the cover and facing of the unit that it was aimed at."""

    run: Run
    group: Group
    mode: Mode
    marker: UnderMarker
    cover: int
    facing: str

    def stays(self, others: Iterable[str]) -> int:
        """After a hit, whose plan had all but what follows here. Gives the pinning wounds."""
        run, marker, pins = self.run, self.marker, 0
        if run.table.measures:
            also = bystanders(run, marker.target, self.mode)
            others = run.survey(self._prompt("lands"), models=marker, others=also)["others"]
            pins = self._hit(marker.target, 0, self.cover, self.facing, only_wide=True)
        if self.mode.area == "Template" and marker.aimed:
            self._scorch(marker.target, len(marker.aimed))
        self._spill(others)
        return pins

    def scatters(self, inches: int) -> int:
        """A miss moves the marker (R103). Gives the pinning wounds on its first target."""
        run, marker = self.run, self.marker
        towards = terrain.direction(run, run.owner(marker.unit))
        marker = replace(
            marker, scatter=inches, direction=towards, likely=int(inches < marker.size)
        )
        if run.table.measures:
            run.log(marker.instruction(run), unit=marker.unit)
        what = "scatters" if self.mode.area == "Blast" else "goes wide"
        return replace(self, marker=marker).falls(self._prompt(what, "scatter"))

    def falls(self, prompt: Prompt) -> int:
        """Hits on all that is under it."""
        run, target = self.run, self.marker.target
        queries: dict[str, Query] = {
            "models": self.marker,
            "others": bystanders(run, target, self.mode),
        }
        if self.mode.area == "Blast" and self.marker.scatter and units.squad(run, target).vehicle:
            queries["centred"] = OverHull(self.mode.name, target)
        found = run.survey(prompt, **queries)
        if run.table.measures:
            text = "" if found["models"] or found["others"] else f"{self.mode.name} hits nobody."
            run.log(text, "note" if text else "table")
        wide = not found.get("centred", True)
        pins = self._hit(target, found["models"], self.cover, self.facing, wide=wide)
        if self.mode.area == "Template" and found["models"]:
            self._scorch(target, 1)
        self._spill(found["others"])
        return pins

    def _prompt(self, what: str, key: str = "marker") -> Prompt:
        unit, target = self.marker.unit, self.marker.target
        return Prompt(key, self.run.owner(unit), f"{self.mode.name} {what}", units=(unit, target))

    def _spill(self, others: Iterable[str]) -> None:
        """Hits on units that it was not aimed at."""
        run, unit, mode = self.run, self.marker.unit, self.mode
        for other in others:
            queries: dict[str, Query] = {"cover": Cover(unit, other, COVER_SAVES)}
            if models_in(run, other) > 1:
                queries["models"] = ModelsUnder(mode.name, other)
            if vehicle := units.squad(run, other).vehicle:
                queries["facing"] = Facing(unit, other)
            title = f"{mode.name} catches {run.name(other)}"
            found = run.survey(Prompt("spill", run.owner(unit), title), **queries)
            number, facing = found.get("models", 1), found.get("facing", "Front")
            self._hit(other, number, found["cover"], facing, wide=vehicle and mode.area == "Blast")
            if mode.area == "Template":
                self._scorch(other, number)

    def _hit(
        self, target: str, number: int, cover: int, facing: str, *, wide: bool = False,
        only_wide: bool = False,
    ) -> int:  # fmt: skip
        """A blast beside a vehicle hits the near side (R145), and a bomb its flank (R111)."""
        run, each = self.run, Counter({facing * wide: number})
        if (impacts := run.table.hint(run, Impacts(self.mode.name, target))) is not None:
            each = Counter(
                i.side for i in impacts if i.side or not only_wide for _ in range(i.models)
            )
        pins, locked = 0, bool(run.get(state.ENGAGED, target))
        for side, count in list(each.items())[: 1 if locked else None]:
            struck = "Side" if self.marker.dropped else side or facing
            pins += hits(
                run,
                self.marker.unit,
                self.group,
                self.mode,
                target,
                count,
                cover,
                struck,
                wide=bool(side),
            )
        return pins

    def _scorch(self, transport: str, templates: int) -> None:
        """Each template on a transport with fire points puts D3 hits on those inside."""
        run, unit = self.run, self.marker.unit
        aboard = transports.riders(run, transport)
        if aboard and transports.has_ports(run, transport):
            title = f"{self.mode.name} reaches into {run.name(transport)}"
            number = run.total(run.owner(unit), title, Dice(templates, 3))
            hits(run, unit, self.group, self.mode, aboard[0], number, 0, "Front")


def hits(
    run: Run, unit: str, group: Group, mode: Mode, target: str, number: int, cover: int,
    facing: str, *, wide: bool = False,
) -> int:  # fmt: skip
    """Hits that need no roll; a locked unit takes one in all (R102). Gives the pinning wounds."""
    if not number or not units.in_play(run, target):
        return 0
    squad, player = units.squad(run, target, "shooting"), run.owner(unit)
    analysed = bool(units.bought(run, player, "battlefield-analysis"))
    shelter = Shelter(
        cover,
        run.has(target, "Smoke"),
        analysed=analysed and run.owner(target) != player,
        gone_to_ground=run.get(keys.GROUNDED, target),
        within=cover_within(run, target, [mode]),
    )
    mark = aiming.mark_of(body_of(squad, shelter), True, None, facing.lower())
    rules = planning.carried(group.rules, "Ordnance" * (mode.kind == "Ordnance"))
    attack = attack_with(mode, group.bs, group.strength, rules, mark)
    number = 1 if run.get(state.ENGAGED, target) else number
    plan = harm.volley(
        squad, [Pool(mode.name, number, Dice.fixed(1), trees.harm(attack, wide))], shelter
    )
    assert isinstance(plan.target, Clash)
    plan.target.morale = True
    final = harm.resolve(run, plan, player, target, unit).state
    assert isinstance(final, Standing)
    if "Entangling" in mode.rules and run.members(target):
        run.set_condition(target, "Entangled")
    return final.pins


def cover_within(game: Game, target: str, modes: Iterable[Mode]) -> int | None:
    """Its cover against Indirect fire, if the table knows it (R109). No flyer is in terrain."""
    if not any("Indirect" in mode.rules for mode in modes):
        return None
    found: int | None = game.table.hint(game, CoverWithin(target))
    return found and found * (not game.has(target, "Flying"))
