"""What a selection may be attached to, such as a leader to a unit, as rows to choose from."""

from collections import Counter
from collections.abc import Iterable

from listbuilder.rosters.builder import wording
from listbuilder.rosters.builder.focus import anchor, command
from listbuilder.rosters.builder.rows import Kind, Row
from rules_engine.roster.nodes import Node
from rules_engine.rulesets import Report
from rules_engine.rulesets.base import Attachment


def attachment_rows(report: Report, node: Node) -> list[Row]:
    return [_group(node, attachment) for attachment in report.attachments(node)]


def distinct_titles(nodes: Iterable[Node]) -> dict[Node, str]:
    """Their titles, numbered where several share one."""
    titles = {node: wording.plain(node.title) for node in nodes}
    totals, seen = Counter(titles.values()), Counter[str]()
    for node, title in titles.items():
        if totals[title] > 1:
            seen[title] += 1
            titles[node] = f"{title} {seen[title]}"
    return titles


def _group(node: Node, attachment: Attachment) -> Row:
    own_id = anchor(node.id, attachment.association_id)
    single = attachment.maximum == 1 and len(attachment.chosen) <= 1

    def row(target_id: str, name: str, chosen: bool, hint: str = "") -> Row:
        edit = command("attach", node=node.id, key=attachment.association_id, to=target_id)
        kind: Kind = "radio" if single else "tick"
        return Row(kind, anchor(own_id, target_id), name, edit, chosen, hint=hint, family=own_id)

    titles = distinct_titles((*attachment.candidates, *attachment.chosen))
    rows = [
        row(other.id, title, other in attachment.chosen, wording.choices(other))
        for other, title in titles.items()
    ]
    if single and rows:
        rows.insert(0, row("", "None", not attachment.chosen))
    note = attachment.note or ("" if rows else "Nothing in the roster can take it yet.")
    return Row("group", own_id, attachment.label, hint=note, children=tuple(rows))
