"""The record as players read it."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from listbuilder.battles.models import Battle, Step
from rules_engine.battle import documents
from rules_engine.battle.state import Event
from rules_engine.combat.roller import Handful, Throw
from rules_engine.combat.rolls import Result

CACHE_CHARACTERS = 8_000_000
MOST_ROLLS_AT_A_GLANCE = 4
_OUTCOMES = ("casualties", "score")
_FOR_BOTH = ("override", "undo")


@dataclass(frozen=True)
class Line:
    event: Event
    handfuls: list[Handful]

    @property
    def text(self) -> str:
        """Nothing, where the dice are headed with the same words."""
        heads = (words for handful in self.handfuls[:1] for words in (handful.pool, handful.step))
        return "" if self.event.text in heads else self.event.text


@dataclass(frozen=True)
class Passage:
    """What one step added to the log."""

    step: Step
    markup: SafeString
    notice: str
    """What the other player must not miss."""
    is_news: bool
    """Whether it says more than that a phase began."""


def events_of(step: Step) -> list[Event]:
    return [documents.load_event(document) for document in step.events]


def passages(battle: Battle, before: int, most: int) -> list[Passage]:
    """Of the last `most` steps before a number, those that have anything to say; latest first."""
    steps = battle.steps.filter(number__lt=before, number__gte=before - most).defer("snapshot")
    found = (passage(battle, step) for step in steps.order_by("-number"))
    return [each for each in found if each.markup]


def passage(battle: Battle, step: Step) -> Passage:
    return Passage(step, *_drawn(battle, step))


@cached(
    LRUCache(CACHE_CHARACTERS, getsizeof=lambda drawn: 200 + len(drawn[0])),
    key=lambda battle, step: (battle.cache_key, step.number),
    lock=threading.Lock(),
)
def _drawn(battle: Battle, step: Step) -> tuple[SafeString, str, bool]:
    lines = [_line(event) for event in events_of(step) if event.text]
    markup = render_to_string("battles/parts/events.html", {"lines": lines}) if lines else ""
    notices = (line.event.text for line in lines if line.event.kind in _FOR_BOTH)
    return SafeString(markup), " ".join(notices), any(line.event.kind != "phase" for line in lines)


def _line(event: Event) -> Line:
    handfuls = [_handful(stored) for stored in event.details.get("handfuls", ())]
    if event.details.get("outcome_only"):
        # Nobody said what the dice showed: the stored faces only stand for the outcome.
        for handful in handfuls:
            handful.throws = [replace(throw, faces=()) for throw in handful.throws]
    return Line(event, handfuls)


def _handful(stored: Mapping[str, Any]) -> Handful:
    throws = [
        Throw(faces, Result(passed=passed, note=note, amount=amount), first)
        for faces, passed, note, amount, first in stored["throws"]
    ]
    pool = "" if stored["pool"] == stored["step"] else stored["pool"]
    return Handful(pool, stored["step"], stored["need"], stored["why"], throws)


def gist(shown: Sequence[Passage]) -> list[Event]:
    """What came of so many dice that the end of them is off a phone's screen."""
    events = [event for each in shown for event in events_of(each.step)]
    rolls = [len(event.details.get("handfuls", ())) for event in events]
    if sum(rolls) <= MOST_ROLLS_AT_A_GLANCE:
        return []
    last = max(place for place, number in enumerate(rolls) if number)
    return [
        event
        for place, event in enumerate(events)
        if event.text and event.kind != "phase" and (place > last or event.kind in _OUTCOMES)
    ]


def latest(recent: Sequence[Passage]) -> list[Passage]:
    """The last thing that happened, in order: the dice, and what has followed from them since."""
    found: list[Passage] = []
    for each in (each for each in recent if not each.step.undone):
        found.insert(0, each)
        if each.step.rolled or each.step.kind != Step.Kind.ANSWER:
            break
    shown = found if found and found[0].step.rolled else found[-1:]
    return [each for each in shown if each.is_news]
