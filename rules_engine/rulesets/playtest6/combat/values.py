"""Printed values read into numbers: what only the player can say is asked, and nonsense refused."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from rules_engine.combat import printed
from rules_engine.combat.plan import Question
from rules_engine.errors import UnreadableInput

Value = TypeVar("Value")

_VARIES = re.compile(r".*[\w*] ?/ ?[\w+-].*|\d?d\d.*")


class Reader:
    """Reads the stats of one model or weapon, and gathers the questions that they raise."""

    def __init__(self, owner: str, stats: Mapping[str, str], answers: Mapping[str, str]) -> None:
        self.owner, self.stats, self.answers = owner, stats, answers
        self.asks: dict[str, Question] = {}

    def text(self, stat: str) -> str | None:
        return self.answers.get(f"{self.owner}: {stat}") or self.stats.get(stat)

    def ask(self, stat: str, text: str) -> None:
        self.asks[stat] = Question(f"{self.owner}: {stat}", f"{self.owner}: {stat}", text)

    def read(
        self, stat: str, parse: Callable[[str], Value], default: Value, *, needed: bool = False
    ) -> Value:
        """A stat that is absent is `default`, and is asked for if it is `needed`."""
        text = self.text(stat)
        if text is None:
            if needed:
                self.ask(stat, "")
            return default
        try:
            return parse(text)
        except printed.Special:
            self.ask(stat, text.removeprefix("see "))
        except UnreadableInput as fault:
            if not _VARIES.fullmatch(printed.tidy(text)):
                raise UnreadableInput(f"{self.owner}: {stat}: {fault}") from None
            self.ask(stat, text)
        return default


def between(text: str, lowest: int, highest: int) -> int:
    """A dash is 0."""
    value = printed.number(text.rstrip(". "))
    if value is not None and not lowest <= value <= highest:
        raise UnreadableInput(f"“{text[:40]}” is not from {lowest} to {highest}.")
    return value or 0


def characteristic(text: str) -> int:
    if text.strip().endswith("+"):
        raise UnreadableInput(f"“{text[:40]}” is a roll; this edition prints a number, such as 4.")
    return between(text, 0, 10)


def save(text: str) -> int:
    """0 for none. No save is better than 2+."""
    value = between(text, 0, 7)
    return 0 if value in (0, 7) else max(value, 2)


def saves(text: str) -> tuple[int, int]:
    """The armour and invulnerable saves in `3+`, `3+/4++` or `5+ 5++`."""
    found = re.fullmatch(r"(-|\d\+?) ?[/ (] ?(\d\+{1,2})\)?\**", printed.tidy(text))
    return (save(found[1]), save(found[2])) if found else (save(text), 0)
