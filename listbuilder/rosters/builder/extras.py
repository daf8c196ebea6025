"""Optional content, such as Legends, which a roster hides until its owner asks for it."""

from typing import NamedTuple

from listbuilder.rosters.builder.focus import anchor, command
from rules_engine.roster.model import Roster
from rules_engine.roster.offers import Offer
from rules_engine.rulesets import Report

KEY = "shown_content"


class Switch(NamedTuple):
    id: str
    label: str
    on: bool
    edit: str


def asked_for(roster: Roster) -> list[str]:
    stored = roster.extras.get(KEY)
    return [str(label) for label in stored] if isinstance(stored, list) else []


class ContentFilter:
    """Sifts offers, and remembers the kinds of optional content that it met."""

    def __init__(self, report: Report) -> None:
        self._label_of = report.ruleset.optional_content
        self._asked = asked_for(report.roster)
        self._met: set[str] = set()

    def shows(self, offer: Offer) -> bool:
        label = self._label_of(offer.carrier)
        if label:
            self._met.add(label)
        return not label or label in self._asked or bool(offer.selections)

    def switches(self, place: str) -> list[Switch]:
        return [
            Switch(anchor(place, label), label, label in self._asked, command("show", key=label))
            for label in sorted(self._met)
        ]
