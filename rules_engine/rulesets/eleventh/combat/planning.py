"""11th edition's attack plans: who uses what, the pools, and the groups that take the wounds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rules_engine.catalogue.model import Profile
from rules_engine.combat import printed
from rules_engine.combat.dice import Dice
from rules_engine.combat.from_units import stats_of
from rules_engine.combat.plan import Branch, Plan, Stage, Volley
from rules_engine.combat.rules import Reading, Setting
from rules_engine.combat.sides import Ability, Side, Situation, Weapon
from rules_engine.roster.units import Unit
from rules_engine.rulesets.eleventh.combat import abilities, aftermath, circumstances, datasheets
from rules_engine.rulesets.strikes import arming, effects, sequence, shared, values, volleys
from rules_engine.rulesets.strikes.arming import RISKY, Armed, Armoury
from rules_engine.rulesets.strikes.book import Known
from rules_engine.rulesets.strikes.briefing import Briefing, Group
from rules_engine.rulesets.strikes.casualties import Casualties, Model, State
from rules_engine.rulesets.strikes.sequence import Setup
from rules_engine.rulesets.strikes.shared import ATTACKS, SHOOTING, StrikeRules, typical
from rules_engine.rulesets.strikes.values import Sheet, Unanswered
from rules_engine.rulesets.strikes.volleys import Batch

_ENGAGED = (("", "Nobody"), ("target", "The target"), ("other", "Another unit"))
_SIGHT = (
    ("", "Visible"),
    ("spotted", "Unseen, but a friendly unit sees it"),
    ("unseen", "Unseen by anybody"),
    ("hidden", 'Hidden: seen within 15"'),
    ("obscured", 'Hidden behind dense terrain: seen within 12"'),
)
_OPTIONS = (
    Setting("moved_little", 'Attacker moved no more than 3"', phases=SHOOTING),
    Setting("engaged", "Attacker is engaged with", "choice", _ENGAGED, SHOOTING),
    Setting("target_engaged", "Target is engaged with another unit", phases=SHOOTING),
    Setting("sight", "The target is", "choice", _SIGHT, SHOOTING),
    Setting("plunging_fire", "Plunging Fire", phases=SHOOTING, help='From 3" or more above.'),
    Setting("morale", "Roll for battle-shock", group="Morale"),
    *shared.OPTIONS,
    Setting("decline_lethal_hits", "Decline Lethal Hits", phases=ATTACKS, group="Choices"),
    Setting("decline_precision", "Decline Precision", phases=ATTACKS, group="Choices"),
    Setting("explosives", "Explosives", phases=SHOOTING, group="Stratagems"),
    Setting("smokescreen", "Smokescreen (target)", phases=SHOOTING, group="Stratagems"),
    Setting("epic_challenge", "Epic Challenge", phases=("melee",), group="Stratagems"),
    Setting("crushing_impact", "Crushing Impact", phases=("melee",), group="Stratagems"),
)
_READERS: dict[str, Callable[[str], object]] = {
    **{"T": values.size, "W": values.size, "Sv": values.save, "Inv": values.invulnerable},
    **{"Ld": values.leadership, "range": values.reach, "A": values.attacks},
    **{"BS": values.skill, "WS": values.skill, "S": values.strength},
    **{"AP": values.penetration, "D": values.damage},
}


class EleventhCombat(StrikeRules):
    book = abilities.BOOK
    options = tuple(sorted(_OPTIONS, key=lambda setting: setting.group))
    known_rules = abilities.SUGGESTED
    effects = effects.menu(known_rules)
    model_columns = ("T", "Sv", "Inv", "W", "Ld")
    weapon_columns = ("range", "A", "BS", "WS", "S", "AP", "D")
    typical_targets = (
        typical("Light infantry", 10, "Infantry", {"T": 3, "Sv": "5+", "W": 1, "Ld": "7+"}),
        typical("Heavy infantry", 5, "Infantry", {"T": 4, "Sv": "3+", "W": 2, "Ld": "6+"}),
        typical("Monster", 1, "Monster", {"T": 9, "Sv": "3+", "W": 10, "Ld": "7+"}),
        typical("Tank", 1, "Vehicle", {"T": 11, "Sv": "2+", "W": 13, "Ld": "7+"}),
    )

    def side(self, unit: Unit, attached: Sequence[Unit] = ()) -> Side:
        return datasheets.side(unit, attached)

    def reading(self, profile: Profile) -> Reading | None:
        stats = stats_of(profile)
        if not (stats.keys() >= {"T", "W"} or stats.keys() >= {"S", "AP", "D"}):
            return None
        return values.reading_of(stats, _READERS.items())

    def casualties(self, briefing: Briefing) -> Casualties:
        groups: dict[tuple[int, int, int], list[Model]] = {}
        for model in briefing.models:
            if not model.character:
                key = (model.wounds, model.guard.save, model.guard.invulnerable)
                groups.setdefault(key, []).append(model)
        ordered = [sorted(group, key=_unhurt) for group in groups.values()]
        ordered.sort(key=lambda group: _unhurt(group[0]))
        characters = sorted((model for model in briefing.models if model.character), key=_unhurt)
        if len(ordered) + len(characters) > 1:
            briefing.note("Groups take wounds in the order listed: hurt first, characters last.")
        troops = [model for group in ordered for model in group]
        return Casualties(troops, characters, command=briefing.scene.option("command_reroll"))

    def plan(self, attacker: Side, target: Side, situation: Situation) -> Plan:
        briefing = self.briefing(target, situation)
        casualties = self.casualties(briefing)
        groups = _epic_challenge(briefing, briefing.groups(attacker))
        if not casualties.models:
            return briefing.plan(casualties, ())
        first = casualties.living(casualties.start)[0]
        facing = replace(first, toughness=_toughness(casualties, casualties.start))
        armoury = Armoury(briefing, facing, _draft, circumstances.apply)
        chosen = [armed for group in groups for armed in _choose(armoury, group)]
        hazards = sum(a.attack.models * a.attack.each for a in chosen if RISKY in a.attack.kinds)
        stages = [
            *_stratagems(briefing, groups),
            *_volleys(volleys.batches(chosen, briefing), casualties),
            *aftermath.hazard_rolls(hazards, groups, (aftermath.SELF_HARM,)),
            *aftermath.deadly_demise(casualties),
            *aftermath.battle_shock(
                briefing, casualties, aftermath.BATTLE_SHOCKED in target.conditions
            ),
        ]
        return briefing.plan(casualties, stages)

    def hazard_rolls(self, unit: Side, number: int) -> Plan:
        """For a desperate escape or an emergency disembarkation."""
        briefing = Briefing(self.book, unit, Situation("hazard"))
        harm = sequence.mortal_wounds(Dice.fixed(1))
        stages = aftermath.hazard_rolls(number, briefing.defenders, harm)
        return briefing.plan(self.casualties(briefing), stages)

    def battle_shock(self, unit: Side) -> Plan:
        """The roll alone, for a unit that must make one."""
        briefing = Briefing(self.book, unit, Situation("command", options={"morale": "on"}))
        casualties = self.casualties(briefing)
        return briefing.plan(casualties, aftermath.battle_shock(briefing, casualties, True))


def _unhurt(model: Model) -> bool:
    return model.left == model.wounds


def _draft(
    briefing: Briefing, group: Group, weapon: Weapon, sheet: Sheet
) -> tuple[Dice | None, list[Known]]:
    """A type as older editions print it, such as `Heavy D6`, gives the attacks and an ability."""
    named = printed.split_rules(weapon.stats.get("type", ""))
    words = [name for name in named if name.casefold() not in ("melee", "ranged")]
    if words and "A" not in weapon.stats and " " in words[0]:
        kind, _, number = words[0].rpartition(" ")
        attacks = replace(sheet, stats={"type": number}).get("type", values.attacks)
        words[0] = words[0] if kind.casefold() == "rapid fire" else kind
    else:
        bearers = briefing.scene.melee and "A" in group.sheet.stats
        attacks = arming.own_or_bearers(sheet, group.sheet, "A", "User" if bearers else None)
    return attacks, briefing.read(map(Ability, words))


def _choose(armoury: Armoury, group: Group) -> list[Armed]:
    briefing = armoury.briefing
    usable = armoury.usable(group, group.models.weapons)
    if not briefing.scene.melee:
        guns = arming.one_mode_each(usable, briefing)
        return guns if guns and guns[0].attack.large else arming.pistols_or_others(guns, briefing)
    extra = [armed for armed in usable if "extra attacks" in armed.attack.kinds]
    main = [armed for armed in usable if "extra attacks" not in armed.attack.kinds]
    for armed in main:
        armed.attack.each = 1
    chosen = [arming.best(main, briefing, lambda armed: armed.worth)] if main else []
    return chosen + arming.one_mode_each(extra, briefing)


def _epic_challenge(briefing: Briefing, groups: list[Group]) -> list[Group]:
    if not (briefing.scene.melee and briefing.scene.ticked("epic_challenge")):
        return groups
    hero = next((group for group in groups if "character" in group.keywords), None)
    if hero is None:
        briefing.note("Epic Challenge is not used: the attacker has no Character.")
        return groups
    challenge = Known("Epic Challenge", abilities.Precision())
    split = [replace(hero, count=1, rules=[*hero.rules, challenge])]
    split += [replace(hero, count=hero.count - 1)] if hero.count > 1 else []
    return [each for group in groups for each in (split if group is hero else [group])]


def _stratagems(briefing: Briefing, groups: list[Group]) -> list[Stage]:
    try:
        return aftermath.explosives(briefing, groups) + aftermath.crushing_impact(briefing, groups)
    except Unanswered:
        return []


def _toughness(target: Casualties, state: State) -> int:
    living = target.living(state) or target.dead(state)[-1:]
    return max(model.toughness for model in [m for m in living if not m.character] or living)


def _volleys(batches: list[Batch], target: Casualties) -> Iterator[Stage]:
    """Each pool is finished before the next, which may meet another Toughness."""
    guards = target.guards if len(target.guards) > 1 else ()
    varies = len({model.toughness for line in target.lines for model in line}) > 1

    def setup(state: State) -> Setup:
        return Setup(_toughness(target, state), guards=guards)

    first = setup(target.start)
    for batch in batches:
        if varies:
            yield Branch(setup, _volley_of(batch))
        else:
            yield Volley(tuple(batch.pools(first)))
        yield from batch.second_chance(setup)


def _volley_of(batch: Batch) -> Callable[[Setup], list[Stage]]:
    return lambda setup: [Volley(tuple(batch.pools(setup)))]
