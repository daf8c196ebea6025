"""A small codex with one unit for each list rule, and armies built from it by name."""

from dataclasses import replace

from rules_engine.roster import edits
from rules_engine.rulesets import check
from rules_engine.rulesets.playtest6.setup import Setup, with_setup
from tests.formats.codex import building

CODEX = """\
codex: Test
format: 1
ruleset: playtest6
rules:
  Mindless: This unit never counts as a scoring unit.
  Huge: Each of them counts as two models for transport capacity.
  Inspiring: Your Scouts count as scoring units.
wargear:
  Bike: {type: Bikes}
units:
  Captain: {slot: HQ, points: 80, stats: 4 4 4 4 2 4 2 9 3+}
  Old Tom: {slot: HQ, points: 141, unique: yes, rules: [Inspiring], stats: 4 4 4 4 2 4 2 9 3+}
  Chaplain: {slot: HQ, points: 30, fills: 0, stats: 4 4 4 4 2 4 2 9 3+}
  Squad:
    slot: Troops
    models:
      Trooper: {count: 5-12, points: 10, stats: 3 3 3 3 1 3 1 7 5+}
    options:
      - {who: all, add: {Bike: 5}}
    transports: [Truck]
  Drones: {slot: Troops, points: 40, rules: [Mindless], stats: 3 3 3 3 1 3 1 7 5+}
  Ogres:
    slot: Elites
    rules: [Huge]
    models:
      Ogre: {count: 5-6, points: 30, stats: 4 3 5 5 3 2 3 6 5+}
    transports: [Truck]
  Sniper: {slot: Elites, points: 20, fills: 1/3, stats: 3 3 3 3 1 3 1 7 5+}
  Sapper: {slot: Elites, points: 20, fills: 1/3, stats: 3 3 3 3 1 3 1 7 5+}
  Truck: {slot: Fast Attack, type: Ground Vehicle, points: 35, stats: 3 10 10 10 10 2 Rear}
  Fortress: {slot: Heavy Support, type: Ground Vehicle, points: 300, fills: 2, stats: 3 14 14 14}
"""


class Army(building.Army):
    def __init__(self, *units, points=1500, charts="", chart=None):
        super().__init__(CODEX + charts, chart, points=points)
        self.ids = [self.add(name) for name in units]

    @property
    def report(self):
        return check(self.roster, self.data)

    def messages(self):
        return [problem.message for problem in self.report.problems]

    def filled(self):
        report = self.report
        return {slot.name: slot.count for slot in report.slots(report.evaluation.node(self.force))}

    def add_detachment(self, *units):
        first = self.roster.forces[0]
        self.roster, self.force = edits.add_force(
            self.roster, self.data, first.entry_id, first.catalogue_id
        )
        self.ids += [self.add(name) for name in units]
        return self.force

    def set_up(self, **settings):
        self.roster = with_setup(self.roster, replace(Setup(), **settings))

    def section(self, title):
        return next(section for section in self.report.sections if section.title == title)


CORE = ("Captain", "Squad", "Squad")
