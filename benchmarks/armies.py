"""Large legal armies built from the community's data, through the edits that the builder makes.

`heaviest_eleventh()` and `heaviest_heresy()` each give a roster and its data, the same every time.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from rules_engine.catalogue.game_data import GameData
from rules_engine.formats.game_data import read_game_data
from rules_engine.roster import edits
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer, force_offers, offers
from rules_engine.roster.problems import Problem
from rules_engine.rulesets import Report, check, ruleset_for

SYSTEMS = Path(__file__).resolve().parents[2] / "shared" / "data" / "systems"
_PATIENCE = 30


@cache
def system(name: str) -> GameData:
    """One of the zips in `SYSTEMS`, such as `wh40k-11e`."""
    path = SYSTEMS / f"{name}.zip"
    return read_game_data([(path.name, path.read_bytes())])[0]


def leaves(choices: list[Offer]) -> list[Offer]:
    """The options among some offers and their groups."""
    return [o for c in choices for o in (leaves(c.children) if c.option.is_group else [c])]


class Army:
    """A roster under construction. Things are named as the builder shows them, or by a part."""

    def __init__(self, data: GameData, faction: str, points: int | None, force: str = "") -> None:
        self.data = data
        self.faction = faction
        self.report = check(edits.new_roster(data, faction, points), data)
        self.main = self.add_force(force)
        self.apply(ruleset_for(data).start(self.roster, data))

    @property
    def roster(self) -> Roster:
        return self.report.roster

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.report.problems if problem.severity == "error"]

    def apply(self, roster: Roster) -> Report:
        self.report = check(roster, self.data)
        return self.report

    def node(self, node_id: str) -> Node:
        return self.report.evaluation.node(node_id)

    def add_force(self, name: str, parent_id: str = "", faction: str = "") -> str:
        catalogue = next(h for h in self.data.factions if (faction or self.faction) in h.name)
        parent = self.node(parent_id) if parent_id else self.report.evaluation.root
        kind = _named(force_offers(parent, catalogue.id), name).option.entry_id
        roster, force_id = edits.add_force(self.roster, self.data, kind, catalogue.id, parent_id)
        self.apply(roster)
        return force_id

    def add(self, name: str, force_id: str = "") -> str:
        force = self.node(force_id or self.main)
        return self._select(force.id, _named(offers(force), name))

    def _select(self, parent_id: str, offer: Offer) -> str:
        roster, node_id = edits.select(self.roster, self.data, parent_id, offer.key)
        self.apply(roster)
        return node_id

    def choose(self, top_id: str, name: str, amount: int = 1) -> None:
        """Set an option anywhere inside a selection."""
        inside = [offer for node in self.node(top_id).walk() for offer in leaves(offers(node))]
        offer = _named(inside, name)
        self.apply(edits.set_amount(self.roster, self.data, offer.parent.id, offer.key, amount))

    def attempt(self, change: Callable[[], object]) -> bool:
        """Make a change and the choices that it calls for; undo it if it adds a problem."""
        before, known = self.report, self._faults()
        change()
        self.make_choices()
        if self._faults() <= known:
            return True
        self.report = before
        return False

    def _faults(self) -> set[tuple[str, str]]:
        """A category that is short is the same fault wherever the report points."""
        return {("" if p.category_id else p.node_id, p.rule) for p in self.report.problems}

    def make_choices(self) -> None:
        """Take the first option wherever one is missing, and attach each Support unit."""
        for _ in range(_PATIENCE):
            if not any(self._mend(problem) for problem in self.errors):
                return

    def _mend(self, problem: Problem) -> bool:
        node = self.report.evaluation.find(problem.node_id)
        if node is None:
            return False
        if problem.rule == "support":
            return self.attach(node.id)
        if not (problem.bound and problem.bound.is_minimum and problem.option_key):
            return False
        for offer in leaves(offers(node)):
            keys = [option.key for option in (offer.option, *offer.option.groups)]
            if problem.option_key in keys and not offer.blocked:
                return bool(self._select(node.id, offer))
        return False

    def attach(self, leader_id: str) -> bool:
        """Attach a leader to a unit that nobody has joined yet."""
        joined = {to for s in self.roster.all_selections() for _, to in s.associations}
        for choice in self.report.ruleset.attachments(self.report, self.node(leader_id)):
            for unit in (unit for unit in choice.candidates if unit.id not in joined):
                kind = choice.association_id
                self.apply(edits.associate(self.roster, self.data, leader_id, kind, [unit.id]))
                return True
        return False

    def try_option(self, top_id: str, wanted: Callable[[Offer], bool]) -> bool:
        """Take the first wanted option inside a selection that leaves the army no worse."""
        inside = [offer for node in self.node(top_id).walk() for offer in leaves(offers(node))]
        free = [o for o in inside if wanted(o) and not o.amount and not o.blocked]
        return any(self._try(offer.parent.id, offer) for offer in free)

    def _try(self, parent_id: str, offer: Offer) -> bool:
        return self.attempt(lambda: self._select(parent_id, offer))

    def recruit(self, force_id: str, role: str = "", most: int = 100) -> None:
        """Add units while they fit, those with the most selections for their points first."""
        ruleset, limit = self.report.ruleset, self.report.evaluation.points_limit or 0
        units = [
            offer
            for offer in offers(self.node(force_id))
            if offer.carrier.role.startswith(role)
            and not ruleset.optional_content(offer.carrier)
            and offer.points > 0
        ]
        units.sort(key=lambda offer: -len(offer.preview.walk()) / offer.points)
        for unit in units:
            while most and self.report.evaluation.points + unit.points <= limit:
                blocked = Offer(self.node(force_id), unit.option).blocked
                if blocked or not self._try(force_id, unit):
                    break
                most -= 1

    def reinforce(self) -> None:
        """Bring squads up to their full size while the points last."""
        for top in self.report.evaluation.selections:
            for offer in leaves(offers(top)):
                caps = [
                    Offer(top, option).maximum for option in (offer.option, *offer.option.groups)
                ]
                most = next(filter(None, caps), 0)
                if offer.option.type == "model" and 0 < offer.amount < most:
                    self.attempt(partial(self.choose, top.id, offer.name, most))

    def name_warlord(self) -> None:
        for top in self.report.evaluation.selections:
            if self.try_option(top.id, lambda offer: offer.name == "Warlord"):
                return


def _named(choices: list[Offer], name: str) -> Offer:
    exact = [offer for offer in choices if offer.name == name]
    for offer in exact or [offer for offer in choices if name in offer.name]:
        return offer
    raise LookupError(f"{name} is not on offer.")


def ninth(faction: str, points: int = 2000, kind: str = "Battalion") -> Army:
    """Two Battalions or two Vanguards."""
    army = Army(system("wh40k-9e"), faction, points, kind)
    for force_id in (army.main, army.add_force(kind)):
        army.make_choices()
        army.recruit(force_id, "HQ", 2)
        army.recruit(force_id, "Troops" if kind == "Battalion" else "Elites", 3)
    army.name_warlord()
    for force in army.report.evaluation.forces:
        army.recruit(force.id)
    army.reinforce()
    return army


def eleventh(faction: str, points: int = 2000) -> Army:
    """With attached leaders and enhancements."""
    army = Army(system("wh40k-11e"), faction, points)
    army.recruit(army.main, "Battleline", 4)
    army.recruit(army.main, "Character", 4)
    army.name_warlord()
    for top in army.report.evaluation.selections:
        army.try_option(top.id, lambda o: any("Enhancements" in g.name for g in o.option.groups))
    army.recruit(army.main)
    for top in army.report.evaluation.selections:
        army.attempt(partial(army.attach, top.id))
    return army


def heresy(faction: str, ally: str, points: int = 3000) -> Army:
    """With Auxiliary, Apex and Allied detachments, and prime slots filled."""
    army = Army(system("heresy-3e"), faction, points)
    primary = army.node(army.main).forces[0].id
    allies_chart = army.add_force("Allied", faction=ally)
    allies = army.node(allies_chart).forces[0].id
    army.recruit(allies, "Troops", 2)
    for role, most in (("High Command", 1), ("Command", 3), ("Troops", 4)):
        army.recruit(primary, role, most)
    army.recruit(army.add_force("Army Vanguard", army.main), most=1)
    for name in ("Tactical Support", "Combat Pioneer", "Armoured Support"):
        army.recruit(army.add_force(name, army.main), most=1)
    for top in army.report.evaluation.selections:
        if army.try_option(top.id, lambda offer: offer.name == "Prime Unit"):
            army.try_option(top.id, lambda offer: offer.name == "Combat Veterans")
    for force in army.report.evaluation.forces:
        army.recruit(force.id)
    army.attempt(lambda: army.recruit(army.add_force("Armoured Fist", allies_chart, ally)))
    army.attempt(lambda: army.recruit(army.add_force("Lord of War")))
    army.reinforce()
    return army


def heaviest_eleventh() -> tuple[Roster, GameData]:
    """2,000 points of the faction that takes longest to evaluate."""
    army = eleventh("Orks")
    return army.roster, army.data


def heaviest_heresy() -> tuple[Roster, GameData]:
    """3,000 points over some ten forces and two factions."""
    army = heresy("Solar Auxilia", "Mechanicum")
    return army.roster, army.data
