"""The options of a situation, the conditions of a unit, and the menu of effects."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from rules_engine.combat.rules import Setting
from rules_engine.combat.sides import Effect
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.playtest6.combat.vocabulary import (
    ATTACK_RULES,
    Levelled,
    Rules,
    key_of,
    look_up,
)

CONDITIONS = (
    "Shaken", "Stunned", "Broken", "Immobilised", "Cannot shoot", "Locked", "Tested", "Cruised",
    "Gone to ground", "Smoke", "Hovering", "Flying", "Strikes last", "Weapons damaged",
    "Structure Points lost", "Fields down", "Crew lost",
)  # fmt: skip
"""For `Side.conditions`. The last four take a number, as in `Fields down 2`."""
_CONDITIONS = {key_of(name): name for name in CONDITIONS} | {"immobile": "Immobilised"}

_SHOT, _FIGHT, _ROUND = ("shooting",), ("melee", "round"), ("round",)


def _ticks(group: str, phases: tuple[str, ...], labels: Mapping[str, str]) -> list[Setting]:
    return [Setting(key, label, phases=phases, group=group) for key, label in labels.items()]


def _number(key: str, label: str, phases: tuple[str, ...], group: str, text: str = "") -> Setting:
    return Setting(key, label, "number", phases=phases, group=group, help=text)


_FACINGS = (("front", "Front"), ("side", "Side"), ("rear", "Rear"))
OPTIONS = (
    Setting("morale", "Morale checks", phases=("shooting", "round")),
    Setting("preferred", "The target is a preferred enemy"),
    Setting("powers", "Psychic powers on either unit are in effect"),
    *_ticks("Shooting", _SHOT, {
        "covering_fire": "The leader gives Covering Fire",
        "through_unit": "Firing through another unit",
        "single_out": "Single out the target's leader",
        "gone_to_ground": "The target goes to ground",
        "night": "Night Fighting",
        "flying": "The target is flying supersonic",
        "hovering": "The target's flyers are hovering",
    }),
    _number("covered", "Models under each marker", _SHOT, "Blasts and templates",
            "If empty: 2 for a blast or rail, 4 for a large blast or template, 6 for larger ones."),
    _number("covered_on_miss", "Models under a marker that scatters", _SHOT,
            "Blasts and templates", "None if empty."),
    *_ticks("Blasts and templates", _SHOT, {"off_centre": "The blast's centre is off the hull"}),
    Setting("facing", "Facing that is hit", "choice", _FACINGS, _SHOT, "Vehicles"),
    *_ticks("Vehicles", _SHOT, {"smoke": "Hidden by smoke"}),
    *_ticks("Vehicles", (), {
        "immobilised": "Already Immobilised",
        "stunned": "Already stunned",
        "cannot_shoot": "Already unable to shoot",
    }),
    _number("engaged", "Attackers engaged", _FIGHT, "Close combat", "All if empty."),
    _number("target_engaged", "Target's models engaged", _FIGHT, "Close combat", "All if empty."),
    *_ticks("Close combat", _FIGHT, {"locked": "The target was already locked in combat"}),
    *_ticks("Close combat", ("melee",), {"assaulted": "The attackers were assaulted"}),
    *_ticks("Close combat", _ROUND, {
        "ignores_terrain": "The assault ignores terrain",
        "drill": "The attackers use Combat Drill",
        "target_drill": "The target uses Combat Drill",
        "hit_and_run": "The attackers try to Hit & Run",
    }),
    *_ticks("Morale", ("shooting", "round"), {
        "shaken": "The target is already shaken",
        "choose_to_fail": "Cold-blooded units choose to fail",
    }),
    *_ticks("Stratagems", _SHOT, {
        "air_defences": "Air defences",
        "rich_supplies": "Rich supplies",
        "battlefield_analysis": "Battlefield analysis",
        "night_raid": "Night raid",
        "battle_address": "Battle address (the target's)",
    }),
    *_ticks("Stratagems", (), {"propaganda": "Propaganda against this target"}),
    *_ticks("Stratagems", _ROUND, {
        "target_propaganda": "Propaganda (the target's)",
        "frontal_assault": "Frontal assault",
    }),
    *_ticks("House rules", (), {"melta_adds": "Melta adds both dice"}),
)  # fmt: skip

_AS_CONDITIONS = ("immobilised", "stunned", "cannot_shoot", "shaken", "locked", "gone_to_ground",
                  "smoke", "flying", "hovering")  # fmt: skip

_REROLLS = (("failures", "All failures"), ("ones", "Ones"))
_RESULTS = (("1", "Shaken"), ("2", "Stunned"), ("3", "Weapons"), ("4", "Immobilised"))
_SCORES = tuple((str(score), f"{score}+") for score in range(6, 1, -1))
_NAMED = tuple((name, name) for name in sorted(ATTACK_RULES) if look_up(name))
EFFECTS = (
    Setting("hit", "Add to rolls to hit", "number", group="Attacking"),
    Setting("wound", "Add to rolls to wound or penetrate", "number", group="Attacking"),
    Setting("strength", "Add to Strength", "number", group="Attacking"),
    Setting("attacks", "Add attacks or shots", "number", group="Attacking"),
    Setting("ap", "AP becomes at least", "number", group="Attacking"),
    Setting("reroll_hits", "Re-roll to hit", "choice", _REROLLS, group="Attacking"),
    Setting("reroll_wounds", "Re-roll to wound or penetrate", "choice", _REROLLS, (), "Attacking"),
    Setting("critical", "Rending and Tesla work on", "choice", _SCORES, group="Attacking"),
    Setting("rule", "Gain a rule", "choice", _NAMED, group="Attacking"),
    Setting("invulnerable", "Invulnerable save", "choice", _SCORES, group="Defending"),
    Setting("rigid", "Ignore wounds (a rigid save)", "choice", _SCORES, group="Defending"),
    Setting("armour", "Armour save", "choice", _SCORES, group="Defending"),
    Setting("cover", "Cover save", "choice", _SCORES, group="Defending"),
    Setting("reroll_saves", "Re-roll failed saves", group="Defending"),
    Setting("reroll_enemy_hits", "The enemy re-rolls hits", group="Defending"),
    Setting("evasion", "Add to Evasion", "number", group="Defending"),
    Setting("toughness", "Add to Toughness", "number", group="Defending"),
    Setting("reduce", "Reduce Wounds lost or damage rolls by", "number", group="Defending"),
    Setting("ignore_result", "Ignore a damage result", "choice", _RESULTS, group="Defending"),
)
_EFFECTS = {setting.key: setting for setting in EFFECTS}
_SAVES = {"invulnerable": "Invulnerable", "rigid": "Rigid", "armour": "Armour", "cover": "Cover"}


def rules_of_effect(effect: Effect) -> tuple[Levelled, ...]:
    """An effect as rules. Those that the rulebook has no name for are named by their kind."""
    setting = _EFFECTS.get(effect.kind)
    if setting is None:
        raise UnreadableInput(f"effects: there is no effect “{effect.kind[:40]}”.")
    if effect.kind == "rule" or effect.kind in _SAVES:
        name = f"{_SAVES[effect.kind]} Save ({effect.value})" if effect.kind in _SAVES else ""
        if (found := look_up(name or effect.value)) is None:
            raise UnreadableInput(f"effects: {setting.label}: “{effect.value[:40]}” is not known.")
        return found
    if setting.kind == "tick":
        return ((effect.kind, 1),)
    if setting.choices == _REROLLS:
        return ((effect.kind, 1 if effect.value == "ones" else 2),)
    return ((effect.kind, _whole(effect.value.rstrip("+"), setting.label, -10, 10)),)


def conditions_of(names: Iterable[str]) -> Rules:
    """Conditions that have no bearing on an attack are left out."""
    return Rules(
        (_CONDITIONS[key_of(name)], int(number[0]) if (number := re.search(r"\d+", name)) else 1)
        for name in names
        if key_of(name) in _CONDITIONS
    )


def conditions_in(options: Mapping[str, str]) -> frozenset[str]:
    """The target's conditions that were given as options."""
    return frozenset(key.replace("_", " ") for key in _AS_CONDITIONS if options.get(key) == "on")


def count_in(options: Mapping[str, str], key: str) -> int | None:
    text = options.get(key, "").strip()
    return _whole(text, key, 0, 500) if text else None


def _whole(text: str, field: str, lowest: int, highest: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", text.strip()) or not lowest <= int(text) <= highest:
        raise UnreadableInput(f"{field}: “{text[:40]}” is not a number from {lowest} to {highest}.")
    return int(text)
