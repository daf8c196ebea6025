"""The limit on units of one datasheet, counted over the whole army."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem, Severity, problem_at
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.muster.judging import data_says_too_many
from rules_engine.rulesets.muster.lookup import plain


def datasheet(top: Node) -> str:
    return top.option.name


def too_many_copies(
    report: Report,
    tops: Iterable[Node],
    most: Callable[[Node], int],
    severity: Severity = "error",
    sheet: Callable[[Node], str] = datasheet,
) -> Iterator[Problem]:
    """Goes by name, since each catalogue that lists a datasheet gives it an id of its own."""
    alike: dict[tuple[str, bool], list[Node]] = {}
    for top in tops:
        name = sheet(top)
        alike.setdefault((plain(name), "[" in name), []).append(top)
    for copies in alike.values():
        count, last = sum(top.number for top in copies), copies[-1]
        if count > 1 and count > (limit := most(last)) and not data_says_too_many(report, copies):
            message = f"{sheet(last)} in the army: {count} of at most {limit}."
            extra = "one" if count - limit == 1 else count - limit
            yield problem_at(last, f"{message} Remove {extra}.", "copy-limit", severity)
