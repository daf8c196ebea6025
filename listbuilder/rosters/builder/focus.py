"""What the player is looking at. The browser keeps it, and sends it with every request."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from urllib.parse import urlencode

from django.http import QueryDict

from rules_engine.roster.nodes import Node
from rules_engine.rulesets import Report


@dataclass(frozen=True)
class Focus:
    open: str = ""
    """A selection or a force. With none, the roster as a whole is open."""
    option: str = ""
    """The option of `open` to point out."""
    force: str = ""
    """The force that units are added to."""
    preview: str = ""
    """A unit on offer, shown in place of what is open."""
    faction: str = ""
    """The catalogue whose kinds of force are shown in place of what is open."""
    unfolded: frozenset[str] = frozenset()
    folded: frozenset[str] = frozenset()

    @classmethod
    def read(cls, query: QueryDict) -> "Focus":
        open_id, option, force, preview, faction, unfolded, folded = (
            query.get(name, "") for name in cls.__dataclass_fields__
        )
        folds = frozenset(unfolded.split()), frozenset(folded.split())
        return cls(open_id, option, force, preview, faction, *folds)


def opened(report: Report, node_id: str) -> Node | None:
    """What the options pane shows for a node: its unit, or for a setting its force."""
    node = report.evaluation.find(node_id)
    if node is None or node.kind == "force":
        return node
    return node.force if report.ruleset.is_setting(node.top) else node.top


def link(**state: str) -> str:
    """The address of a view of the builder, from the builder."""
    return "?" + urlencode({name: value for name, value in state.items() if value})


@lru_cache(maxsize=8192)
def command(action: str, **arguments: str) -> str:
    """What a control posts: the name of one of `actions.ACTIONS`, and its arguments."""
    return urlencode({"action": action, **arguments})


@lru_cache(maxsize=8192)
def anchor(node_id: str, key: str = "") -> str:
    """A stable element id for a node or one of its options. Their own ids may hold anything."""
    return "a" + blake2b(f"{node_id} {key}".encode(), digest_size=6).hexdigest()
