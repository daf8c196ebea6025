"""The ruleset's entry point for attacks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.catalogue.model import Profile
from rules_engine.combat.plan import Plan, check_size
from rules_engine.combat.rules import CombatRules, Reading
from rules_engine.combat.sides import Models, Side, Situation
from rules_engine.errors import UnreadableInput
from rules_engine.roster.model import Roster
from rules_engine.roster.units import Unit
from rules_engine.rulesets.playtest6.combat import armoury, fights, from_roster, settings, shooting
from rules_engine.rulesets.playtest6.combat.planning import Draft
from rules_engine.rulesets.playtest6.combat.reading import read_squad
from rules_engine.rulesets.playtest6.combat.units import cannot_join, is_independent
from rules_engine.rulesets.playtest6.combat.vocabulary import ATTACK_RULES
from rules_engine.rulesets.playtest6.setup import setup_of

_PLANNERS = {
    "shooting": shooting.plan_shooting,
    "melee": fights.plan_melee,
    "round": fights.plan_round,
}


def _typical(name: str, count: int, kind: str, line: str) -> Side:
    columns = "BS Front Side Rear" if "Tank" in kind else "WS BS S T W I A Ld Sv"
    stats = dict(zip(columns.split(), line.split(), strict=True))
    return Side(name, (Models(name, count, stats, keywords=(kind,)),))


class Playtest6Combat(CombatRules):
    phases = (("shooting", "Shooting"), ("melee", "Close combat"), ("round", "Round of combat"))
    options = settings.OPTIONS
    effects = settings.EFFECTS
    cover_saves = (6, 5, 4, 3)
    model_columns = ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv", "Inv", "AV")
    weapon_columns = ("range", "S", "AP", "type")
    known_rules = tuple(sorted({*ATTACK_RULES, *armoury.NAMES}, key=str.casefold))
    typical_targets = (
        _typical("Light infantry", 10, "Infantry", "3 3 3 3 1 3 1 7 5+"),
        _typical("Heavy infantry", 10, "Infantry", "4 4 4 4 1 4 1 8 3+"),
        _typical("Monster", 1, "Monstrous Creature", "4 3 6 6 4 2 3 10 3+"),
        _typical("Tank", 1, "Ground Vehicle, Tank", "4 12 11 10"),
    )

    def may_join(self, character: Unit, host: Side) -> bool:
        own = read_squad(self.side(character))
        return is_independent(own, character.role) and not cannot_join(own, read_squad(host))

    def side(self, unit: Unit, attached: Sequence[Unit] = ()) -> Side:
        return from_roster.side(unit, attached)

    def options_of(self, roster: Roster) -> dict[str, str]:
        return {"melta_adds": "on" if setup_of(roster).house_rules.melta_adds_dice else ""}

    def plan(self, attacker: Side, target: Side, situation: Situation) -> Plan:
        if situation.phase not in _PLANNERS:
            raise UnreadableInput(f"phase: “{situation.phase[:40]}” is not {', '.join(_PLANNERS)}.")
        check_size(target.count)
        if stated := settings.conditions_in(situation.options):
            target = replace(target, conditions=target.conditions | stated)
        draft = Draft(situation)
        phase = "shooting" if situation.phase == "shooting" else "melee"
        squads = (
            read_squad(side, phase, situation.answers, powers=draft.on("powers"))
            for side in (attacker, target)
        )
        return _PLANNERS[situation.phase](draft, *squads)

    def reading(self, profile: Profile) -> Reading | None:
        return from_roster.reading(profile)


COMBAT = Playtest6Combat()
