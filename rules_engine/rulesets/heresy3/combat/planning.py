"""What the phases share: the plan being drafted, changes to a profile, and groups of attacks."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import (
    Aside,
    Branch,
    Plan,
    Pool,
    Question,
    Stage,
    Update,
    Volley,
    Wound,
    check_size,
)
from rules_engine.combat.rolls import Roll, Then, amount
from rules_engine.combat.sides import Situation
from rules_engine.rulesets.heresy3.combat import charts, defence, strikes
from rules_engine.rulesets.heresy3.combat.body import Body
from rules_engine.rulesets.heresy3.combat.fray import Clash, Fray
from rules_engine.rulesets.heresy3.combat.harm import Blow, Glance
from rules_engine.rulesets.heresy3.combat.strikes import Mark, Strike, doubled
from rules_engine.rulesets.heresy3.combat.units import Arm, Group, Squad
from rules_engine.rulesets.heresy3.combat.vocabulary import Rules

PERILS = Aside("Perils of the Warp")
_NAMES = {"a": "attacks", "s": "Strength", "ap": "AP", "d": "Damage"}
_GLANCE_WORTH, _DEFLAGRATE_WORTH = 0.25, 1.3


class Draft:
    """Gathers what a plan says beside its stages."""

    def __init__(self, situation: Situation, explained: Iterable[str] = ()) -> None:
        self.situation, self.options = situation, situation.options
        self.explained = [name for name in explained if name]
        self.known: list[str] = []
        self.unknown: list[str] = []
        self.notes: list[str] = []
        self.questions: list[Question] = []

    def on(self, key: str) -> bool:
        return self.options.get(key) == "on"

    def uses(self, *parts: Arm | Group) -> None:
        for part in parts:
            self.known += part.known
            self.unknown += part.unknown

    def knows(self, group: Group, *stats: str) -> bool:
        """Whether the model has these stats. Any that it lacks is asked for."""
        missing = [stat for stat in stats if stat not in group.stats]
        for stat in missing:
            key = f"{group.name}: {stat}"
            self.questions.append(group.questions.get(stat, Question(key, key, "")))
        return not missing

    def can_resist(self, squad: Squad, facing: str, *more: str) -> bool:
        """Whether enough is known of a unit to attack it."""
        answers = []
        for group in squad.groups:
            needed = (armour_stat(group, facing),) if group.vehicle else ("T", *more)
            unclear = [stat for stat in ("W", "HP", "Sv", "Inv") if stat in group.questions]
            answers.append(self.knows(group, *needed, *unclear))
        if len(squad.groups) > 1:
            self.notes.append(
                "Wounds go to a hurt model first, then to models in the order listed."
            )
        return bool(answers) and all(answers)

    def chosen(self, arm: Arm) -> bool:
        names = self.situation.weapons
        return names is None or arm.name in names or arm.item in names

    def plan(self, fray: Fray, stages: Iterable[Stage] = ()) -> Plan:
        unknown = [name for name in self.unknown if name not in self.explained]
        return Plan(
            fray,
            tuple(stages),
            tuple(dict.fromkeys([*self.known, *self.explained])),
            tuple(dict.fromkeys(unknown)),
            tuple(dict.fromkeys(self.notes)),
            tuple(dict.fromkeys(self.questions)),
        )


def armour_stat(group: Group, facing: str) -> str:
    """The stat that holds the armour of a facing: `Front`, `Side` or `Rear`."""
    names = ("AV", facing, "Exposed" if facing == "Rear" else "Primary", "Front")
    return next((name for name in names if name in group.stats or name in group.questions), "AV")


def mark_of(squad: Squad, side: int, counts: tuple[int, ...], facing: str, *, checks: bool) -> Mark:
    first = squad.groups[0]
    armour = first.stats.get(armour_stat(first, facing), 0) if squad.vehicle else None
    makes_checks = squad.takes_statuses or "malefic" in squad.types
    return Mark(
        side,
        squad.majority("T", counts) if armour is None else armour,
        squad.vehicle,
        machine=bool(squad.types & {"walker", "automata"}),
        shockable=squad.takes_statuses and bool(squad.types & {"vehicle", "walker"}),
        checks=checks and makes_checks and not squad.vehicle,
        flare_shield=squad.rules.has("Flare Shield"),
    )


class Attack(NamedTuple):
    """What one model does with one weapon."""

    name: str
    dice: Dice
    strike: Strike
    why: tuple[str, ...] = ()
    willpower: int | None = None
    """What it checks against for Force, if it tries."""

    def raised(self, stat: str, reason: str, by: int = 1) -> Attack:
        """Add to attacks, Strength or Damage, or improve AP by steps."""
        strike, said = self.strike, f"{reason}: {by:+} {_NAMES.get(stat)}"
        if stat == "a":
            return self._replace(dice=self.dice.plus(by), why=(*self.why, said))
        if stat == "s":
            strike = strike._replace(strength=max(strike.strength + by, 0))
        elif stat == "ap":
            strike = strike._replace(
                ap=max((strike.ap or 7) - by, 2) if (strike.ap or 7) - by < 7 else 0
            )
        elif stat == "d":
            strike = strike._replace(damage=strike.damage.plus(by))
        else:
            return self
        return self._replace(strike=strike._replace(why=(*strike.why, said)))

    def twice(self, stat: str, reason: str) -> Attack:
        """Double attacks, Strength or Damage, or make AP 2."""
        strike = self.strike
        said = f"{reason}: AP 2" if stat == "ap" else f"{reason}: double {_NAMES.get(stat)}"
        if stat == "a":
            return self._replace(dice=doubled(self.dice), why=(*self.why, said))
        if stat == "s":
            strike = strike._replace(strength=2 * strike.strength)
        elif stat == "ap":
            strike = strike._replace(ap=2)
        elif stat == "d":
            strike = strike._replace(damage=doubled(strike.damage))
        else:
            return self
        return self._replace(strike=strike._replace(why=(*strike.why, said)))

    def with_effects(self) -> Attack:
        attack = self
        for kind, stat in (("attacks", "a"), ("strength", "s"), ("ap", "ap"), ("damage", "d")):
            for number in self.strike.rules.numbers(kind):
                attack = attack.raised(stat, "Added effect", number)
        return attack


@lru_cache(maxsize=4096)
def rules_with(group: Group, arm: Arm) -> Rules:
    return group.rules.plus(arm.rules)


def willpower(draft: Draft, group: Group, rules: Rules) -> int | None:
    tries = rules.has("Force") and not draft.on("no_force") and draft.knows(group, "WP")
    return group.stats["WP"] if tries else None


def _pool(attack: Attack, count: int) -> Pool:
    if attack.willpower is None:
        tree = strikes.tree(attack.strike)
        bundle = max(attack.strike.hits, 1)
        check_size(0, [Volley((Pool("", count, attack.dice, (), bundle=bundle),))])
        return Pool(attack.name, count, attack.dice, tree, attack.why)
    forced = attack
    for stat in attack.strike.rules.words("Force"):
        forced = forced.twice(stat, "Force")
    check_size(0, [Volley((Pool("", count, forced.dice, ()),))])
    why = [f"Force: Willpower {attack.willpower}", "A double brings Perils of the Warp"]
    ends = _all_dice(forced), _all_dice(attack)
    check = charts.check("Willpower Check", attack.willpower, *ends, why, (PERILS,))
    return Pool(attack.name, count, Dice.fixed(1), (check,), attack.why, bundle=attack.dice.mean)


def _all_dice(attack: Attack) -> Then:
    tree = strikes.tree(attack.strike)
    return (amount("Attacks", attack.dice, lambda number: tree * number, attack.why),)


def stages_of(attacks: Iterable[tuple[Attack, int]]) -> Iterator[Stage]:
    """A group for each weapon, profile and skill, each resolved before the next."""
    counts: dict[Attack, int] = {}
    for attack, count in attacks:
        counts[attack] = counts.get(attack, 0) + count
    pools = {attack: _pool(attack, count) for attack, count in counts.items()}
    check_size(0, [Volley(tuple(pools.values()))])
    for attack, pool in pools.items():
        yield Volley((pool,))
        if attack.strike.rules.has("Deflagrate") and not attack.strike.mark.vehicle:
            yield _deflagrate(attack)


def _deflagrate(attack: Attack) -> Branch:
    """A further hit for each unsaved wound: Strength X, AP -, Damage 1 and no rules."""
    mark, side = attack.strike.mark, attack.strike.mark.side
    tree = strikes.tree(
        Strike(mark, attack.strike.rules.level("Deflagrate"), 0, Dice.fixed(1), Rules())
    )
    spend = Update(lambda state: state.having(side, state.of(side)._replace(sparks=0)))

    def key(state: Clash) -> int:
        return state.of(side).sparks

    def stages(hits: int) -> list[Stage]:
        why = ("One hit for each unsaved wound",)
        pool = Pool(f"{attack.name}: Deflagrate", hits, Dice.fixed(1), tree, why)
        return [spend, Volley((pool,))] if hits else []

    return Branch(key, stages)


def worth(attack: Attack, body: Body) -> float:
    """Roughly the Wounds that it takes from the first model, for choosing between weapons."""
    place = body.victim(body.start.lost) or 0
    return attack.dice.mean * _worth(attack.strike, body.guards[place], body.wounds[place])


@lru_cache(maxsize=8192)
def _worth(strike: Strike, guard: defence.Guard, wounds: int) -> float:
    known: dict[Hashable, float] = {}

    def of(item: Hashable) -> float:
        if item not in known:
            if isinstance(item, Roll):
                known[item] = sum(p * sum(map(of, end.then)) for end, p in item.chances())
            else:
                known[item] = _harm(item.kind, guard, wounds) if isinstance(item, Wound) else 0
        return known[item]

    return sum(map(of, strikes.tree(strike)))


def _harm(kind: Hashable, guard: defence.Guard, wounds: int) -> float:
    if not isinstance(kind, Blow):
        return _GLANCE_WORTH if isinstance(kind, Glance) else 0
    failed = (defence.best_save(guard, kind)[0] - 1) / 6
    damage = min(defence.reduced(round(kind.damage.mean), guard), wounds)
    return failed * damage * (_DEFLAGRATE_WORTH if kind.deflagrates else 1)
