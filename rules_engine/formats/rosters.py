"""A roster in any format: recognise it, find the game data that it fits, read it, write it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules_engine import limits
from rules_engine.catalogue.game_data import GameData
from rules_engine.errors import LimitExceeded, MissingData, UnreadableInput
from rules_engine.formats.archives import is_zip
from rules_engine.formats.battlescribe import roster_writer
from rules_engine.formats.battlescribe.roster_reader import SavedRoster, read_saved_roster, unzipped
from rules_engine.formats.decoding import decode, unfenced
from rules_engine.formats.text.reading import Reading
from rules_engine.roster.evaluation import Evaluation, evaluate
from rules_engine.roster.model import Roster
from rules_engine.roster.prices import tidy
from rules_engine.roster.relink import relink
from rules_engine.rulesets import Report

_MARKUP = re.compile(
    r"""\s*(?:<[?!]|<(?:\w+:)?(?:roster|catalogue|gameSystem|html)\b|\{\s*["}/])"""
)
_REMAINS = re.compile(r'="|":|</')
"""What is left of XML or JSON that has lost its start."""
_SAVED = (".ros", ".rosz", ".json")
_SAVERS: dict[str, Callable[[Evaluation], bytes]] = {
    "ros": roster_writer.write_ros,
    "rosz": roster_writer.write_rosz,
    "json": roster_writer.write_json,
}
_EXTRAS = {
    "playtest6": "the stratagem plan and house rules",
    "units": "your corrections to units",
    "effects": "the effects that you set for odds",
    "locked": "which units are locked",
    "shown_content": "which optional content the builder shows",
}


@dataclass(frozen=True)
class Format:
    key: str
    name: str
    suffix: str
    media_type: str


FORMATS = {
    each.key: each
    for each in (
        Format("rosz", "BattleScribe .rosz", ".rosz", "application/zip"),
        Format("ros", "BattleScribe .ros", ".ros", "application/xml"),
        Format("json", "New Recruit JSON", ".json", "application/json"),
        Format("txt", "Plain text", ".txt", "text/plain"),
        Format("tournament", "Tournament text", ".txt", "text/plain"),
        Format("md", "Markdown", ".md", "text/markdown"),
        Format("bbcode", "BBCode", ".bbcode", "text/plain"),
    )
}


@dataclass(frozen=True)
class Export:
    content: bytes
    left_out: tuple[str, ...]
    """What this roster has and the format cannot hold, in a player's words."""


def write_roster(report: Report, key: str) -> bytes:
    """The roster in one of `FORMATS`."""
    return export_roster(report, key).content


def export_roster(report: Report, key: str) -> Export:
    if key in _SAVERS:
        return Export(_SAVERS[key](report.evaluation), tuple(_extras(report.roster)))
    from rules_engine.formats.text.writing import write_text  # see `_read_text`

    written = write_text(report, key)
    unsure = (f"which of two options of the same name {name} has" for name in written.unsure)
    lost = (*_extras(report.roster), *_beyond_text(report.evaluation), *unsure)
    return Export(written.text.encode(errors="replace"), lost)


def _extras(roster: Roster) -> list[str]:
    kept = [roster.extras, *(force.extras for force in roster.all_forces())]
    kept += [selection.extras for selection in roster.all_selections()]
    keys = dict.fromkeys(key for extras in kept for key, value in extras.items() if value)
    return list(
        dict.fromkeys(_EXTRAS.get(key, f"the {key.replace('_', ' ')} setting") for key in keys)
    )


def _beyond_text(evaluation: Evaluation) -> list[str]:
    nodes = evaluation.root.walk()[1:]
    tops = {top.id for top in evaluation.selections}
    links = [
        (selection.id, to)
        for selection in evaluation.roster.all_selections()
        for _, to in selection.associations
    ]
    found = {
        "your notes": evaluation.roster.notes
        or any(node.source.notes for node in nodes)
        or any(force.slot_notes for force in evaluation.roster.all_forces()),
        "your own names for forces, models and wargear": any(
            node.source.custom_name for node in nodes if node.id not in tops
        ),
        "which model an item is assigned to": any(not tops.issuperset(link) for link in links),
        "all but the names of selections that the data lacks": any(n.missing for n in nodes),
    }
    return [what for what, present in found.items() if present]


def read_roster(
    name: str,
    content: bytes,
    games: Sequence[GameData],
    choices: Mapping[str, str] | None = None,
) -> Reading:
    """Read a roster with whichever of `games` it fits best; of equals, the first.

    `choices` settles lines of a text list: an `Unmatched.key`, and the name to read in its place.
    """
    packed, content = is_zip(content), unzipped(name, content)
    start = unfenced(decode(content[:4096]))
    if not _MARKUP.match(start):
        named_as_saved = packed or name.lower().endswith(_SAVED)
        if not named_as_saved:
            return _read_text(name, content, games, choices or {})
        if not _REMAINS.search(start):
            with suppress(UnreadableInput):  # then its name is right, and says what is wrong
                return _read_text(name, content, games, choices or {})
    layout = "BattleScribe roster, zipped" if packed else "BattleScribe roster"
    layout = "New Recruit JSON" if start.lstrip().startswith("{") else layout
    return _fit(name, read_saved_roster(name, content), games, layout)


def _read_text(
    name: str, content: bytes, games: Sequence[GameData], choices: Mapping[str, str]
) -> Reading:
    from rules_engine.formats.text.army import read_text  # saved rosters start without RapidFuzz

    if len(content) > limits.TEXT_BYTES:
        size = limits.TEXT_BYTES // limits.MB
        raise LimitExceeded(f"{name} is past the limit of {size} MB for a text list.")
    text = decode(content)
    if not text.strip():
        raise UnreadableInput(f"{name} is empty.")
    if text[:4096].count("\0") > 3 or text.startswith(("%PDF", "{\\rtf")):
        raise UnreadableInput(
            f"{name} is not a roster. Rollcall reads .ros, .rosz, New Recruit's JSON and text."
        )
    return read_text(name, text, games, choices)


def _fit(name: str, saved: SavedRoster, games: Sequence[GameData], layout: str) -> Reading:
    roster = saved.roster
    able = [data for data in games if not _lacking(roster, data) and _related(roster, data)]
    if not able:
        raise MissingData(_needs(name, roster, games))
    able.sort(key=lambda data: -_same_revisions(saved, data))
    best: tuple[tuple[int, int], Roster, GameData] | None = None
    for data in able:
        moved = relink(roster, data)
        misses = (_missing(moved, data), _missing(roster, data) if len(able) > 1 else 0)
        if best is None or misses < best[0]:
            best = (misses, moved, data)
        if not any(misses):
            break
    assert best is not None
    _, roster, data = best
    points = data.points_type.id if data.points_type else ""
    stated = {
        top.id: tidy(sum(saved.stated_prices.get(s.id, {}).get(points, 0) for s in top.walk()))
        for force in roster.all_forces()
        for top in force.selections
        if any(saved.stated_prices.values())
    }
    total = saved.stated_costs.get(points)
    notes = tuple(
        f"It was built with revision {revision} of {header.name}; this is {header.revision}."
        for file_id, revision in saved.revisions.items()
        if revision and (header := data.headers.get(file_id)) and header.revision != revision
    )
    return Reading(roster, data, layout, notes, (), None if total is None else tidy(total), stated)


def _related(roster: Roster, data: GameData) -> bool:
    """Whether it is the roster's game, which a repository may have given a new id or name."""
    catalogues = (force.catalogue_id in data.headers for force in roster.all_forces())
    is_named = roster.system_name in (data.name, data.header.name)
    return data.id == roster.system_id or is_named or any(catalogues)


def _lacking(roster: Roster, data: GameData) -> list[str]:
    """The names of the roster's catalogues that the data does not have."""
    names = {header.name for header in data.headers.values()}
    absent = (
        force.catalogue_name or force.catalogue_id
        for force in roster.all_forces()
        if force.catalogue_id not in data.headers and force.catalogue_name not in names
    )
    return list(dict.fromkeys(absent))


def _needs(name: str, roster: Roster, games: Sequence[GameData]) -> str:
    lacks = [_lacking(roster, data) for data in games if _related(roster, data)]
    every = dict.fromkeys(force.catalogue_name for force in roster.all_forces())
    wanted = [each for each in min(lacks, key=len, default=list(every)) if each]
    game = f"“{roster.system_name or roster.system_id or 'an unnamed game'}”"
    listed = " and ".join(f"“{each}”" for each in wanted)
    catalogues = f"the catalogue{'s' if len(wanted) > 1 else ''} {listed}"
    if lacks:
        return f"{name} needs {catalogues} of {game}, which the game data here lacks."
    return f"{name} needs the game data for {game}{f', with {catalogues}' if wanted else ''}."


def _same_revisions(saved: SavedRoster, data: GameData) -> int:
    return sum(
        file_id in data.headers and data.headers[file_id].revision == revision
        for file_id, revision in saved.revisions.items()
    )


def _missing(roster: Roster, data: GameData) -> int:
    return sum(node.missing for node in evaluate(roster, data).root.walk()[1:])
