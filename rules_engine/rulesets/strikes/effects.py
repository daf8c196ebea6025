"""The menu from which a player says what an ability does. Each choice stands for a rule's name."""

from __future__ import annotations

from collections.abc import Iterable

from rules_engine.combat.rules import Setting
from rules_engine.combat.sides import Effect

_SIGNED = (("+1", "+1"), ("-1", "-1"), ("+2", "+2"), ("-2", "-2"))
_PENALTY = (("-1", "-1"), ("+1", "+1"))
_MORE = (("1", "1"), ("2", "2"), ("3", "3"))
_REROLL = (("ones", "Rolls of 1"), ("failures", "All failures"))
_ROLLS = tuple((str(roll), f"{roll}+") for roll in (5, 6, 4, 3, 2))

_MENU = {
    "Attacking": {
        "hit_modifier": ("Modifier to hit", _SIGNED, "{signed} to hit"),
        "wound_modifier": ("Modifier to wound", _SIGNED, "{signed} to wound"),
        "reroll_hits": ("Re-roll hit rolls", _REROLL, "Re-roll hit rolls{ones}"),
        "reroll_wounds": ("Re-roll wound rolls", _REROLL, "Re-roll wound rolls{ones}"),
        "critical_hits": ("Critical hits on", _ROLLS, "Critical hits {bare}+"),
        "critical_wounds": ("Critical wounds on", _ROLLS, "Critical wounds {bare}+"),
        "attacks": ("Attacks", _SIGNED, "{signed} Attacks"),
        "strength": ("Strength", _SIGNED, "{signed} Strength"),
        "ap": ("AP better by", _MORE, "+{bare} AP"),
        "damage": ("Damage higher by", _MORE, "+{bare} Damage"),
    },
    "Defending": {
        "to_be_hit": ("Modifier to the enemy's hit rolls", _PENALTY, "{signed} to be hit"),
        "to_be_wounded": (
            "Modifier to the enemy's wound rolls",
            _PENALTY,
            "{signed} to be wounded",
        ),
        "toughness": ("Toughness", _SIGNED, "{signed} Toughness"),
        "worsen_ap": ("The enemy's AP worse by", _MORE, "Worsens AP by {bare}"),
        "save_modifier": ("Modifier to armour saves", _SIGNED, "{signed} to saves"),
        "invulnerable": ("Invulnerable save", _ROLLS, "{bare}+ invulnerable save"),
        "damage_reduction": ("Damage lower by", _MORE, "-{bare} Damage"),
        "halve_damage": ("Halve damage", (), "Halve damage"),
        "ignore_wounds": ("Ignore wounds on", _ROLLS, "Feel No Pain {bare}+"),
    },
}
_TEMPLATES = {key: row[2] for rows in _MENU.values() for key, row in rows.items()}


def menu(known_rules: Iterable[str]) -> tuple[Setting, ...]:
    fixed = (
        Setting(key, label, "choice" if choices else "tick", choices, group=group)
        for group, rows in _MENU.items()
        for key, (label, choices, _) in rows.items()
    )
    names = tuple((name, name) for name in known_rules)
    return (*fixed, Setting("rule", "A rule by name", "choice", names, group="Attacking"))


def name_of(effect: Effect) -> str:
    """The rule that it stands for. One that is not on the menu gets a name that no rule has."""
    value = effect.value.strip()
    if effect.kind == "rule":
        return value
    if effect.kind not in _TEMPLATES:
        return f"Effect “{effect.kind}”"
    return _TEMPLATES[effect.kind].format(
        signed=value if value.startswith(("+", "-")) else f"+{value}",
        bare=value.strip("+-"),
        ones=" of 1" if value == "ones" else "",
    )
