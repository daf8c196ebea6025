"""One line of the options pane, and how a tree of them is drawn."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString

from listbuilder.rosters.builder.fragments import Note, fragment, joined

Kind = Literal["group", "kit", "radio", "tick", "count", "fixed", "stack", "missing", "naming"]


class Tool(NamedTuple):
    label: str
    icon: str
    edit: str


class Row(NamedTuple):
    kind: Kind
    id: str
    name: str
    edit: str = ""
    amount: int = 0
    span: str = ""
    price: str = ""
    other_costs: str = ""
    hint: str = ""
    """Its profile or rule; for a selection, what it holds."""
    why: str = ""
    """Why one more is not allowed."""
    family: str = ""
    """The name that the radio buttons of one choice share."""
    can_add: bool = True
    can_remove: bool = True
    fold: str = ""
    """The id of the fold that hides some or all of its children, if there is one."""
    is_open: bool = True
    left_out: int = 0
    """How many options a folded group is not showing."""
    tools: tuple[Tool, ...] = ()
    notes: tuple[Note, ...] = ()
    children: tuple["Row", ...] = ()


def draw(rows: Iterable[Row]) -> SafeString:
    return joined(
        fragment(_template(row), row._replace(children=()), draw(row.children)) for row in rows
    )


def _template(row: Row) -> str:
    return f"_{row.kind}.html" if row.kind in ("group", "kit", "naming") else "_option.html"
