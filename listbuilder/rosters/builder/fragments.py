"""Draws rows. A click changes few of them, so the markup of each value is remembered."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rules_engine.roster.problems import Problem


class Note(NamedTuple):
    """A problem, as shown beside what it is about."""

    severity: str
    message: str


def notes(problems: Iterable[Problem]) -> tuple[Note, ...]:
    return tuple(Note(problem.severity, problem.message) for problem in problems)


@lru_cache(maxsize=3000)
def fragment(template: str, row: tuple[object, ...], body: str = "") -> SafeString:
    """A template that depends on nothing but `row`, and `body`, the markup inside it."""
    return render_to_string(f"rosters/builder/{template}", {"row": row, "body": body})


def joined(markup: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(markup))
