"""Which parts of the options pane are open. What is folded away is not drawn."""

from collections.abc import Iterator

from listbuilder.rosters.builder.focus import Focus, anchor
from rules_engine.roster.nodes import Node
from rules_engine.rulesets import Report


class Folds:
    """The player's choice stands, but for the way to what a link points out."""

    def __init__(self, report: Report, focus: Focus) -> None:
        self._focus = focus
        find = report.evaluation.find
        self._wanted = set(way_to(find(focus.open), focus.option))
        self._troubled = {
            step for p in report.problems for step in way_to(find(p.node_id), p.option_key)
        }

    def is_open(self, fold: str, by_default: bool) -> bool:
        if fold in self._wanted or fold in self._focus.unfolded:
            return True
        return fold not in self._focus.folded and (by_default or fold in self._troubled)


def way_to(node: Node | None, key: str = "") -> Iterator[str]:
    """The anchors of a node or one of its options, and of all around it, the innermost first."""
    if node is None:
        return
    if key:
        yield anchor(node.id, key)
        if option := node.option.contents.get(key):
            yield from (anchor(node.id, group.key) for group in option.groups)
    while node.parent is not None and node.kind == "selection":
        yield anchor(node.id)
        for around in (node.option, *node.option.groups):
            yield anchor(node.parent.id, around.key)
        node = node.parent
