"""Builds one selection by the names a player would click, and reads its units back."""

from functools import cache

from rules_engine.formats.game_data import read_game_data
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.units import units_of
from tests.roster.units.sweep import empty_roster


@cache
def game(path):
    files = sorted(path.glob("*.yaml")) if path.is_dir() else [path]
    return read_game_data((file.name, file.read_bytes()) for file in files)[0]


class Army:
    def __init__(self, data, faction, entry):
        self.data = data
        header = next(header for header in data.factions if faction in header.name)
        self.roster, force_id = empty_roster(data, header.id)
        option = next(o for o in data.faction(header.id).roots.entries if o.name == entry)
        self.roster, self.top_id = edits.select(self.roster, data, force_id, option.key)

    @property
    def top(self):
        return evaluate(self.roster, self.data).node(self.top_id)

    @property
    def units(self):
        return units_of(self.top)

    def unit(self, name):
        return next(unit for unit in self.units if unit.name == name)

    def node(self, name):
        return next(node for node in self.top.walk() if node.name == name)

    def take(self, holder, name, amount=1, group=""):
        node = self.node(holder)
        option = next(
            o
            for o in node.option.contents.entries
            if o.name == name and group in (o.group.name if o.group else "")
        )
        self.roster = edits.set_amount(self.roster, self.data, node.id, option.key, amount)
        return self


def models(unit):
    """`{"Guardsmen": 9}`"""
    found = {}
    for group in unit.models:
        found[group.name] = found.get(group.name, 0) + group.count
    return found


def carrying(unit, item):
    """How many of an item the models of each name have."""
    found = {}
    for group in unit.models:
        for gear in group.gear:
            if gear.name == item:
                found[group.name] = found.get(group.name, 0) + group.count * gear.count
    return found
