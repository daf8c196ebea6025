"""One item's form against its codex: what the codex would become, and what is wrong with that."""

import hashlib
import json
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property

from django.http import QueryDict

from listbuilder.editor import vocabulary
from listbuilder.editor.forms import items
from listbuilder.editor.forms.layout import Field, Layout, card, input_id
from listbuilder.editor.forms.state import State
from listbuilder.editor.forms.writing import Pen, identity, reworded
from listbuilder.editor.sections import DETAILS, SECTIONS, Section
from rules_engine.catalogue.model import DataFile
from rules_engine.formats.codex.documents import Document, check_document
from rules_engine.formats.codex.faults import Path
from rules_engine.formats.codex.names import fold
from rules_engine.formats.codex.references import follow_rename
from rules_engine.formats.codex.systems import SYSTEMS


@dataclass
class Definitions(State):
    """Gear and rules that are written on the spot, and saved with the item that needs them."""

    weapons: list[items.Weapon] = field(default_factory=list)
    wargear: list[items.Wargear] = field(default_factory=list)
    rules: list[items.Rule] = field(default_factory=list)

    @property
    def by_section(self) -> dict[str, list[items.Item]]:
        return {"weapons": [*self.weapons], "wargear": [*self.wargear], "rules": [*self.rules]}


@dataclass(frozen=True)
class Outcome:
    codex: Document
    files: tuple[DataFile, DataFile] | None
    errors: dict[str, list[str]]
    """By input name; under the empty name, those that lie elsewhere in the codex."""


def fingerprint(section: Section, codex: Document, name: str) -> str:
    """Changes with one item alone, so that tabs which edit different items are not in conflict."""
    return hashlib.sha256(json.dumps(section.item(codex, name)).encode()).hexdigest()[:16]


def describe_mistake(path: Path, cause: str) -> str:
    return f"{path[1]}: {reworded(cause)}" if len(path) > 1 and path[0] in SECTIONS else cause


class Editing:
    def __init__(self, codex: Document, section: Section, name: str) -> None:
        """`name` is the item's as it is saved; empty for a new one."""
        self.codex, self.section, self.saved_name = codex, section, name
        self.system = SYSTEMS[codex["ruleset"]]
        self.new = Definitions()
        self.focus = ""
        saved, form = section.item(codex, name), section.form
        self.item = (
            form.blank(self.system) if saved is None else form.load(self.system, name, saved)
        )

    def start_from(self, name: str) -> None:
        """Make the new item a copy of another."""
        if (other := self.section.item(self.codex, name)) is not None:
            self.item = self.section.form.load(self.system, name, other)
            self.item.name, self.item.id = f"{name} copy", ""

    def read(self, posted: QueryDict) -> None:
        """Take what was typed, and carry out the button in `do` if it rearranges the form."""
        self.item = self.section.form.read(posted, "item")
        self.new = Definitions.read(posted, "new")
        verb, _, subject = str(posted.get("do", "")).partition(":")
        if verb == "define":
            key, _, name = subject.partition(":")
            if key in self.new.by_section:
                self.focus = input_id(f"new.{self.new.rearrange('add', [key])}")
                self.new.by_section[key][-1].name = name
        elif verb in ("add", "remove", "up") and "." in subject:
            root, *path = subject.split(".")
            moved = (self.new if root == "new" else self.item).rearrange(verb, path)
            self.focus = input_id(f"{root}.{moved}")
        self.item.settle()

    @cached_property
    def outcome(self) -> Outcome:
        pen, codex = Pen(self.system), deepcopy(self.codex)
        if self.section is DETAILS:
            codex |= self.item.trimmed().write(pen.into("item"))
        else:
            codex = self._written(codex, self.section, self.item, pen.into("item"), self.saved_name)
        for key, defined in self.new.by_section.items():
            for index, item in enumerate(defined):
                codex = self._written(
                    codex, SECTIONS[key], item, pen.into(f"new.{key}.{index}"), ""
                )
        vocabulary.admit_known_rules(codex)
        checked, own = check_document(codex), set(pen.errors)
        for path, cause in checked.mistakes:
            name = pen.input_at(path)
            if name and name not in own:
                pen.wrong(name, reworded(cause))
            elif not name and not own:
                pen.wrong("", describe_mistake(path, cause))
        return Outcome(codex, None if pen.errors else checked.files, pen.errors)

    def _written(
        self, codex: Document, section: Section, item: items.Item, pen: Pen, old: str
    ) -> Document:
        item = item.trimmed()
        others = {
            name: other
            for key in section.rivals
            for name, other in codex.get(key, {}).items()
            if (key, name) != (section.key, old)
        }
        name = pen.unique("name", item.name, others, section.noun)
        if section.item(codex, old) is not None and old != name:
            codex = follow_rename(codex, section.key, old, name)
        written = item.write(pen.into("", section.key, name))
        if section.has_ids:
            with_ids = {k: v for k, v in others.items() if k not in codex.get("armouries", ())}
            written = identity(name, item.id, with_ids) | written
        in_place = {name if key == old else key: v for key, v in codex.get(section.key, {}).items()}
        return codex | {section.key: in_place | {name: written}}

    def fields(self, *, insists: bool) -> list[Field]:
        errors = deepcopy(self.outcome.errors)
        form = Layout(self.item, "item", self.codex, self.system, errors, insists)
        own = self.item.fields(form)
        found = [form.finish(own if own[0].kind == "card" else [card("", *own)])]
        form = Layout(self.new, "new", self.codex, self.system, errors, insists)
        lists = [
            form.rows(key, f"New {key}", f"new {SECTIONS[key].noun}", SECTIONS[key].form.fields)
            for key, defined in self.new.by_section.items()
            if defined
        ]
        return [*found, card("Saved along with it", *lists)] if lists else found

    @property
    def label(self) -> str:
        """For the draft's history."""
        name, old = self.item.name.strip(), self.saved_name
        if self.section is DETAILS:
            return "Edit the details"
        if not old:
            return f"Add {name}"
        return f"Edit {name}" if fold(old) == fold(name) else f"Rename {old} to {name}"
