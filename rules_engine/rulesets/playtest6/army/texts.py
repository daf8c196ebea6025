"""The names and words of a unit's rules, for the list rules that a codex states only in prose."""

from collections.abc import Iterable

from rules_engine.catalogue.model import Profile, Rule


def texts(rules: Iterable[Rule], abilities: Iterable[Profile]) -> list[tuple[str, str]]:
    return [
        *((rule.name, rule.description) for rule in rules),
        *((each.name, " ".join(c.value for c in each.characteristics)) for each in abilities),
    ]
