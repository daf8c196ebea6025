"""A unit of an unsaved codex, alone in a roster, with the options that its author has tried."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass

from listbuilder.codices import samples
from listbuilder.editor.editing import Outcome
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import DataFile
from rules_engine.errors import RefusedEdit
from rules_engine.formats.codex.documents import Document, check_document
from rules_engine.formats.codex.systems import SYSTEMS
from rules_engine.roster import edits
from rules_engine.roster.offers import Offer, offers
from rules_engine.roster.units import Unit
from rules_engine.rulesets import check

MOST_STEPS = 100


@dataclass(frozen=True)
class Control:
    offer: Offer
    inside: list["Control"]
    title: str = ""
    """Set where it is only a heading, over one of several models that are equipped apart."""

    @property
    def place(self) -> str:
        """With an amount after it, this is a step."""
        return f"{self.offer.parent.id}|{self.offer.key}|"


@dataclass(frozen=True)
class Trial:
    points: float
    controls: list[Control]
    problems: list[str]
    units: list[Unit]


def starting_prices(codex: Document) -> dict[str, float]:
    """What each unit costs as it comes, by name."""
    files = check_document(codex).files
    prices = _prices(files) if files else {}
    for name in codex.get("units", {}).keys() - prices.keys():  # It comes only with another.
        if offered := files and _offering(codex, files, name):
            prices = _prices(offered) | prices
    return prices


def _prices(files: tuple[DataFile, DataFile]) -> dict[str, float]:
    data, catalogue_id = GameData.of(*files), files[1].header.id
    forces = list(samples.new_forces(data, catalogue_id))
    found = (samples.offer_in(forces, o) for o in data.faction(catalogue_id).roots.entries)
    return {offer.name: offer.points for offer in found if offer}


def try_unit(outcome: Outcome, name: str, steps: Iterable[str]) -> Trial | None:
    """The steps are taken afresh each time, passing over those that the unit no longer allows."""
    files = outcome.files and _offering(outcome.codex, outcome.files, name)
    if not files:
        return None
    data, catalogue_id = GameData.of(*files), files[1].header.id
    option = next(o for o in data.faction(catalogue_id).roots.entries if o.name == name)
    fresh = samples.new_selection(data, catalogue_id, option)
    if fresh is None:
        return None
    roster = fresh.tree.freeze()
    for step in steps:
        with suppress(RefusedEdit, ValueError):
            parent, key, amount = step.split("|")
            roster = edits.set_amount(roster, data, parent, key, int(amount))
    report = check(roster, data)
    top = report.evaluation.find(fresh.id) or fresh
    own = {node.id for node in top.walk()}
    problems = [p.message for p in report.evaluation.problems if p.node_id in own]
    return Trial(top.points, list(_controls(offers(top))), problems, report.units_in(top))


def _offering(
    codex: Document, files: tuple[DataFile, DataFile], name: str
) -> tuple[DataFile, DataFile] | None:
    """A dedicated transport comes only with a unit, so it borrows a slot to be tried in."""
    if any(root.name == name for root in files[1].roots):
        return files
    codex = deepcopy(codex)
    codex["units"][name]["slot"] = SYSTEMS[codex["ruleset"]].slots[0]
    return check_document(codex).files


def _controls(found: Iterable[Offer]) -> Iterator[Control]:
    for offer in found:
        if offer.option.is_group:
            inside = list(_controls(offer.children))
            yield from inside if offer.option.flatten or not inside else [Control(offer, inside)]
            continue
        each = [list(_controls(offers(node))) for node in offer.selections]
        numbered = [Control(offer, c, f"{offer.name} {n}") for n, c in enumerate(each, 1) if c]
        inside = each[0] if len(each) == 1 else numbered
        if inside or offer.control != "fixed":
            yield Control(offer, inside)
