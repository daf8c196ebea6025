"""Adds a faction's root entries one by one and draws each, with no database."""

from types import SimpleNamespace
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.html import escape

from listbuilder.rosters.builder import wording
from listbuilder.rosters.builder.army import Army
from listbuilder.rosters.builder.detail import detail
from listbuilder.rosters.builder.focus import Focus, opened
from listbuilder.rosters.builder.mending import problem_rows
from listbuilder.rosters.builder.picker import picker
from listbuilder.rosters.starting import empty_roster, kinds_of_force
from rules_engine.roster import edits
from rules_engine.rulesets import check

RECORD = SimpleNamespace(pk=UUID(int=0))


class EveryFold(frozenset):
    def __contains__(self, fold):
        return True


class Sweep:
    def __init__(self, data, catalogue_id):
        self.data = data
        kind, _ = kinds_of_force(data, catalogue_id)[0]
        self.roster = empty_roster(data, catalogue_id, kind, "Sweep", 2000)
        report = check(self.roster, data)
        self.force = report.evaluation.forces[-1]
        self.entries = self.force.option.contents.entries
        render_to_string("rosters/builder/_picker.html", picker(report, self.force))

    def add_and_draw(self, option):
        roster, made = edits.select(self.roster, self.data, self.force.id, option.key)
        report = check(roster, self.data)
        node, subject = report.evaluation.node(made), opened(report, made)
        pane = detail(report, Focus(open=made, unfolded=EveryFold()), subject, node.force)
        context = {"detail": pane, "record": RECORD, "report": report}
        markup = render_to_string("rosters/builder/_parts.html#detail", context)
        rows = "".join(force.slots for force in Army(report, subject).forces())
        assert all(row.url.startswith("?pane=") for row in problem_rows(report))
        if subject is node:
            name = escape(wording.plain(node.name))
            assert name in markup, "its options are not headed by its name"
            assert name in rows, "it is not in the army"
            assert markup.count('class="unit-card') == len(report.units_in(node))
