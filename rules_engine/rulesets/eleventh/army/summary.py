"""What an 11th-edition player watches: detachments, enhancements, the Warlord and leaders."""

from __future__ import annotations

from rules_engine.roster.arithmetic import figure
from rules_engine.roster.nodes import Node
from rules_engine.rulesets.base import Fact, Report, Section
from rules_engine.rulesets.eleventh.army import enhancements, leaders, settings
from rules_engine.rulesets.muster import sizes, warlord
from rules_engine.rulesets.muster.lookup import fielded, is_codex, listed, setting, spent


def facts(report: Report) -> list[Fact]:
    return [
        *sizes.size_facts(report, settings.battle_size(report)),
        *_detachment_facts(report),
        *_enhancement_facts(report),
        *warlord.warlord_facts(report),
        *_leader_facts(report),
    ]


def _detachment_facts(report: Report) -> list[Fact]:
    top = settings.detachment_setting(report)
    if top is None:
        return []
    names = listed(node.name for node in top.children)
    if report.approximate:
        return [Fact("Detachment", names or "Not chosen", alert=not names, node_id=top.id)]
    used, budget = settings.detachment_points(top), settings.detachment_budget(report)
    alert = not names or (budget is not None and used > budget)
    return [Fact("Detachment points", _share(used, budget), names, alert, top.id)]


def _enhancement_facts(report: Report) -> list[Fact]:
    if is_codex(report):
        return []
    taken, allowed = enhancements.in_army(report), settings.allowance(report)
    used = len(taken) if report.approximate else round(spent(report, enhancements.ENHANCEMENTS), 2)
    most = allowed.enhancements if allowed else None
    names = listed(dict.fromkeys(node.name for node in taken))
    return [Fact("Enhancements", _share(used, most), names, most is not None and used > most)]


def _leader_facts(report: Report) -> list[Fact]:
    able = [top for top in fielded(report) if leaders.as_leader(top)]
    alone = [top for top in able if leaders.bodyguard_of(top) is None]
    if not able:
        return []
    detail = f"Alone: {listed(top.title for top in alone)}" if alone else ""
    count = _share(len(able) - len(alone), len(able))
    return [Fact("Leaders attached", count, detail, node_id=alone[0].id if alone else "")]


def _share(used: float, most: int | None) -> str:
    return figure(used) if most is None else f"{figure(used)} of {most}"


def unit_facts(report: Report, node: Node) -> list[Fact]:
    found = warlord.warlord_mark(node)
    found += [
        Fact("Enhancement", held.name, node_id=node.id) for held in enhancements.carried(node)
    ]
    if bodyguard := leaders.bodyguard_of(node):
        label = "Supports" if _is_support(node) else "Leads"
        found.append(Fact(label, bodyguard.title, node_id=bodyguard.id))
    for joined in leaders.attached_to(node):
        label = "Supported by" if _is_support(joined) else "Led by"
        found.append(Fact(label, joined.title, node_id=joined.id))
    return found


def _is_support(top: Node) -> bool:
    leader = leaders.as_leader(top)
    return leader is not None and leader.kind == "Support"


def sections(report: Report) -> list[Section]:
    taken = tuple((n.name, n.top.title, figure(n.points)) for n in enhancements.in_army(report))
    joined = tuple(
        (
            top.title,
            listed(other.title for other in others),
            figure(sum(member.points for member in (top, *others))),
        )
        for top in fielded(report)
        if (others := leaders.attached_to(top))
    )
    tables = (
        _detachment_section(report),
        Section("Enhancements", ("Enhancement", "Bearer", "Points"), taken),
        Section("Attached units", ("Bodyguard", "Joined by", "Points"), joined),
    )
    return [table for table in tables if table.rows]


def _detachment_section(report: Report) -> Section:
    bought = [] if report.approximate else settings.detachments(report)
    rows = tuple((node.name, figure(settings.detachment_points(node))) for node in bought)
    top = setting(report.settings, settings.DISPOSITION)
    note = f"Force disposition: {top.children[0].name}." if top and top.children else ""
    return Section("Detachments", ("Detachment", "Detachment points"), rows, note)
