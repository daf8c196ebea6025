"""Turns a line of stats, or column: value pairs, into a profile."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rules_engine.catalogue.model import Characteristic, Profile
from rules_engine.formats.codex.faults import Faults, Path, choose_from, quoted
from rules_engine.formats.codex.names import fold
from rules_engine.formats.codex.systems import System

Stats = str | dict[str, str]

_SAME_COLUMN = ({"s", "strength"}, {"sv", "save", "sav"}, {"r", "range"})
_INCHES = re.compile(r"(?<=\d)(?:[”“″]|''|’’)")
_DASHES = str.maketrans("–—−", "---")
_PROSE = frozenset({"Type", "Keywords", "Abilities", "Access Points", "Capacity", "Other"})
"""Columns that may hold spaces: as the last of a line, one takes all that is left."""
_FIGURES = frozenset({"S", "Strength", "RS", "AP", "D", "Rear", "Rear Armour"})
"""Columns into which a word slips when a stat before it is forgotten."""
_WORD = re.compile(r"(?i)(?!user|none|special)[a-z]{4}")


@dataclass(frozen=True, slots=True)
class Profiles:
    system: System
    faults: Faults

    def column(self, profile_type: str, written: str) -> str | None:
        key = fold(written)
        names = next((names for names in _SAME_COLUMN if key in names), {key})
        return next((c for c in self.system.columns(profile_type) if fold(c) in names), None)

    def weapon(self, profile_id: str, name: str, stats: Stats, path: Path) -> Profile:
        """A line that starts with `Melee` is a melee weapon's, where those have their own type."""
        system = self.system
        if isinstance(stats, str):
            melee = re.match(r"(?i)melee\b *\|? *", stats)
            if melee and not self.column(system.melee, "Range"):
                stats = stats[melee.end() :]
            is_melee = bool(melee)
        else:
            is_melee = any(
                self.column(system.melee, key) and not self.column(system.ranged, key)
                for key in stats
            )
        return self.build(
            profile_id, name, system.melee if is_melee else system.ranged, stats, path
        )

    def build(
        self,
        profile_id: str,
        name: str,
        profile_type: str,
        stats: Stats,
        path: Path,
        given: dict[str, str] | None = None,
    ) -> Profile:
        """`given` holds the columns that the codex states elsewhere, such as the unit type."""
        system, given = self.system, given or {}
        columns = [c for c in system.columns(profile_type) if c not in given]
        needed = [c for c in system.needed_columns(profile_type) if c not in given]
        if isinstance(stats, str):
            cells = self._from_line(stats, columns, needed, name, path)
        else:
            cells = self._from_pairs(stats, profile_type, needed, name, path)
        cells = {c: _INCHES.sub('"', text).translate(_DASHES) for c, text in cells.items()} | given
        return Profile(
            profile_id,
            name,
            system.id_of("profile", profile_type),
            profile_type,
            tuple(
                Characteristic(c, cells.get(c) or "-", system.id_of("column", profile_type, c))
                for c in system.columns(profile_type)
            ),
        )

    def _from_line(
        self, line: str, columns: list[str], needed: list[str], name: str, path: Path
    ) -> dict[str, str]:
        if "|" in line:
            cells = [cell.strip() for cell in line.strip("| ").split("|")]
        elif columns and columns[-1] in _PROSE and "Type" not in columns[:-1]:
            cells = line.split(maxsplit=len(columns) - 1)
        else:
            cells = [cell.rstrip(",") for cell in line.split()]
        # Where a column of several words comes early, spaces cannot tell where the line ends.
        most = len(needed) if "|" not in line and "Type" in columns[:-1] else len(columns)
        extra = ", ".join(columns[len(needed) :])
        order = ", ".join(needed) + (f" (and, if it has them, {extra})" if extra else "")
        if not len(needed) <= len(cells) <= most:
            cause = f"{name} has {len(cells)} stats and needs {len(needed)}: {order}."
            self.faults.add(path, f"{cause} Put | between them if any holds a space.")
            return {}
        found = dict(zip(columns, cells, strict=False))
        for column, cell in found.items():
            if column in _FIGURES and _WORD.match(cell):
                cause = f"{name} has {quoted(cell)} as its {column}. Is a stat missing?"
                self.faults.add(path, f"{cause} The order is {order}.")
        return found

    def _from_pairs(
        self, pairs: dict[str, str], profile_type: str, needed: list[str], name: str, path: Path
    ) -> dict[str, str]:
        cells = {}
        for key, text in pairs.items():
            if column := self.column(profile_type, key):
                cells[column] = text
                continue
            advice = choose_from(key, self.system.columns(profile_type))
            if not text:
                advice = " If it belongs to the value before it, put that whole value in quotes."
            self.faults.add((*path, key), f'A {profile_type} profile has no "{key}".{advice}')
        if missing := [column for column in needed if not cells.get(column)]:
            self.faults.add(path, f"{name} has no {', '.join(missing)}. Write - for none.")
        return cells
