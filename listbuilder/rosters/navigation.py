"""The pages that belong to one roster."""

from dataclasses import dataclass

from django.urls import NoReverseMatch, reverse

from listbuilder.codices import library
from listbuilder.rosters.models import Roster
from rules_engine.rulesets import ruleset_for

PAGES = (
    # route, label, icon, and the one ruleset that it is for, if any
    ("rosters:builder", "Build", "edit", ""),
    ("rosters:generate", "Generate", "bolt", ""),
    ("rosters:playtest", "Stratagems", "flag", "playtest6"),
    ("odds:roster", "Odds", "dice", ""),
    ("battles:roster", "Play", "sword", ""),
    ("trials:roster", "Test my list", "chart", "playtest6"),
    ("printing:preview", "Print", "print", ""),
    ("rosters:export", "Export", "download", ""),
    ("rosters:share", "Share", "share", ""),
    ("rosters:models", "Collection", "shield", ""),
    ("rosters:history", "History", "clock", ""),
)
IN_THE_MENU = ("rosters:models", "rosters:history")
"""The builder's bar has no room for these."""


@dataclass(frozen=True)
class Page:
    route: str
    url: str
    label: str
    icon: str

    @property
    def is_in_bar(self) -> bool:
        return self.route not in IN_THE_MENU


def pages_of(record: Roster) -> list[Page]:
    ruleset = ruleset_for(library.game_data(record.revision_id)).key
    return [
        Page(route, url, label, icon)
        for route, label, icon, only_for in PAGES
        if only_for in ("", ruleset) and (url := _url(route, record))
    ]


def _url(route: str, record: Roster) -> str:
    try:
        return reverse(route, args=[record.pk])
    except NoReverseMatch:
        return ""
