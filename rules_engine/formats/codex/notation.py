"""The short ways a codex writes numbers, ranges and who may take an option."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rules_engine.formats.codex.faults import quoted


@dataclass(frozen=True, slots=True)
class Span:
    least: int
    most: int | None


@dataclass(frozen=True, slots=True)
class Who:
    """Which models take an option: `most` of them, for each `per` in the unit if that is set."""

    everyone: bool = False
    most: int | None = None
    per: int | None = None


def parse_points(written: object) -> float:
    text = str(written).strip().casefold().replace("−", "-")
    if text == "free":
        return 0
    if match := re.fullmatch(r"([+-]?\d{1,6}(?:\.\d+)?) *(?:pts?|points?)?", text):
        return float(match[1])
    raise ValueError(f"{quoted(written)} is not a price. Write a number, such as 15, or free.")


def parse_span(text: str) -> Span:
    if text.casefold() == "any":
        return Span(0, None)
    match = re.fullmatch(r"(\d{1,4}) *(?:(\+)|(?:[-–—−]|to) *(\d{1,4}))?", text)
    if not match:
        raise ValueError(f"{quoted(text)} is not a count. Write 3, 4-9, 2+ or any.")
    least, most = int(match[1]), int(match[3] or match[1])
    if most < least:
        raise ValueError(f"{quoted(text)} runs backwards. Write {most}-{least}.")
    return Span(least, None if match[2] else most)


def parse_who(text: str) -> Who:
    words = " ".join(text.casefold().split())
    if words in ("all", "any"):
        return Who(everyone=words == "all")
    match = re.fullmatch(r"(?:up to )?([1-9]\d{0,3})(?: (?:per|in) ([1-9]\d{0,3}))?", words)
    if not match:
        raise ValueError(f"{quoted(text)} does not say who. Write all, any, 2 or 1 per 5.")
    return Who(most=int(match[1]), per=int(match[2]) if match[2] else None)


def parse_fills(text: str) -> str:
    """The category that marks how many slots a unit fills; empty for the usual one."""
    named = {"0": "No Slot", "1": "", "2": "Two Slots"}
    if text in named:
        return named[text]
    if match := re.fullmatch(r"1 */ *([2-9]|[1-9]\d)", text):
        return f"Shares Slot ({match[1]})"
    raise ValueError(f"A unit fills 0, 1 or 2 slots, or a share such as 1/3, not {quoted(text)}.")


def parse_amount(text: str) -> tuple[int, str]:
    """Splits `2x Claw` into 2 and `Claw`."""
    match = re.fullmatch(r"([1-9]\d?) ?[x×] +(.+)", text)
    return (int(match[1]), match[2]) if match else (1, text)
