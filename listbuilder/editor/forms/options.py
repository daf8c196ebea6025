"""Options, their choices, and what either may need or exclude."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from listbuilder.editor.forms.layout import Field, Layout, line
from listbuilder.editor.forms.state import State
from listbuilder.editor.forms.writing import Pen, filled
from rules_engine.formats.codex.documents import Document
from rules_engine.formats.codex.notation import parse_span, parse_who
from rules_engine.formats.codex.references import OFFERS

Holder = Literal["single", "squad", "model"]
"""What an option is on: a unit of one model, a squad, or one of a squad's kinds of model."""

KINDS = (
    ("add", "Add any of these"),
    ("for", "Swap gear for one of these"),
    ("one_of", "Choose one of these"),
    ("any_of", "Choose several of these"),
)
_TAKERS: dict[Holder, tuple[tuple[str, str], ...]] = {
    "single": (),
    "squad": (("", "The squad, once"), ("all", "Every model, priced for each")),
    "model": (
        ("", "Each model for itself"),
        ("some", "Up to a number of them"),
        ("per", "Some, by the unit's size"),
        ("any", "Any number of them"),
        ("all", "All of them, priced for each"),
    ),
}


def ends(span: str) -> dict[str, Any]:
    found = parse_span(span)
    return {"least": str(found.least), "most": "" if found.most is None else str(found.most)}


@dataclass
class Restricted(State):
    requires: list[str] = field(default_factory=list)
    excludes: list[str] = field(default_factory=list)
    army_limit: str = ""

    @staticmethod
    def terms_of(item: Document) -> dict[str, Any]:
        return {key: item[key] for key in ("requires", "excludes", "army_limit") if key in item}

    def terms(self, pen: Pen) -> Document:
        most = pen.limit("army_limit", self.army_limit)
        return filled(requires=self.requires, excludes=self.excludes, army_limit=most)

    def term_fields(self, form: Layout) -> list[Field]:
        hint = "Gear, a unit in the army or, in a squad, a size such as 10 models."
        return [
            form.names("requires", "Only with", "things", help=hint),
            form.names("excludes", "Never with", "things"),
            form.number("army_limit", "Most in an army", placeholder="Any"),
        ]


@dataclass
class Choice(Restricted):
    name: str = ""
    points: str = ""
    max: str = ""

    def fields(self, form: Layout, *, stacks: bool = True) -> list[Field]:
        head = [
            form.text("name", "Gear", suggest="offers"),
            form.number("points", "Points", placeholder="0"),
        ]
        more = [form.number("max", "Times it can be taken", placeholder="1")] if stacks else []
        return [line(*head), form.fold("Limits on this choice", *more, *self.term_fields(form))]


def load_choices(choices: Document) -> list[Choice]:
    return [
        Choice(
            name=name,
            points=item.get("points", ""),
            max=item.get("max", ""),
            **Restricted.terms_of(item),
        )
        for name, item in choices.items()
    ]


def write_choices(choices: list[Choice], pen: Pen, *, stacks: bool = True) -> Document:
    """`pen` stands at the list, both in the form and in the codex."""
    written: Document = {}
    for index, choice in enumerate(choices):
        name = pen.unique(f"{index}.name", choice.name, written, "choice")
        if name == choice.name:
            row = pen.into(str(index), name)
            row.into("name", 0)
            most = row.limit("max", choice.max) if stacks else ""
            written[name] = filled(points=choice.points, max=most) | choice.terms(row)
    if not choices:
        pen.wrong("", "Add at least one choice.")
    return written


@dataclass
class Option(Restricted):
    id: str = ""
    kind: str = "add"
    name: str = ""
    who: str = ""
    takers: str = "1"
    per: str = "5"
    swap: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=lambda: [Choice()])
    must: bool = False
    least: str = "0"
    most: str = ""

    @classmethod
    def load(cls, item: Document) -> Self:
        kind = next(key for key in OFFERS if key in item)
        made = cls(
            kind=kind,
            choices=load_choices(item[kind]),
            **{key: item[key] for key in ("id", "name", "swap") if key in item},
            **cls.terms_of(item),
            **ends(item.get("pick", "any")),
        )
        made.must = kind == "one_of" and made.least != "0"
        if "who" in item:
            who = parse_who(item["who"])
            counted = "per" if who.per else "some" if who.most else "any"
            made.who = "all" if who.everyone else counted
            made.takers, made.per = str(who.most or 1), str(who.per or 5)
        return made

    def _who(self, holder: Holder) -> str:
        return self.who if self.who in dict(_TAKERS[holder]) else ""

    def _picks(self, holder: Holder) -> bool:
        """A specialist has one choice, so there is no number of them to set."""
        return self._who(holder) in ("", "all")

    def _stacks(self, holder: Holder) -> bool:
        return self.kind in ("add", "any_of") and not self._who(holder)

    def write(self, pen: Pen, holder: Holder) -> Document:
        """Empty if it is too unfinished to compile; the mistake is noted."""
        kind = self.kind if self.kind in OFFERS else "add"
        choices = write_choices(
            self.choices, pen.into("choices", kind), stacks=self._stacks(holder)
        )
        written = filled(
            id=self.id,
            name=self.name,
            who=self._written_who(pen, holder),
            swap=kind == "for" and self.swap,
            pick=self._pick(pen) if self._picks(holder) else "",
        )
        written |= {kind: choices} | self.terms(pen)
        if kind == "for" and not self.swap:
            pen.wrong("swap", "Say which gear is given up.")
            return {}
        return written if choices else {}

    def _written_who(self, pen: Pen, holder: Holder) -> str:
        who = self._who(holder)
        if who not in ("some", "per"):
            return who
        keys = ("takers", "per") if who == "per" else ("takers",)
        return " per ".join(pen.limit(key, getattr(self, key) or "0") or "1" for key in keys)

    def _pick(self, pen: Pen) -> str:
        if self.kind == "any_of":
            pen.into("least", "pick")
            return pen.span(self.least, self.most).replace("any", "")
        return "1" if self.kind == "one_of" and self.must else ""

    def fields(self, form: Layout, holder: Holder) -> list[Field]:
        head, who, numbers = [form.select("kind", "Kind of option", KINDS)], self._who(holder), []
        if _TAKERS[holder]:
            head.append(form.select("who", "Who takes it", _TAKERS[holder]))
        if who in ("some", "per"):
            numbers.append(form.number("takers", "How many"))
        if who == "per":
            numbers.append(form.number("per", "For every", help="models in the unit"))
        if self.kind == "any_of" and self._picks(holder):
            numbers.append(form.number("least", "Choose at least"))
            numbers.append(form.number("most", "Choose at most", placeholder="Any"))
        heading = form.text("name", "Heading in the builder", placeholder="Optional")
        found = [line(*head), line(*numbers, heading)]
        if self.kind == "one_of" and self._picks(holder):
            found.append(form.tick("must", "One must be chosen; it starts with the first"))
        if self.kind == "for":
            found.append(form.names("swap", "Gives up", "gear"))

        def draw(choice: Choice, row: Layout) -> list[Field]:
            return choice.fields(row, stacks=self._stacks(holder))

        return [
            *found,
            form.rows("choices", "Choices", "choice", draw, size="slim"),
            form.fold("Limits on this option", *self.term_fields(form)),
        ]


def write_options(options: list[Option], pen: Pen, holder: Holder) -> list[Document]:
    written: list[Document] = []
    for index, option in enumerate(options):
        if one := option.write(pen.into(f"options.{index}", "options", len(written)), holder):
            written.append(one)
    return written


def option_rows(form: Layout, label: str, holder: Holder) -> Field:
    return form.rows("options", label, "option", lambda option, row: option.fields(row, holder))
