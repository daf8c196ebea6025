"""Small games written in a test, in New Recruit's JSON spelling, and a roster to try them with."""

import json

from rules_engine.formats.game_data import read_game_data
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.offers import offers


def entry(name, *children, pts=0, type="upgrade", **fields):
    """Its id is its name. Children that are groups or links go to their own lists."""
    tree = {"id": name, "name": name, "type": type, "costs": [{"typeId": "pts", "value": pts}]}
    return {**tree, **_sorted(children), **fields}


def group(name, *children, **fields):
    return {"id": name, "name": name, "$group": True, **_sorted(children), **fields}


def link(link_id, target, **fields):
    return {"id": link_id, "targetId": target, **fields}


def _sorted(children):
    lists = {"selectionEntries": [], "selectionEntryGroups": [], "entryLinks": []}
    for child in children:
        child = dict(child)
        plain = "entryLinks" if "targetId" in child else "selectionEntries"
        lists["selectionEntryGroups" if child.pop("$group", False) else plain].append(child)
    return lists


def limits(least=None, most=None, scope="parent", **fields):
    bounds = {"min": least, "max": most}
    return [
        {"id": kind, "type": kind, "value": value, "scope": scope, "shared": True, **fields}
        for kind, value in bounds.items()
        if value is not None
    ]


def when(kind, value, child, scope="parent", **fields):
    return {"type": kind, "value": value, "childId": child, "scope": scope, **fields}


def change(kind, field, value, *conditions, **fields):
    return {"type": kind, "field": field, "value": value, "conditions": conditions, **fields}


def role(category):
    return [{"targetId": category, "primary": True}]


def profile(name, kind="Weapon", **columns):
    cells = [{"name": key, "typeId": key, "$text": value} for key, value in columns.items()]
    return {"id": name, "name": name, "typeName": kind, "characteristics": cells}


def files(*roots, force=None, categories=(), **catalogue):
    system = {
        "id": "game",
        "name": "Game",
        "costTypes": [{"id": "pts", "name": "pts"}],
        "categoryEntries": [{"id": name, "name": name} for name in categories],
        "forceEntries": [{"id": "army", "name": "Army", **(force or {})}],
    }
    head = {"id": "faction", "name": "Faction", "gameSystemId": "game"}
    return [
        ("game.json", json.dumps({"gameSystem": system}).encode()),
        ("faction.json", json.dumps({"catalogue": head | _sorted(roots) | catalogue}).encode()),
    ]


class Army:
    """A roster of one force, edited by name."""

    def __init__(self, *roots, points=None, **fields):
        [self.data] = read_game_data(files(*roots, **fields))
        roster = edits.new_roster(self.data, "Test", points)
        self.roster, self.force = edits.add_force(roster, self.data, "army", "faction")

    @property
    def now(self):
        return evaluate(self.roster, self.data)

    def add(self, name, parent=None):
        self.roster, made = edits.select(self.roster, self.data, parent or self.force, name)
        return made

    def set(self, parent, name, amount):
        self.roster = edits.set_amount(self.roster, self.data, parent, name, amount)

    def do(self, edit, *arguments, **options):
        result = edit(self.roster, self.data, *arguments, **options)
        self.roster, made = result if isinstance(result, tuple) else (result, None)
        return made

    def holds(self, node_id):
        return [(child.name, child.number) for child in self.now.node(node_id).children]

    def offer(self, node_id, name):
        pending = offers(self.now.node(node_id))
        for offer in pending:
            pending += offer.children
        return next((offer for offer in pending if offer.name == name), None)

    @property
    def messages(self):
        return [problem.message for problem in self.now.problems]
