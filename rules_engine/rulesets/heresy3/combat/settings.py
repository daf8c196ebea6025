"""The options of a situation, and the menu of effects."""

from __future__ import annotations

import re
from collections.abc import Mapping

from rules_engine.combat.rules import Setting
from rules_engine.combat.sides import Effect
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.heresy3.combat.gambits import GAMBITS
from rules_engine.rulesets.heresy3.combat.vocabulary import KNOWN, STATUSES, Named, look_up

_SHOT, _FIGHT, _DUEL = ("shooting",), ("melee", "round", "challenge"), ("challenge",)
_ATTACKS = (
    ("", "Shooting attack"),
    ("volley", "Volley, during a charge"),
    ("reaction", "Return Fire"),
    ("overwatch", "Overwatch"),
    ("intercept", "Intercept"),
)
_FACINGS = (("front", "Front"), ("side", "Side"), ("rear", "Rear"))
_AMMUNITION = tuple((name, name) for name in ("Breaching (4+)", "Panic (1)", "Suppressive (2)"))
_STATUS = (("", "None"), *((status, status) for status in STATUSES))
_GAMBITS = tuple((key, gambit.name) for key, gambit in GAMBITS.items())
_MARKERS = "Blasts and templates"

IN_BATTLE = "in_battle"
"""An option that only a battle sets: the Checks that fall due stay in the plan's last state."""
TARGET_CHARGED = "target_charged"
"""Likewise: it is the one who was challenged that charged."""
STEP = "step"
"""Likewise: the one Initiative Step whose blows are struck."""


def _ticks(group: str, phases: tuple[str, ...], labels: Mapping[str, str]) -> list[Setting]:
    return [Setting(key, label, phases=phases, group=group) for key, label in labels.items()]


OPTIONS = (
    Setting("morale", "Checks and statuses", phases=("shooting", "round")),
    Setting("attack", "Kind of attack", "choice", _ATTACKS, _SHOT, "Shooting"),
    *_ticks("Shooting", _SHOT, {
        "snap": "Snap Shots",
        "unseen": "No line of sight",
        "spare_limited": "Hold back Limited weapons",
        "medic": "The target calls its medic",
    }),
    Setting("selector", "Shot Selector", "choice", _AMMUNITION, _SHOT, "Shooting"),
    Setting("covered", "Models under each marker", "number", (), _SHOT, _MARKERS,
            'If empty: 2 for a 3" blast, 4 for a 5" blast or a template, 6 for larger ones.'),
    Setting("covered_on_miss", "Models under a marker that scatters", "number", (), _SHOT,
            _MARKERS, "None if empty."),
    Setting("facing", "Facing that is hit", "choice", _FACINGS, _SHOT, "Vehicles"),
    Setting("split", "The vehicle splits its fire", phases=_SHOT, group="Vehicles"),
    Setting("status", "The attackers' status", "choice", _STATUS, group="Statuses"),
    Setting("target_status", "The target's status", "choice", _STATUS, group="Statuses"),
    Setting("no_force", "Make no Willpower Checks for Force", group="Psykers"),
    Setting("engaged", "Attackers engaged", "number", (), _FIGHT, "Fight", "All if empty."),
    Setting("target_engaged", "Target's models engaged", "number", (), ("round", "challenge"),
            "Fight", "All if empty."),
    Setting("disordered", "The charge is Disordered", phases=_FIGHT, group="Fight"),
    Setting("refused", "The target refused a challenge", phases=("round",), group="Fight"),
    Setting("glory", "The attackers' lead from a challenge", "number", (), ("round",), "Fight",
            "In Combat Resolution Points; negative if the target leads."),
    Setting("gambit", "The challenger's gambit", "choice", _GAMBITS, _DUEL, "Challenge"),
    Setting("target_gambit", "The target's gambit", "choice", _GAMBITS, _DUEL, "Challenge"),
    Setting("rounds", "Rounds, at most", "number", (), _DUEL, "Challenge", "1 to 6; 1 if empty."),
)  # fmt: skip

_REROLLS = (("failures", "All failures"), ("ones", "Ones"))
_SCORES = tuple((str(score), f"{score}+") for score in range(6, 1, -1))
_NAMED = tuple((name, name) for name in sorted(KNOWN))
EFFECTS = (
    Setting("hit", "Add to Hit Tests", "number", group="Attacking"),
    Setting("wound", "Add to Wound and Armour Penetration Tests", "number", group="Attacking"),
    Setting("+WS", "Add to Weapon Skill", "number", group="Attacking"),
    Setting("+BS", "Add to Ballistic Skill", "number", group="Attacking"),
    Setting("strength", "Add to the attack's Strength", "number", group="Attacking"),
    Setting("attacks", "Add attacks or Firepower", "number", group="Attacking"),
    Setting("damage", "Add to Damage", "number", group="Attacking"),
    Setting("ap", "Improve AP by", "number", group="Attacking"),
    Setting("reroll_hits", "Re-roll Hit Tests", "choice", _REROLLS, group="Attacking"),
    Setting("reroll_wounds", "Re-roll Wound Tests", "choice", _REROLLS, group="Attacking"),
    Setting("critical", "Critical Hits on", "choice", _SCORES, group="Attacking"),
    Setting("rule", "Gain a rule", "choice", _NAMED, group="Attacking"),
    Setting("invulnerable", "Invulnerable save", "choice", _SCORES, group="Defending"),
    Setting("ignore", "Ignore wounds (Feel No Pain)", "choice", _SCORES, group="Defending"),
    Setting("shrouded", "Shrouded", "choice", _SCORES, group="Defending"),
    Setting("reroll_saves", "Re-roll saves", "choice", _REROLLS, group="Defending"),
    Setting("reduce", "Reduce Damage by", "number", group="Defending"),
    Setting("+T", "Add to Toughness", "number", group="Defending"),
    Setting("+Ld", "Add to Leadership", "number", group="Defending"),
    Setting("+CL", "Add to Cool", "number", group="Defending"),
)
_EFFECTS = {setting.key: setting for setting in EFFECTS}
_OPTIONS = {setting.key: setting for setting in OPTIONS}
_AS_RULES = {
    "critical": "Critical Hit",
    "invulnerable": "Invulnerable Save",
    "ignore": "Feel No Pain",
    "shrouded": "Shrouded",
    "reduce": "Eternal Warrior",
}


def rules_of(effect: Effect) -> tuple[Named, ...]:
    """An effect as rules. Those that the rulebook has no name for are named by their kind."""
    setting = _EFFECTS.get(effect.kind)
    if setting is None:
        raise UnreadableInput(f"effects: there is no effect “{effect.kind[:40]}”.")
    if effect.kind == "rule" or effect.kind in _AS_RULES:
        name = f"{_AS_RULES[effect.kind]} ({effect.value})" if effect.kind != "rule" else ""
        if (found := look_up(name or effect.value)) is None:
            raise UnreadableInput(f"effects: {setting.label}: “{effect.value[:40]}” is not known.")
        return found
    if setting.choices == _REROLLS:
        return ((effect.kind, "ones" if effect.value == "ones" else "failures"),)
    return ((effect.kind, _whole(effect.value, f"effects: {setting.label}", -10, 10)),)


def choice_in(options: Mapping[str, str], key: str) -> str:
    values = [value for value, _ in _OPTIONS[key].choices]
    chosen = options.get(key) or values[0]
    if chosen not in values:
        raise UnreadableInput(f"{key}: “{chosen[:40]}” is not {', '.join(filter(None, values))}.")
    return chosen


def number_in(
    options: Mapping[str, str], key: str, lowest: int = 0, highest: int = 500
) -> int | None:
    text = options.get(key, "").strip()
    return _whole(text, key, lowest, highest) if text else None


def _whole(text: str, field: str, lowest: int, highest: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", text.strip()) or not lowest <= int(text) <= highest:
        raise UnreadableInput(f"{field}: “{text[:40]}” is not a number from {lowest} to {highest}.")
    return int(text)
