"""The forms for everything in a codex but its units."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Self

from listbuilder.editor.forms import profiles
from listbuilder.editor.forms.layout import Field, Layout, line, plainly
from listbuilder.editor.forms.options import Choice, ends, load_choices, write_choices
from listbuilder.editor.forms.profiles import Attack
from listbuilder.editor.forms.state import State
from listbuilder.editor.forms.writing import Pen, filled
from rules_engine.formats.codex.documents import Document
from rules_engine.formats.codex.systems import System


@dataclass
class Item(State, ABC):
    """Something with a name, in one section of a codex."""

    name: str = ""
    id: str = ""

    @classmethod
    @abstractmethod
    def load(cls, system: System, name: str, item: Any) -> Self: ...

    @classmethod
    def blank(cls, system: System) -> Self:
        return cls()

    def settle(self) -> None:
        """Follow up a change in the form."""

    @abstractmethod
    def write(self, pen: Pen) -> Any: ...

    @abstractmethod
    def fields(self, form: Layout) -> list[Field]: ...


@dataclass
class Gear(Item):
    text: str = ""
    rules: list[str] = field(default_factory=list)
    army_limit: str = ""

    @staticmethod
    def gear_of(name: str, item: Document) -> dict[str, Any]:
        given = {key: item[key] for key in ("id", "text", "rules", "army_limit") if key in item}
        return {"name": name, "id": name} | given

    def gear(self, pen: Pen) -> Document:
        most = pen.limit("army_limit", self.army_limit)
        return filled(text=self.text, rules=self.rules, army_limit=most)

    def limit_field(self, form: Layout) -> Field:
        return form.number("army_limit", "Most in an army", placeholder="Any")


@dataclass
class Weapon(Gear):
    lines: list[Attack] = field(default_factory=lambda: [Attack()])

    @classmethod
    def load(cls, system: System, name: str, item: Any) -> Self:
        modes = ({"": item["stats"]} if "stats" in item else {}) | item.get("modes", {})
        lines = [Attack.load(system, stats, mode) for mode, stats in modes.items()]
        return cls(lines=lines, **cls.gear_of(name, item))

    def write(self, pen: Pen) -> Document:
        written = self.gear(pen)
        for index, each in enumerate(self.lines):
            if not each.mode and not index:
                written["stats"] = each.write(pen.into("lines.0"))
                pen.into("lines.0.stats", "stats")
                continue
            modes = written.setdefault("modes", {})
            mode = pen.unique(f"lines.{index}.mode", each.mode, modes, "mode")
            modes[mode] = each.write(pen.into(f"lines.{index}", "modes"))
            pen.into(f"lines.{index}.stats", "modes", mode)
        if not self.lines:
            pen.wrong("lines", "Add a mode, to give the weapon its stats.")
        pen.into("")
        return written

    def fields(self, form: Layout) -> list[Field]:
        def draw(each: Attack, row: Layout) -> list[Field]:
            named = len(self.lines) > 1 or each.mode
            return [*([row.text("mode", "Name of the mode")] if named else []), *each.fields(row)]

        hint = "Their text goes on the card. A rule that changes its attacks goes with its stats."
        return [
            form.text("name", "Weapon name"),
            form.rows("lines", "Profile", "mode", draw),
            form.fold(
                "Text and limits",
                form.prose("text", "Text"),
                form.names("rules", "Rules to explain", "rules", help=hint),
                self.limit_field(form),
            ),
        ]


@dataclass
class Wargear(Gear):
    type: str = ""
    subtype: str = ""
    change: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls, system: System, name: str, item: Any) -> Self:
        first, words = profiles.split_type(system, item.get("type", ""))
        reader, kinds = profiles.profiles_of(system), system.unit_types.values()
        change = {
            next(filter(None, (reader.column(kind, key) for kind in kinds)), key): value
            for key, value in item.get("change", {}).items()
        }
        return cls(type=first, subtype=words, change=change, **cls.gear_of(name, item))

    def write(self, pen: Pen) -> Document:
        unit_type = profiles.joined_type(self.type, self.subtype)
        return self.gear(pen) | filled(type=unit_type, change=filled(**self.change))

    def fields(self, form: Layout) -> list[Field]:
        types = form.system.unit_types
        columns = dict.fromkeys(c for t in types for c in profiles.model_profile(form.system, t)[1])
        hint = "+1 and -1 add and subtract. Anything else, such as 3+, replaces the value."
        new_type = [form.select("type", "Unit type", [("", "Unchanged"), *plainly(types)])]
        new_type += [form.text("subtype", "Words after the type")] if self.type else []
        return [
            form.text("name", "Wargear name"),
            form.prose("text", "Text"),
            form.names("rules", "Gives the special rules", "rules"),
            form.fold(
                "Changes to its bearer",
                form.cells("change", "Stats", list(columns), help=hint),
                line(*new_type),
            ),
            self.limit_field(form),
        ]


@dataclass
class Power(Gear):
    stats: dict[str, str] = field(default_factory=dict)
    attacks: bool = False
    lines: list[Attack] = field(default_factory=lambda: [Attack()])

    @classmethod
    def load(cls, system: System, name: str, item: Any) -> Self:
        text = system.columns(system.power)[-1]
        made = cls(attacks="attack" in item, **cls.gear_of(name, item))
        if "stats" in item:
            made.stats = profiles.read_cells(system, system.power, item["stats"], (text,))
        made.lines = [Attack.load(system, item["attack"])] if made.attacks else made.lines
        return made

    def settle(self) -> None:
        self.lines = self.lines[:1] or [Attack()]

    def write(self, pen: Pen) -> Document:
        written = self.gear(pen) | filled(stats=filled(**self.stats))
        if self.attacks:
            written["attack"] = self.lines[0].write(pen.into("lines.0", "attack"))
            pen.into("lines.0.stats", "attack")
        return written

    def fields(self, form: Layout) -> list[Field]:
        columns = form.system.columns(form.system.power)[:-1]
        found = [form.text("name", "Power name"), form.prose("text", "Text")]
        found += [form.cells("stats", "Stats", columns)] if columns else []
        found.append(form.tick("attacks", "It is an attack, with a weapon's stats"))
        if self.attacks:
            found.append(form.rows("lines", "Attack", "attack", Attack.fields, size="fixed"))
        return [*found, form.names("rules", "Special rules", "rules"), self.limit_field(form)]


@dataclass
class Rule(Item):
    text: str = ""

    @classmethod
    def load(cls, system: System, name: str, item: Any) -> Self:
        return cls(name, text=item)

    def write(self, pen: Pen) -> str:
        return self.text

    def fields(self, form: Layout) -> list[Field]:
        hint = "Odds and battles apply the rules that they know, and list any other as not applied."
        return [
            form.text("name", "Rule name", suggest="rules"),
            form.prose("text", "Text", help=hint),
        ]


@dataclass
class Armoury(Item):
    choices: list[Choice] = field(default_factory=lambda: [Choice()])

    @classmethod
    def load(cls, system: System, name: str, item: Any) -> Self:
        return cls(name, choices=load_choices(item))

    def write(self, pen: Pen) -> Document:
        return write_choices(self.choices, pen.into("choices"))

    def fields(self, form: Layout) -> list[Field]:
        hint = "An option offers the whole list by giving this name as a choice."
        return [
            form.text("name", "Armoury name", help=hint),
            form.rows("choices", "Price list", "choice", Choice.fields, size="slim"),
        ]


@dataclass
class Slot(State):
    name: str = ""
    least: str = "0"
    most: str = ""

    def fields(self, form: Layout) -> list[Field]:
        return [
            line(
                form.text("name", "Slot", suggest="slots"),
                form.number("least", "At least"),
                form.number("most", "At most", placeholder="Any"),
            )
        ]


@dataclass
class Chart(Item):
    slots: list[Slot] = field(default_factory=list)

    @classmethod
    def load(cls, system: System, name: str, item: Any) -> Self:
        slots = [Slot(slot, **ends(count)) for slot, count in item["slots"].items()]
        return cls(name, item.get("id", name), slots)

    @classmethod
    def blank(cls, system: System) -> Self:
        """The slots of the ruleset's usual chart, to start from."""
        return cls.load(system, "", {"slots": next(iter(system.charts.values()))})

    def write(self, pen: Pen) -> Document:
        slots: dict[str, str] = {}
        for index, slot in enumerate(self.slots):
            name = pen.unique(f"slots.{index}.name", slot.name, slots, "slot")
            slots[name] = pen.into(f"slots.{index}", "slots", name).span(slot.least, slot.most)
        if not slots:
            pen.wrong("slots", "Add at least one slot.")
        return {"slots": slots}

    def fields(self, form: Layout) -> list[Field]:
        hint = "Type a new name for a slot of your own. Units can then be put in it."
        return [
            form.text("name", "Chart name"),
            form.rows("slots", "Slots", "slot", Slot.fields, size="slim", help=hint),
        ]


@dataclass
class Details(Item):
    """The codex's own name, background and army rules."""

    about: str = ""
    army_rules: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, system: System, name: str, item: Any) -> Self:
        return cls(item["codex"], "", item.get("about", ""), item.get("army_rules", []))

    def write(self, pen: Pen) -> Document:
        pen.into("army_rules", "army_rules")
        name = pen.unique("name", self.name, (), "codex")
        return {"codex": name, "about": self.about, "army_rules": self.army_rules}

    def fields(self, form: Layout) -> list[Field]:
        return [
            form.text("name", "Codex name"),
            form.prose("about", "Background", help="It is not printed."),
            form.names("army_rules", "Rules of the whole army", "rules"),
        ]
