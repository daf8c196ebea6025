"""Armies from examples/codex.yaml: a Harbourmaster is 40 points, and a Patrol of five 36."""

from rules_engine.rulesets import check
from tests.conftest import PROJECT
from tests.formats.codex.building import Army

CODEX = (PROJECT / "examples" / "codex.yaml").read_text()


class Militia(Army):
    def __init__(self, points, *units):
        super().__init__(CODEX, points=points)
        self.ids = [self.add(name) for name in units]

    @property
    def report(self):
        return check(self.roster, self.data)


def least_army(points):
    """112 points, and legal."""
    return Militia(points, "Harbourmaster", "Patrol", "Patrol")
