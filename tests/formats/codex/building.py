"""Builds armies from a codex by name, through the same edits as the builder."""

from textwrap import dedent, indent

from rules_engine.catalogue.game_data import GameData
from rules_engine.formats.codex import read_codex
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.offers import force_offers, offers

HEAD = """\
codex: Test
format: 1
ruleset: playtest6
weapons:
  Rifle: 24" 4 5 Rapid Fire 1
  Burner: Template 4 5 Assault 1
  Torch: 12" 8 1 Assault 1, Melta
  Sword: - S 6 Combat
  Axe: - S+1 4 Combat
wargear:
  Flag: A flag.
  Relic: {text: Old., army_limit: 1}
  Bike: {type: Bikes, change: {T: +1, I: -1}}
  Plate: {change: {Sv: 2+}}
armouries:
  Specials: {Burner: 5, Torch: 10}
units:
"""


def codex(units):
    """A codex with a little gear. Its units start on line 18."""
    return HEAD + indent(dedent(units).lstrip("\n"), "  ")


def flatten(found):
    for offer in found:
        yield from flatten(offer.children) if offer.option.is_group else [offer]


class Army:
    def __init__(self, text, chart=None, name="Test", points=None):
        system, catalogue = read_codex("test.yaml", text.encode())
        self.data = GameData.of(system, catalogue)
        self.roster = edits.new_roster(self.data, name, points)
        charts = force_offers(self.evaluation.root, catalogue.header.id)
        key = next(offer.key for offer in charts if chart in (None, offer.name))
        self.roster, self.force = edits.add_force(self.roster, self.data, key, catalogue.header.id)

    @property
    def evaluation(self):
        return evaluate(self.roster, self.data)

    @property
    def points(self):
        return self.evaluation.points

    def node(self, node_id, *names):
        node = self.evaluation.node(node_id)
        for name in names:
            node = next(child for child in node.children if child.name == name)
        return node

    def offer(self, node_id, *names):
        return {offer.name: offer for offer in self.offers(node_id, *names[:-1])}[names[-1]]

    def offers(self, node_id, *names):
        return list(flatten(offers(self.node(node_id, *names))))

    def add(self, name):
        key = self.offer(self.force, name).key
        self.roster, unit = edits.select(self.roster, self.data, self.force, key)
        return unit

    def set(self, unit, *names, to=1):
        self.take(self.offer(unit, *names), to)

    def take(self, offer, amount):
        self.roster = edits.set_amount(self.roster, self.data, offer.parent.id, offer.key, amount)

    def holds(self, node_id, *names):
        held = {}
        for child in self.node(node_id, *names).children:
            held[child.name] = held.get(child.name, 0) + child.number
        return held

    def problems(self):
        """Those of the units: a test army rarely fills its chart's compulsory slots."""
        found = [problem.message for problem in self.evaluation.problems]
        return [message for message in found if not message.startswith(("HQ:", "Troops:"))]
