"""The form for a unit and its models."""

from dataclasses import dataclass, field
from typing import Any, Self

from listbuilder.editor.forms import profiles
from listbuilder.editor.forms.items import Item
from listbuilder.editor.forms.layout import Field, Layout, card, line, plainly
from listbuilder.editor.forms.options import (
    Holder,
    Option,
    Restricted,
    ends,
    option_rows,
    write_options,
)
from listbuilder.editor.forms.profiles import Extra
from listbuilder.editor.forms.state import State
from listbuilder.editor.forms.writing import Pen, filled, identity
from rules_engine.formats.codex.documents import Document
from rules_engine.formats.codex.systems import TRANSPORT, TYPE_COLUMNS, System

SHAPES = (("squad", "A squad of models"), ("single", "A single model"))
FILLS = (
    ("", "One slot"),
    ("2", "Two slots"),
    ("0", "No slot"),
    *((f"1/{n}", f"{n} of them share a slot") for n in range(2, 6)),
)
GEAR_HELP = "Write 2x Claw for two. A new name can be defined on the spot."
RULES_HELP = "Pick one that the ruleset knows, or type your own. A level follows it: Stealth (2)."


@dataclass
class Body(State):
    """What a model and a unit have in common."""

    type: str = ""
    subtype: str = ""
    points: str = ""
    stats: dict[str, str] = field(default_factory=dict)
    gear: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    profiles: list[Extra] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)

    @staticmethod
    def body_of(system: System, item: Document, stats: Any, usual_type: str) -> dict[str, Any]:
        first, words = profiles.split_type(system, item.get("type", ""))
        kind, _ = profiles.model_profile(system, first or usual_type)
        return {
            "type": first,
            "subtype": words,
            "stats": profiles.read_cells(system, kind, stats, TYPE_COLUMNS) if stats else {},
            "profiles": [Extra.load(system, *each) for each in item.get("profiles", {}).items()],
            "options": [Option.load(each) for each in item.get("options", ())],
            **{key: item[key] for key in ("points", "gear", "rules", "keywords") if key in item},
        }

    def body(self, pen: Pen, holder: Holder, usual_type: str) -> Document:
        kind, columns = profiles.model_profile(pen.system, self.type or usual_type)
        extras: Document = {}
        for index, extra in enumerate(self.profiles):
            name = pen.unique(f"profiles.{index}.name", extra.name, extras, "profile")
            extras[name] = extra.write(pen.into(f"profiles.{index}", "profiles", name))
        return filled(
            type=profiles.joined_type(self.type or (self.subtype and usual_type), self.subtype),
            points=self.points,
            stats=holder != "squad"
            and profiles.written_cells(pen.system, kind, self.stats, columns),
            profiles=extras,
            gear=self.gear,
            rules=self.rules,
            keywords=self.keywords,
            options=write_options(self.options, pen, holder),
        )

    def stat_cells(self, form: Layout, usual_type: str) -> Field:
        _, columns = profiles.model_profile(form.system, self.type or usual_type)
        return form.cells("stats", "Stats", columns)

    def rarer_fields(self, form: Layout) -> list[Field]:
        return [
            form.text(
                "subtype", "Words after its type", placeholder="Such as Tank, or (Character)"
            ),
            form.names("keywords", "Keywords"),
            form.rows("profiles", "More lines on its card", "profile", Extra.fields),
        ]


@dataclass
class Model(Body):
    id: str = ""
    name: str = ""
    least: str = "1"
    most: str = "1"

    def fields(self, form: Layout, usual_type: str) -> list[Field]:
        types = [("", "As the unit"), *plainly(form.system.unit_types)]
        return [
            line(
                form.text("name", "Model name"),
                form.number("least", "At least"),
                form.number("most", "At most", placeholder="Any"),
                form.number("points", "Points each", placeholder="0"),
            ),
            self.stat_cells(form, usual_type),
            form.names("gear", "Carries", "gear", help=GEAR_HELP),
            form.fold(
                "Its own rules, type and keywords",
                form.names("rules", "Its own special rules", "rules"),
                form.select("type", "Its own type", types),
                *self.rarer_fields(form),
            ),
            option_rows(form, "Options for this model", "model"),
        ]


@dataclass
class Unit(Item, Body, Restricted):
    slot: str = ""
    shape: str = "squad"
    about: str = ""
    fills: str = ""
    unique: bool = False
    models: list[Model] = field(default_factory=lambda: [Model(least="5", most="10")])
    transports: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, system: System, name: str, item: Any) -> Self:
        usual, shared_stats = (
            profiles.split_type(system, item.get("type", ""))[0],
            item.get("stats"),
        )
        models = [
            Model(
                name=key,
                id=model.get("id", key),
                **ends(model.get("count", "1")),
                **cls.body_of(system, model, model.get("stats") or shared_stats, usual),
            )
            for key, model in item.get("models", {}).items()
        ]
        return cls(
            name=name,
            id=item.get("id", name),
            shape="squad" if models else "single",
            unique="unique" in item,
            models=models,
            **{key: item[key] for key in ("slot", "about", "fills", "transports") if key in item},
            **cls.body_of(system, item, None if models else shared_stats, usual),
            **cls.terms_of(item),
        )

    def settle(self) -> None:
        """A change of shape takes along what was typed for the other."""
        has_stats = any(self.stats.values())
        if self.shape == "squad" and not self.models and has_stats:
            first = Model(
                name=self.name, points=self.points, stats=self.stats, options=self.options
            )
            self.models, self.points, self.stats, self.options = [first], "", {}, []
        elif self.shape != "squad" and self.models and not self.stats:
            self.stats = dict(self.models[0].stats)

    def write(self, pen: Pen) -> Document:
        is_squad, usual = self.shape == "squad", self.type or "Infantry"
        models: Document = {}
        for index, model in enumerate(self.models if is_squad else ()):
            name = pen.unique(f"models.{index}.name", model.name, models, "model")
            row = pen.into(f"models.{index}", "models", name)
            count = {"count": row.span(model.least, model.most)}
            models[name] = (
                identity(name, model.id, models) | count | model.body(row, "model", usual)
            )
        if is_squad and not models:
            pen.wrong("models", "Add at least one kind of model.")
        if not self.slot:
            pen.wrong("slot", "Choose the slot that it fills.")
        return {
            "slot": self.slot or pen.system.slots[0],
            **self.body(pen, "squad" if is_squad else "single", usual),
            **filled(about=self.about, fills=self.fills, unique=self.unique and "yes"),
            **filled(models=models, transports=self.transports),
            **self.terms(pen),
        }

    def fields(self, form: Layout) -> list[Field]:
        own = (slot for chart in form.codex.get("charts", {}).values() for slot in chart["slots"])
        slots = [("", "Choose…"), *plainly([*form.system.slots, *own, TRANSPORT])]
        types = [("", "Infantry"), *plainly(t for t in form.system.unit_types if t != "Infantry")]
        basics = card(
            "The unit",
            line(form.text("name", "Unit name"), form.select("slot", "Slot", slots)),
            line(form.select("shape", "Made of", SHAPES), form.select("type", "Unit type", types)),
            form.names("rules", "Special rules", "rules", help=RULES_HELP),
        )
        rest = self._squad(form) if self.shape == "squad" else self._single(form)
        return [basics, *rest, self._more(form)]

    def _single(self, form: Layout) -> list[Field]:
        points, stats = form.number("points", "Points", placeholder="0"), self.stat_cells(form, "")
        return [
            card("The model", points, stats, form.names("gear", "Carries", "gear", help=GEAR_HELP)),
            card("", option_rows(form, "Options", "single")),
        ]

    def _squad(self, form: Layout) -> list[Field]:
        def draw(model: Model, row: Layout) -> list[Field]:
            return model.fields(row, self.type)

        return [
            card("", form.rows("models", "Models", "model", draw)),
            card(
                "The whole squad",
                form.names("gear", "Every model carries", "gear"),
                form.number("points", "Points on top", placeholder="0"),
                option_rows(form, "Options for the squad", "squad"),
            ),
        ]

    def _more(self, form: Layout) -> Field:
        counts = [form.select("fills", "Fills", FILLS)] if form.system.shares_slots else []
        return card(
            "In the army",
            form.tick("unique", "A special character: one in an army"),
            form.names("transports", "Dedicated transports", "units"),
            form.fold("Slots and limits", *counts, *self.term_fields(form)),
            form.fold("Keywords and more profiles", *self.rarer_fields(form)),
            form.fold("Background", form.prose("about", "Background", help="It is not printed.")),
        )
