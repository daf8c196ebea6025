"""What shooting and close combat share while a plan is made: its notes, and a weapon's pool."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Aside, Plan, Pool, Question, Stage
from rules_engine.combat.rolls import Then, amount
from rules_engine.combat.sides import Situation
from rules_engine.rulesets.playtest6.combat import names, trees
from rules_engine.rulesets.playtest6.combat.attack import Attack
from rules_engine.rulesets.playtest6.combat.body import Body
from rules_engine.rulesets.playtest6.combat.clash import Clash
from rules_engine.rulesets.playtest6.combat.saves import saving
from rules_engine.rulesets.playtest6.combat.units import Group, Squad
from rules_engine.rulesets.playtest6.combat.vocabulary import ATTACK_RULES, Levelled, Rules, key_of
from rules_engine.rulesets.playtest6.combat.weapons import Mode

_CARRIED = frozenset((
    *names.WEAPON, "Tank Hunter", "hit", "wound", "strength", "ap", "critical", "reroll_hits",
    "reroll_wounds",
))  # fmt: skip
_SHOWN = frozenset(ATTACK_RULES) - {"Vehicle", "Character", "Armour Save"}


@dataclass
class Draft:
    """A plan in the making."""

    situation: Situation
    notes: dict[str, None] = field(default_factory=dict)
    questions: dict[Question, None] = field(default_factory=dict)
    applied: dict[str, None] = field(default_factory=dict)
    backfires: dict[str, tuple[int, int]] = field(default_factory=dict)
    fired: dict[str, int] = field(default_factory=dict)
    """How many of each weapon with a marker are fired, by its name."""

    def on(self, option: str) -> bool:
        return self.situation.options.get(option) == "on"

    def note(self, text: str) -> None:
        self.notes[text] = None

    def knows(self, group: Group, *stats: str) -> bool:
        """Whether it has these stats; those that it lacks are asked for."""
        asks = [group.asks[stat] for stat in stats if stat in group.asks]
        self.questions.update(dict.fromkeys(asks))
        return not asks

    def can_be_hit(self, squad: Squad, *more: str) -> bool:
        stats = ("T", "W", "Sv", "Inv", "AV", "Front", "Side", "Rear", "SP", *more)
        return all([self.knows(group, *stats) for group in squad.present]) and bool(squad.present)  # noqa: C419

    def chosen(self, arm_name: str, mode: Mode) -> bool:
        wanted = self.situation.weapons
        return wanted is None or mode.name in wanted or arm_name in wanted

    def ready(self, mode: Mode) -> bool:
        self.questions.update(dict.fromkeys(mode.questions))
        return not mode.questions

    def used(self, mode: Mode) -> None:
        self.applied.update(dict.fromkeys(name for name in mode.rules if name in _SHOWN))
        if "One Shot" in mode.rules:
            self.note(f"{mode.name} can be used only once in a game.")

    def backfire(self, cause: str, unit: int, index: int, group: Group) -> Then:
        """A wound on the bearer himself, with his saves. Only Perils are a critical hit."""
        name = f"Wounds lost to {cause} ({group.name})"
        if self.backfires.setdefault(name, (unit, index)) != (unit, index):
            name = f"{name[:-1]}, {'attackers' if unit else 'target'}' group {index + 1})"
            self.backfires[name] = (unit, index)
        return saving(group.saves, (Aside(name),), critical=cause != "Gets Hot!")

    def hates(self, squad: Squad, enemy: Squad, option: str) -> bool:
        """Whether `enemy` is a preferred enemy, by name, by the player's word or by Propaganda."""
        named = any(key_of(foe) in enemy.words for foe in squad.foes)
        found = named or self.on(option) or (bool(squad.foes) and self.on("preferred"))
        if squad.foes and not found:
            self.note(f"{enemy.name} is not taken as a preferred enemy ({', '.join(squad.foes)}).")
        return found

    def plan(self, clash: Clash, stages: Iterable[Stage], *squads: Squad) -> Plan:
        clash.backfires = self.backfires
        for body in clash.bodies:
            self._describe(body)
        own = (name for squad in squads for name in _rules_of(squad))
        return Plan(
            clash,
            tuple(stages),
            tuple(dict.fromkeys((*self.applied, *own))),
            tuple(dict.fromkeys(name for squad in squads for name in squad.not_applied)),
            (*self.notes, *dict.fromkeys(note for squad in squads for note in squad.notes)),
            tuple(self.questions),
        )

    def _describe(self, body: Body) -> None:
        squad = body.squad
        if len(body.armour_groups) > 1:
            self.note(f"{squad.name} fills its armour groups in the order listed, in rounds.")
        if len(squad.present) > 1:
            self.note(
                f"{squad.name} loses models in the order listed; directed hits take the last."
            )
        if body.models > 1 and any(group.wounds > 1 or group.vehicle for group in squad.present):
            self.note(f"{squad.name} takes all harm on one model until it is gone.")
        if len(squad.present) < len(squad.groups):
            self.note(f"Only these can be hit: {', '.join(g.name for g in squad.present)}.")


@lru_cache(maxsize=512)
def _rules_of(squad: Squad) -> tuple[str, ...]:
    """Without the Fearless that only stands for a Leadership left out."""
    return tuple(
        name
        for group in squad.groups
        for name in group.rules
        if name in _SHOWN and (name != "Fearless" or group.leadership is not None)
    )


@lru_cache(maxsize=4096)
def carried(rules: Rules, *more: str) -> Rules:
    """A bearer's rules that pass to his attacks, with some that the situation adds."""
    added: list[Levelled] = [(name, 1) for name in more if name]
    return Rules([*(pair for pair in rules.items() if pair[0] in _CARRIED), *added])


def worth(pool: Pool, body: Body) -> float:
    """The mean harm that a pool does to an unhurt body."""
    each = sum(mean * body.worth(blow) for blow, mean in trees.mean_blows(pool.tree))
    return pool.count * pool.attacks.mean * each


@lru_cache(maxsize=8192)
def rolled(attack: Attack, number: Dice, hit: Then, overheat: Then = (), six: Then = ()) -> Pool:
    """One weapon that rolls to hit `number` times."""
    name = attack.mode.name
    misses = attack.hit not in (None, 1) and attack.hit_reroll != "failures"
    if "Master-crafted" in attack.rules and misses:
        tree = whole(number, lambda n: trees.master_crafted(attack, n, hit, overheat, six))
        return Pool(name, 1, Dice.fixed(1), tree, bundle=number.mean)
    return Pool(name, 1, number, (trees.to_hit(attack, hit, overheat=overheat, six=six),))


def whole(number: Dice, tree: Callable[[int], Then]) -> Then:
    """All of a weapon's attacks as one tree, for rules that tie them together."""
    if not number.count:
        return tree(max(0, number.bonus))
    return (amount("Attacks", number, lambda n: tree(max(0, n))),)


def as_tree(pool: Pool) -> Then:
    return whole(pool.attacks, lambda n: pool.tree * n) * pool.count


def gated(pool: Pool, tree: Then) -> Pool:
    """A pool whose attacks all hang on an earlier roll, which is the root of `tree`."""
    bundle = pool.count * pool.attacks.mean * pool.bundle
    return replace(pool, count=1, attacks=Dice.fixed(1), tree=tree, bundle=bundle)


def merged(pools: Iterable[Pool]) -> tuple[Pool, ...]:
    """Pools that roll alike as one."""
    found: dict[tuple[object, ...], Pool] = {}
    for pool in pools:
        key = (pool.name, pool.attacks, pool.tree)
        old = found.get(key)
        found[key] = pool if old is None else replace(old, count=old.count + pool.count)
    return tuple(pool for pool in found.values() if pool.count)
