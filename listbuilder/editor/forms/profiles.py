"""Stat lines in a form: a model's, a weapon's, and any other profile."""

import re
from dataclasses import dataclass, field
from typing import Self

from listbuilder.editor.forms.layout import Field, Layout, line, plainly
from listbuilder.editor.forms.state import State
from listbuilder.editor.forms.writing import Pen
from rules_engine.catalogue.model import Profile
from rules_engine.formats.codex.documents import Document
from rules_engine.formats.codex.faults import Faults
from rules_engine.formats.codex.library import RULE_COLUMNS
from rules_engine.formats.codex.names import fold
from rules_engine.formats.codex.profiles import Profiles, Stats
from rules_engine.formats.codex.systems import TYPE_COLUMNS, System

Cells = dict[str, str]


def profiles_of(system: System) -> Profiles:
    return Profiles(system, Faults(""))


def read_cells(system: System, kind: str, stats: Stats, given: tuple[str, ...] = ()) -> Cells:
    """Stats however they are written, by column. `given` are columns that they do not hold."""
    others = {column: "" for column in system.columns(kind) if column in given}
    cells = _cells(system, profiles_of(system).build("", "", kind, stats, (), others))
    return {column: cell for column, cell in cells.items() if column not in given}


def _cells(system: System, profile: Profile) -> Cells:
    needed = system.needed_columns(profile.type_name)
    return {c.name: c.value for c in profile.characteristics if c.name in needed or c.value != "-"}


def written_cells(system: System, kind: str, cells: Cells, columns: list[str]) -> Cells:
    needed = system.needed_columns(kind)
    return {c: cells.get(c, "") for c in columns if cells.get(c) or c in needed}


def split_type(system: System, text: str) -> tuple[str, str]:
    """`Skimmer, Tank` is the unit type `Skimmer` with the words `Tank`."""
    first = re.split(r"[,(]", text)[0]
    known = next((name for name in system.unit_types if fold(name) == fold(first)), first)
    return known, text[len(first) :].strip(", ")


def joined_type(first: str, words: str) -> str:
    if not first or not words:
        return first
    return f"{first} {words}" if words.startswith("(") else f"{first}, {words}"


def model_profile(system: System, unit_type: str) -> tuple[str, list[str]]:
    """The profile type that a unit type prints, and the columns to fill in."""
    kind = system.unit_types.get(unit_type) or system.unit_types["Infantry"]
    return kind, [column for column in system.columns(kind) if column not in TYPE_COLUMNS]


@dataclass
class Attack(State):
    """One line of a weapon."""

    mode: str = ""
    melee: bool = False
    stats: dict[str, str] = field(default_factory=dict)
    rules: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, system: System, stats: Stats, mode: str = "") -> Self:
        profile = profiles_of(system).weapon("", "", stats, ())
        made = cls(mode, profile.type_name != system.ranged, _cells(system, profile))
        printed = made.stats.pop(made._rule_column(system), "")
        made.rules = [word.strip() for word in printed.split(",") if word.strip()]
        return made

    def _kind(self, system: System) -> str:
        return system.melee if self.melee else system.ranged

    def _rule_column(self, system: System) -> str:
        """The column that lists rules between commas. Where they are prose, there is none."""
        columns = system.columns(self._kind(system))
        return next((column for column in columns[-2:] if column in RULE_COLUMNS), "")

    def write(self, pen: Pen) -> Cells:
        system = pen.system
        kind, cells = self._kind(system), dict(self.stats)
        cells[self._rule_column(system)] = ", ".join(self.rules)
        if kind != system.ranged:
            cells["Range"] = "Melee"
        if not self.rules and self._rule_column(system) in system.needed_columns(kind):
            pen.wrong("rules", "Give the weapon a type, such as Assault 1 or Combat.")
            cells[self._rule_column(system)] = "-"
        return written_cells(system, kind, cells, system.columns(kind))

    def fields(self, form: Layout) -> list[Field]:
        system = form.system
        kind, listing = self._kind(system), self._rule_column(system)
        left_out = (listing, "Range" if kind != system.ranged else "")
        columns = [column for column in system.columns(kind) if column not in left_out]
        found = [form.tick("melee", "A melee weapon")] if system.melee != system.ranged else []
        found.append(form.cells("stats", "Stats", columns, help="Write - for none."))
        if listing == "Type":
            hint = "First its type, such as Rapid Fire 1, Heavy 2, Pistol or Combat."
            found.append(form.names("rules", "Type and rules", "rules", help=hint))
        elif listing:
            found.append(form.names("rules", listing.capitalize(), "rules"))
        return found


@dataclass
class Extra(State):
    """One more line on a unit's card."""

    name: str = ""
    profile: str = ""
    stats: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls, system: System, name: str, item: Document) -> Self:
        kind = next(kind for kind in system.profiles if fold(kind) == fold(item["profile"]))
        return cls(name, kind, read_cells(system, kind, item["stats"]))

    def _kind(self, system: System) -> str:
        return self.profile if self.profile in system.profiles else next(iter(system.profiles))

    def write(self, pen: Pen) -> Document:
        kind = self._kind(pen.system)
        cells = written_cells(pen.system, kind, self.stats, pen.system.columns(kind))
        return {"profile": kind, "stats": cells}

    def fields(self, form: Layout) -> list[Field]:
        kinds = plainly(form.system.profiles)
        return [
            line(form.text("name", "Name"), form.select("profile", "Kind of profile", kinds)),
            form.cells("stats", "Stats", form.system.columns(self._kind(form.system))),
        ]
