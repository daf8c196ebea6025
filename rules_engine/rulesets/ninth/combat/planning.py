"""9th edition's attack plans."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from rules_engine.catalogue.model import Profile
from rules_engine.combat.from_units import stats_of
from rules_engine.combat.plan import Plan, Stage, Volley
from rules_engine.combat.rules import Reading, Setting
from rules_engine.combat.sides import Side, Situation
from rules_engine.roster.units import Unit
from rules_engine.rulesets.ninth.combat import (
    abilities,
    choosing,
    circumstances,
    datasheets,
    morale,
    psychic,
)
from rules_engine.rulesets.strikes import effects, shared, values, volleys
from rules_engine.rulesets.strikes.arming import Armoury
from rules_engine.rulesets.strikes.briefing import Briefing, Group
from rules_engine.rulesets.strikes.casualties import Casualties
from rules_engine.rulesets.strikes.sequence import Setup
from rules_engine.rulesets.strikes.shared import ATTACKS, SHOOTING, StrikeRules, typical

_PSYCHIC = ("psychic",)
_DENY = (("", "If the target is a Psyker"), ("yes", "Attempted"), ("no", "Not attempted"))
_OPTIONS = (
    Setting("engaged", "Within Engagement Range of the target", phases=SHOOTING),
    Setting("unseen", "Target is out of sight", phases=SHOOTING),
    Setting("look_out_sir", "Look Out, Sir protects the target", phases=SHOOTING),
    Setting("dense_cover", "Dense Cover", phases=SHOOTING),
    Setting("heavy_cover", "Heavy Cover", phases=("melee",), help="Not if the target charged."),
    Setting("defensible", "Attacker was charged in Defensible terrain", phases=ATTACKS),
    Setting("earlier_smites", "Earlier Smite attempts this phase", "number", phases=_PSYCHIC),
    Setting("warp_charge", "Warp charge, for a power other than Smite", "number", phases=_PSYCHIC),
    Setting("psychic_bonus", "Modifier to the psychic test", "number", phases=_PSYCHIC),
    Setting("deny", "Deny the Witch", "choice", _DENY, _PSYCHIC),
    Setting("deny_bonus", "Modifier to Deny the Witch", "number", phases=_PSYCHIC),
    Setting("morale", "Take a Morale test", group="Morale"),
    Setting("lost_this_turn", "Models the target lost earlier this turn", "number", group="Morale"),
    *shared.OPTIONS,
    Setting("both_profiles", "Combi-weapons fire both profiles", phases=SHOOTING, group="Choices"),
)
_Readers = dict[str, Callable[[str], object]]
_MODEL: _Readers = {
    **{"WS": values.skill, "BS": values.skill, "S": values.attacks, "T": values.size},
    **{"W": values.size, "A": values.attacks, "Ld": values.leadership, "Sv": values.save},
}
_WEAPON: _Readers = {
    **{"range": values.reach, "type": abilities.weapon_type, "S": values.of_bearer},
    **{"AP": values.penetration, "D": values.damage},
}


class NinthCombat(StrikeRules):
    book = abilities.BOOK
    phases = (*StrikeRules.phases, ("psychic", "Psychic"))
    options = tuple(sorted(_OPTIONS, key=lambda setting: setting.group))
    known_rules = abilities.SUGGESTED
    effects = effects.menu(known_rules)
    model_columns = ("WS", "BS", "S", "T", "W", "A", "Ld", "Sv", "Inv")
    weapon_columns = ("range", "type", "S", "AP", "D")
    typical_targets = (
        typical("Light infantry", 10, "Infantry", {"T": 3, "Sv": "5+", "W": 1, "Ld": 7}),
        typical("Heavy infantry", 5, "Infantry", {"T": 4, "Sv": "3+", "W": 2, "Ld": 8}),
        typical("Monster", 1, "Monster", {"T": 7, "Sv": "3+", "W": 10, "Ld": 8}),
        typical("Tank", 1, "Vehicle", {"T": 8, "Sv": "2+", "W": 13, "Ld": 8}),
    )

    def side(self, unit: Unit, attached: Sequence[Unit] = ()) -> Side:
        return datasheets.side(unit, attached)

    def reading(self, profile: Profile) -> Reading | None:
        stats = stats_of(profile)
        if stats.keys() >= {"T", "W"}:
            return values.reading_of(stats, _MODEL.items())
        if stats.keys() >= {"S", "AP", "D"}:
            return values.reading_of(stats, _WEAPON.items())
        return None

    def casualties(self, briefing: Briefing) -> Casualties:
        line = sorted(briefing.models, key=lambda model: model.left == model.wounds)
        if len(briefing.defenders) > 1:
            briefing.note("Models take wounds in the order listed, a hurt one first.")
        command = briefing.scene.option("command_reroll")
        return Casualties(line, halves_first=True, command=command)

    def plan(self, attacker: Side, target: Side, situation: Situation) -> Plan:
        briefing = self.briefing(target, situation)
        casualties = self.casualties(briefing)
        groups = briefing.groups(attacker)
        if situation.phase == "psychic":
            stages = psychic.attempt(briefing, groups)
        else:
            stages = _attacks(briefing, groups, casualties) if casualties.models else []
        return briefing.plan(casualties, [*stages, *morale.stages(briefing, casualties)])

    def morale_test(self, unit: Side, lost: int, starting_strength: int) -> Plan:
        """The test alone, for a unit that lost `lost` models this turn."""
        options = {"lost_this_turn": str(lost), "starting_strength": str(starting_strength)}
        situation = Situation("morale", options={"morale": "on", **options})
        briefing = Briefing(self.book, unit, situation)
        casualties = self.casualties(briefing)
        return briefing.plan(casualties, morale.stages(briefing, casualties))


def _attacks(briefing: Briefing, groups: list[Group], target: Casualties) -> list[Stage]:
    """One volley, since mortal wounds wait for all of the unit's ordinary damage."""
    counts = Counter(model.toughness for model in briefing.models)
    toughness = max(counts, key=lambda value: (counts[value], value))
    if len(counts) > 1:
        briefing.note(f"The target's commonest Toughness, {toughness}, is used throughout.")
    facing = replace(target.lines[0][0], toughness=toughness)
    armoury = Armoury(briefing, facing, choosing.draft, circumstances.apply)
    if briefing.scene.melee:
        chosen = [armed for group in groups for armed in choosing.melee(armoury, group)]
    else:
        chosen = choosing.shooting(armoury, groups)
    batches = volleys.batches(chosen, briefing)
    pools = [p for order, batch in enumerate(batches) for p in batch.pools(Setup(toughness, order))]
    again = [
        stage for batch in batches for stage in batch.second_chance(lambda _: Setup(toughness))
    ]
    return [Volley(tuple(pools)), *again] if pools else []
