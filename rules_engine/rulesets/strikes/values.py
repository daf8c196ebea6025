"""Printed characteristics read into checked values, with a question for each that is special."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TypeVar

from rules_engine.combat import printed
from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Question
from rules_engine.combat.printed import Special
from rules_engine.combat.rules import Reading
from rules_engine.combat.sides import Stats
from rules_engine.errors import UnreadableInput

Value = TypeVar("Value")

NO_SAVE = 99
_MOST_DAMAGE = 200
_RANGE = re.compile(r'(?:(\d{1,3})"? ?- ?)?(\d{1,4}(?:\.\d)?) ?(?:"|\'\'|in|inches)*\**')


class Unanswered(Exception):
    """A value waits for the player. Its question has been recorded."""


@lru_cache(maxsize=2048)
def _between(least: int, most: int, text: str) -> int | None:
    value = printed.number(re.sub(r"^- ", "-", text))
    if value is not None and not least <= value <= most:
        raise UnreadableInput(f"“{text[:40]}” is not between {least} and {most}.")
    return value


@lru_cache(maxsize=2048)
def _roll(least: int, most: int, text: str) -> Dice | None:
    value = printed.dice(text.rstrip('"'))
    if value is not None and not (value.highest >= least and value.lowest >= 0):
        raise UnreadableInput(f"“{text[:40]}” is less than {least}.")
    if value is not None and value.highest > most:
        raise UnreadableInput(f"“{text[:40]}” is past the limit of {most:,}.")
    return value


skill = partial(_between, 1, 7)
save = partial(_between, 1, 7)
size = partial(_between, 1, 999)
leadership = partial(_between, 1, 12)
penetration = partial(_between, -20, 0)
attacks = partial(_roll, 0, 999_999)
damage = partial(_roll, 1, _MOST_DAMAGE)
strength = partial(_roll, 1, 999)


def invulnerable(text: str) -> int | None:
    return save(text) if text.strip() else None


@lru_cache(maxsize=512)
def reach(text: str) -> tuple[float, float] | None:
    """The least and greatest range in inches; None if there is none to measure."""
    plain = printed.tidy(text)
    if found := _RANGE.fullmatch(plain):
        return float(found[1] or 0), float(found[2])
    if plain in ("melee", "infinite", "unlimited") or printed.number(text) is None:
        return None
    raise UnreadableInput(f"“{text[:40]}” is not a range.")


@lru_cache(maxsize=512)
def of_bearer(text: str) -> printed.Change | Dice | None:
    """A Strength or Attacks that is a number, a roll, or a change to the bearer's own."""
    plain = printed.tidy(text)
    if (plain[:1].isdigit() and not plain.endswith("x")) or plain[:1] == "d":
        return attacks(text)
    return None if plain in ("-", "n/a") else printed.change(text)


@lru_cache(maxsize=4096)
def keyword(text: str) -> str:
    """Keywords match in any case, singular or plural."""
    return printed.tidy(text).removeprefix("faction: ").replace("-", " ").removesuffix("s")


@dataclass
class Sheet:
    """One model's or weapon's printed values.

    What cannot be read is the player's mistake if it was typed, but only a question if it comes
    from game data, which the player cannot mend.
    """

    owner: str
    stats: Stats
    answers: Mapping[str, str]
    questions: dict[str, Question]
    from_data: bool

    def get(self, field: str, read: Callable[[str], Value], absent: str | None = None) -> Value:
        text = self.stats.get(field, absent)
        try:
            if text is None:
                raise UnreadableInput("it is needed for this attack, but missing.")
            return read(text)
        except Special:
            pass
        except UnreadableInput as fault:
            if not self.from_data:
                raise UnreadableInput(f"{self.owner}, {field}: {fault}") from None
        return self._ask(field, read, text or "")

    def need(self, field: str, read: Callable[[str], Value | None]) -> Value:
        """As `get`, where a dash will not do."""

        def present(text: str) -> Value:
            if (value := read(text)) is None:
                raise UnreadableInput("it needs a value.")
            return value

        return self.get(field, present)

    def _ask(self, field: str, read: Callable[[str], Value], text: str) -> Value:
        key = f"{self.owner}/{field}"
        self.questions[key] = Question(key, f"{self.owner}: {field}", text)
        try:
            return read(self.answers.get(key, "*") or "*")
        except Special:
            raise Unanswered(key) from None
        except UnreadableInput as fault:
            raise UnreadableInput(f"{self.owner}, {field}: {fault}") from None


def reading_of(stats: Stats, readers: Iterable[tuple[str, Callable[[str], object]]]) -> Reading:
    """How far the stats that are present read."""
    result: Reading = "read"
    for field, read in readers:
        try:
            if field in stats:
                read(stats[field])
        except Special:
            result = "special"
        except UnreadableInput:
            return "unread"
    return result
