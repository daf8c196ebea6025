"""An army's detachments, and the command points that they leave it."""

from __future__ import annotations

import re

from rules_engine.roster.nodes import Node
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.muster.lookup import fielded, is_codex, plain, spent
from rules_engine.rulesets.ninth.army import settings

_PRICE_IN_NAME = re.compile(r"\s*[+-]?\d+ ?CP$")
_CORE = {"patrol": 2, "battalion": 3, "brigade": 4}
_SPECIALIST_COST = 3
_NOT_DETACHMENTS = ("reinforcements", "order of battle", "unbound")


def kind(force: Node) -> str:
    """`battalion`, `super heavy auxiliary`, `fortification network` and so on."""
    return plain(_PRICE_IN_NAME.sub("", force.option.name)).removesuffix(" detachment")


def title(force: Node) -> str:
    return _PRICE_IN_NAME.sub("", force.title)


def detachments(report: Report) -> list[Node]:
    return [f for f in report.evaluation.forces if not kind(f).startswith(_NOT_DETACHMENTS)]


def unbound(report: Report) -> list[Node]:
    return [force for force in report.evaluation.forces if kind(force).startswith("unbound")]


def units_in(report: Report, force: Node) -> list[Node]:
    return [top for top in fielded(report) if top.parent is force]


def command_points(report: Report) -> float | None:
    """What the army starts the battle with; None until a battle size says."""
    allowed = settings.allowance(report)
    if not is_codex(report):
        known = report.approximate or settings.battle_size(report)
        return spent(report, "cp") if known else None
    if allowed is None:
        return None
    # A codex marks no Warlord, so it is taken to lead the detachment with the best refund.
    kinds = [kind(force) for force in detachments(report)]
    refund = max((_CORE.get(name, 0) for name in kinds), default=0)
    return allowed.command_points - sum(_CORE.get(k, _SPECIALIST_COST) for k in kinds) + refund
