"""Prices, ranges and contents in a few words."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from rules_engine.catalogue.model import Profile
from rules_engine.roster.nodes import Node

_MARKUP = re.compile(r"\*\*|\^\^")
_NUMBERING = re.compile(r"^\d+\. ")
_BLANKS = ("", "-", "–", "—", "N/A")
_HINT_LENGTH = 700


def figure(value: float) -> str:
    """`1,500` or `12.5`."""
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def plain(text: str) -> str:
    """Without the marks for bold and small capitals that community data carries."""
    return _MARKUP.sub("", text).strip()


def other_costs(node: Node, costs: Mapping[str, float], *, hidden_too: bool = False) -> str:
    """Whatever is not points: `5 PL, -1 CP`."""
    kinds = node.option.faction.cost_types
    return ", ".join(
        f"{figure(cost)} {kinds[kind].name.strip()}"
        for kind, cost in costs.items()
        if cost and kind != node.tree.points_id and (hidden_too or not kinds[kind].hidden)
    )


def span(minimum: int, maximum: int | None) -> str:
    """`2–6`, `up to 3`, `1+`, or nothing where there is no limit."""
    if maximum is None:
        return f"{minimum}+" if minimum else ""
    if minimum == maximum:
        return str(maximum)
    return f"{minimum}–{maximum}" if minimum else f"up to {maximum}"


def tally(amount: float, minimum: int, maximum: int | None) -> str:
    """`3 / 2–6`, `1 / 3`, or just the amount where there is no limit."""
    limit = span(minimum, maximum) if minimum or maximum is None else str(maximum)
    return f"{figure(amount)} / {limit}" if limit else figure(amount)


def counted(named: Iterable[tuple[str, int]]) -> str:
    """`Sergeant, 9× Trooper`."""
    totals: Counter[str] = Counter()
    for name, number in named:
        totals[name] += number
    return ", ".join(plain(name if n == 1 else f"{n}×\u00a0{name}") for name, n in totals.items())


def gear(node: Node) -> str:
    """Everything that each one of a selection holds."""
    return counted((inner.title, max(1, inner.number // node.copies)) for inner in node.walk()[1:])


def choices(top: Node, besides: Collection[Node] = ()) -> str:
    """What tells one unit from another of its kind: its models, and what was chosen for them."""
    apart = {inner for other in besides for inner in other.walk()}
    return counted(
        (node.title, node.number)
        for node in top.walk()[1:]
        if node not in apart
        and (node.missing or node.option.type != "upgrade" or not node.option.is_fixed)
    )


def setting(top: Node) -> str:
    """What is chosen for a force: `Strike Force, Points limit: 1,500`."""
    said = []
    for node in top.walk()[1:]:
        name = _NUMBERING.sub("", plain(node.title))
        only_leads_on = name.endswith("?") and node.children
        is_fixed = not node.missing and node.option.type == "upgrade" and node.option.is_fixed
        if not (only_leads_on or is_fixed):
            said.append(name if node.number == 1 else f"{name}:\u00a0{figure(node.number)}")
    return ", ".join(dict.fromkeys(said))


def hint(node: Node) -> str:
    """An option's profiles on one line, else the text of its rule."""
    profiles = node.profiles
    if profiles:
        named = len(profiles) > 1
        text = " | ".join(f"{p.name}: {_line(p)}" if named else _line(p) for p in profiles)
    else:
        rules = node.rules
        text = rules[0].description if len(rules) == 1 else ", ".join(r.name for r in rules)
    text = plain(text)
    return text if len(text) <= _HINT_LENGTH else text[:_HINT_LENGTH] + "…"


def _line(profile: Profile) -> str:
    filled = [c for c in profile.characteristics if c.value.strip() not in _BLANKS]
    return " · ".join(
        f"{c.name} {c.value}" if len(c.value) <= 6 and len(filled) > 1 else c.value for c in filled
    )
