"""The ruleset's entry point for attacks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.catalogue.model import Profile
from rules_engine.combat.plan import Plan, check_size
from rules_engine.combat.rules import CombatRules, Reading
from rules_engine.combat.sides import Models, Side, Situation
from rules_engine.errors import UnreadableInput
from rules_engine.roster.units import Unit
from rules_engine.rulesets.heresy3.combat import challenge, fights, from_roster, settings, shooting
from rules_engine.rulesets.heresy3.combat.planning import Draft
from rules_engine.rulesets.heresy3.combat.reading import read_groups, read_squad
from rules_engine.rulesets.heresy3.combat.units import JOINERS, Squad, suits
from rules_engine.rulesets.heresy3.combat.vocabulary import KNOWN, key_of

_PLANNERS = {
    "shooting": shooting.plan_shooting,
    "melee": fights.plan_melee,
    "round": fights.plan_round,
    "challenge": challenge.plan_challenge,
}


def _typical(name: str, count: int, kind: str, line: str) -> Side:
    columns = "BS Front Side Rear HP" if kind == "Vehicle" else "WS BS S T W I A Ld CL Sv Inv"
    stats = dict(zip(columns.split(), line.split(), strict=True))
    return Side(name, (Models(name, count, stats, keywords=(kind,)),))


def _types(side: Side) -> set[str]:
    groups = (group for models in side.models for group in read_groups(models, side))
    return {kind for group in groups for kind in group.types}


def _is_bitter(side: Side) -> bool:
    rules = (*side.rules, *(rule for models in side.models for rule in models.rules))
    return any(key_of(rule.name) == key_of("Bitter Duty") for rule in rules)


class Heresy3Combat(CombatRules):
    phases = (
        ("shooting", "Shooting"),
        ("melee", "Close combat"),
        ("round", "Whole fight"),
        ("challenge", "Challenge"),
    )
    options = settings.OPTIONS
    effects = settings.EFFECTS
    cover_saves = (6, 5, 4)
    model_columns = ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "CL", "WP", "Sv", "Inv", "AV", "HP")
    weapon_columns = ("range", "A", "S", "AP", "D")
    known_rules = tuple(sorted(KNOWN))
    typical_targets = (
        _typical("Light infantry", 10, "Infantry", "3 3 3 3 1 3 1 6 6 4+ -"),
        _typical("Heavy infantry", 10, "Infantry", "4 4 4 4 1 4 1 7 7 3+ -"),
        _typical("Walker", 1, "Walker", "4 4 7 7 6 4 4 12 10 2+ 5+"),
        _typical("Tank", 1, "Vehicle", "4 13 12 10 5"),
    )

    def may_join(self, character: Unit, host: Side) -> bool:
        lone = self.side(character)
        own, theirs = _types(lone), _types(host)
        is_character = bool(own & JOINERS) and "vehicle" not in own
        return is_character and suits(own, theirs) and _is_bitter(lone) == _is_bitter(host)

    def side(self, unit: Unit, attached: Sequence[Unit] = ()) -> Side:
        return from_roster.side(unit, attached)

    def plan(self, attacker: Side, target: Side, situation: Situation) -> Plan:
        if situation.phase not in _PLANNERS:
            raise UnreadableInput(f"phase: “{situation.phase[:40]}” is not {', '.join(_PLANNERS)}.")
        check_size(target.count)
        draft = Draft(situation, (effect.source for effect in (*attacker.effects, *target.effects)))
        own = _squad(draft, attacker, "status")
        enemy = _squad(draft, target, "target_status").as_target()
        if sum(enemy.counts) < target.count:
            draft.notes.append(
                "A vehicle is a unit of one, so only part of the target is attacked."
            )
        draft.uses(*own.groups, *enemy.groups)
        return _PLANNERS[situation.phase](draft, own, enemy)

    def reading(self, profile: Profile) -> Reading | None:
        return from_roster.reading(profile)


def _squad(draft: Draft, side: Side, option: str) -> Squad:
    if status := settings.choice_in(draft.options, option):
        side = replace(side, conditions=side.conditions | {status})
    phase = "shooting" if draft.situation.phase == "shooting" else "melee"
    return read_squad(side, phase, draft.situation.answers)


COMBAT = Heresy3Combat()
