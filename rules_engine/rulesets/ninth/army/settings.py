"""Recognises 8th- and 9th-edition data, and reads and sets its battle size and game type."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import DataFile
from rules_engine.catalogue.options import Option
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.rulesets.base import Fit, Report
from rules_engine.rulesets.muster import sizes
from rules_engine.rulesets.muster.lookup import cost_id, has_columns, plain, role, setting

_GAME_TYPE = ("game type", "gametype")
_BATTLE_FORGED_CP, _DETACHMENT_CP = "battle forged cp", "detachment cp"
_UNSLOTTED_SETTINGS = (*_GAME_TYPE, _BATTLE_FORGED_CP, _DETACHMENT_CP, "use beta rules")
_LATE_PACKS = ("nephilim", "arks of omen")


@dataclass(frozen=True)
class Allowance:
    """What a battle size allows."""

    command_points: int
    detachments: int
    detachments_confirmed: bool


ALLOWANCES = {
    sizes.Size("Combat Patrol", 500): Allowance(3, 1, True),
    sizes.Size("Incursion", 1000): Allowance(6, 2, False),
    sizes.Size("Strike Force", 2000): Allowance(12, 3, False),
    sizes.Size("Onslaught", 3000): Allowance(18, 4, True),
}
COMBAT_PATROL, INCURSION, *_ = ALLOWANCES


def recognise(system: DataFile) -> Fit | None:
    """Both editions count Power Level; only 9th has battle sizes."""
    if not cost_id(system, "pl") or not has_columns(system, "M", "WS", "BS", "T", "SAVE"):
        return None
    sized = any(plain(entry.name) == sizes.BATTLE_SIZE for entry in (*system.roots, *system.shared))
    return "exact" if sized else "approximate"


def is_unslotted_setting(top: Node) -> bool:
    """Older data files its settings, such as the sub-faction, under No Force Org Slot."""
    option = top.option
    if option.type != "upgrade" or role(top) not in ("no force org slot", ""):
        return False
    asked_for = option.may_be_compulsory and not option.prices
    reference = option.name.startswith(("[Reference]", "Show "))
    return asked_for or reference or plain(option.name) in _UNSLOTTED_SETTINGS


def start(roster: Roster, data: GameData) -> Roster:
    """The battle size that fits the limit, and matched play unless another type is chosen."""
    if recognise(data.system) == "approximate":
        return _claim_command_points(roster, data)
    top = setting(evaluate(roster, data).selections, *_GAME_TYPE)
    if top and not top.children:
        offered = (option for option in top.option.contents.entries if _is_matched(option))
        if first := next((o for o in offered if not top.carrier(o).hidden), None):
            roster = edits.set_amount(roster, data, top.id, first.key, 1)
    return sizes.fit_to_limit(roster, data)


def _claim_command_points(roster: Roster, data: GameData) -> Roster:
    """8th-edition data gives command points only once their entries are taken."""
    for name in (_BATTLE_FORGED_CP, _DETACHMENT_CP):
        roster, _ = sizes.ensure(roster, data, name)
    return roster


def battle_size(report: Report) -> sizes.Size | None:
    return sizes.chosen(report, tuple(ALLOWANCES))


def allowance(report: Report) -> Allowance | None:
    size = battle_size(report)
    return ALLOWANCES.get(size) if size else None


def game_type(report: Report) -> Node | None:
    top = setting(report.settings, *_GAME_TYPE)
    return top.children[0] if top and top.children else None


def matched_play_severity(report: Report) -> Literal["error", "warning"] | None:
    """None in open or narrative play; a warning where the roster does not say which it is."""
    chosen = game_type(report)
    if chosen is None:
        return "warning"
    return "error" if _is_matched(chosen.option) else None


def is_late(report: Report) -> bool:
    """Whether it plays one of the last matched-play packs."""
    chosen = game_type(report)
    return chosen is not None and any(pack in plain(chosen.name) for pack in _LATE_PACKS)


def _is_matched(option: Option) -> bool:
    return any(plain(named.name) == "matched" for named in (option, *option.groups))
