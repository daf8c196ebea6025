"""Reads a case, written much as `rollcall odds` takes it, into a plan."""

from pathlib import Path

import yaml

from rules_engine.combat.sides import Ability, Effect, Models, Side, Situation, Weapon
from rules_engine.rulesets import RULESETS

HERE = Path(__file__).parent


def load(name):
    return yaml.safe_load((HERE / name).read_text(encoding="utf-8"))


def _rules(entry):
    named = entry.pop("rules", ())
    return tuple(Ability(r) if isinstance(r, str) else Ability(*r) for r in named)


def _text(stats):
    return {key: str(value) for key, value in stats.items()}


def _weapon(entry, melee, place):
    entry = dict(entry)
    name, item = entry.pop("name", f"Weapon {place}"), entry.pop("item", "")
    rules, count = _rules(entry), entry.pop("count", 1)
    return Weapon(name, _text(entry), rules, melee, count, item)


def _models(entry, melee):
    entry = dict(entry)
    weapons = entry.pop("weapons", None) or ([entry.pop("weapon")] if "weapon" in entry else [])
    count, rules = entry.pop("count", 1), _rules(entry)
    keywords, hurt = tuple(entry.pop("keywords", ())), tuple(entry.pop("hurt", ()))
    track = tuple(map(_text, entry.pop("track", ())))
    armed = tuple(_weapon(weapon, melee, place) for place, weapon in enumerate(weapons, 1))
    return Models("Model", count, _text(entry), armed, rules, keywords, hurt, track)


def side(entries, melee=False, effects=()):
    models = tuple(_models(entry, melee) for entry in entries)
    return Side("Unit", models, effects=tuple(Effect(*effect) for effect in effects))


def plan_of(ruleset, case):
    phase, given = case.get("phase", "shooting"), dict(case.get("situation", {}))
    if "weapons" in given:
        given["weapons"] = frozenset(given["weapons"])
    options = {k: "on" if v is True else str(v) for k, v in case.get("options", {}).items()}
    return RULESETS[ruleset].combat.plan(
        side(case["attackers"], phase == "melee", case.get("effects", ())),
        side(case["target"], effects=case.get("target_effects", ())),
        Situation(phase, options=options, **given),
    )
