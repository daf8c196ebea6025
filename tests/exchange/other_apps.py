"""A roster in the layouts of other apps, made without Rollcall's own writer. No price is true."""

from collections import Counter
from itertools import groupby

from rules_engine.rulesets import check


def _is_enhancement(node):
    return any("Enhancement" in group.name for group in node.option.groups)


def _models(node):
    if node.option.type == "model" and not any(map(_models, node.children)):
        return [node]
    return [model for child in node.children for model in _models(child)]


def _gear(node, skip=()):
    """Totals by name, without the entries that only wrap others."""
    found = Counter()
    for child in node.children:
        if child in skip or _is_enhancement(child):
            continue
        has_own = child.profiles or child.costs
        if not child.children or (has_own and child.option.type != "model"):
            found[child.name] += child.number
        found += _gear(child, skip)
    return found


def _listed(gear, holders=1):
    each = ((name, max(1, count // holders)) for name, count in sorted(gear.items()))
    return ", ".join(f"{count}x {name}" if count > 1 else name for name, count in each)


def _parts(report):
    units = [top for top in report.evaluation.selections if top not in report.settings]
    settings = {top.name: [child.name for child in top.children] for top in report.settings}
    return report.evaluation.forces[0].option.faction.name, settings, units


def _squads(top):
    """The models by the name that a datasheet gives them, which does not tell their weapons."""
    found = {}
    for model in _models(top):
        if model is not top:
            name = model.name.split(" w/")[0].split(" with ")[0].split(" (")[0]
            found.setdefault(name, []).append(model)
    return found


def official_app(report):
    faction, settings, units = _parts(report)
    lines = [f"{report.roster.name} (0 Points)", "", faction.split(" - ")[-1]]
    lines += [" and ".join(settings.get("Detachment", [])), "Strike Force (2,000 Points)"]
    lines += ["", "OTHER DATASHEETS"]
    for top in units:
        lines += ["", f"{top.name.replace(' [Legends]', '')} (0 Points)"]
        for name, count in sorted(_gear(top, _models(top)).items()):
            lines.append("  • Warlord" if name == "Warlord" else f"  • {count}x {name}")
        lines += [f"  • Enhancements: {n.name}" for n in top.walk()[1:] if _is_enhancement(n)]
        for name, models in _squads(top).items():
            lines.append(f"  • {sum(model.number for model in models)}x {name}")
            gear = sum(map(_gear, models), Counter())
            lines += [f"     ◦ {count}x {item}" for item, count in sorted(gear.items())]
    return "\n".join([*lines, "", "Exported with App Version: v2.0.5 (128), Data Version: v886"])


def new_recruit(report):
    faction, _, _ = _parts(report)
    lines = [f"{faction} - {report.roster.name} - [0 pts]"]
    for force in report.evaluation.forces:
        lines += ["", f"# ++ {force.name} ++ [0 pts]"]
        for role, tops in groupby(force.children, lambda top: top.role):
            lines.append(f"## {role or 'Uncategorized'} [0 pts]")
            for top in tops:
                models = [model for model in _models(top) if model is not top]
                price = "" if top in report.settings else " [0 pts]"
                lines.append(
                    f"{top.name}{price}: {_listed(_gear(top, models) + _given(top, models))}"
                )
                lines += [
                    f"• {m.number}x {m.name}: {_listed(_gear(m) + _given(m), m.number)}"
                    for m in models
                ]
    return "\n".join([*lines, "", "Created with newrecruit.eu v35.70"])


def _given(node, skip=()):
    inside = {each for model in skip for each in model.walk()}
    return Counter(n.name for n in node.walk()[1:] if _is_enhancement(n) and n not in inside)


def tournament(report, compact=False):
    faction, settings, units = _parts(report)
    lines = ["+" * 47, f"+ FACTION KEYWORD: {faction}"]
    lines += [f"+ DETACHMENT: {', '.join(settings.get('Detachment', []))}"]
    lines += ["+ TOTAL ARMY POINTS: 0pts", "+" * 47, ""]
    for top in units:
        squads, models = _squads(top), _models(top)
        start = f"{sum(model.number for model in models) or 1}x {top.name} (0 pts)"
        own = _listed(_gear(top, () if compact else models))
        if compact or not squads:
            lines.append(f"{start}: {own}" if own else start)
        elif len(squads) == 1 and not own and all(map(_gear, models)):
            lines.append(f"{start}: " + ", ".join(map(_share, models)))
        else:
            lines.append(f"{start}: {own}" if own else start)
            for name, alike in squads.items():
                lines.append(f"• {sum(model.number for model in alike)}x {name}")
                lines += [f"    {_share(model)}" for model in alike if _gear(model)]
        lines += [f"Enhancement: {name} (+0 pts)" for name in _given(top).elements()]
    return "\n".join([*lines, "", "Created with newrecruit.eu v35.70"])


def compact_tournament(report):
    return tournament(report, compact=True)


def _share(model):
    return f"{model.number} with {_listed(_gear(model), model.number)}"


def battlescribe(report):
    def name(node):
        return f"{node.number}x {node.name}" if node.number > 1 else node.name

    def written(node, depth):
        leaves = sorted(name(child) for child in node.children if not child.children)
        price = " [0pts]" if node.points else ""
        yield ". " * depth + name(node) + price + (f": {', '.join(leaves)}" if leaves else "")
        for child in node.children:
            if child.children:
                yield from written(child, depth + 1)

    lines = []
    for force in report.evaluation.forces:
        lines += ["", f"++ {force.name} ({force.option.faction.name}) [0pts] ++"]
        for role, tops in groupby(force.children, lambda top: top.role):
            lines += ["", f"+ {role or 'Uncategorised'} +"]
            for top in tops:
                lines += ["", *written(top, 0)]
    return "\n".join([*lines, "", "++ Total: [0pts] ++", "", "Created with BattleScribe"])


def summary(report):
    """What must survive any layout: each priced unit's name and points."""
    return Counter((top.name, top.points) for top in report.evaluation.selections if top.points)


def misread(report, reading):
    """How a list that was read differs from the roster that it was written from."""
    ours, theirs = summary(report), summary(check(reading.roster, reading.data))
    return [
        *(f"{name} is not {points}" for name, points in ours - theirs),
        *(f"{name} came as {points}" for name, points in theirs - ours),
        *(f"{line.where}: {line.text} is unmatched" for line in reading.unmatched),
    ]
