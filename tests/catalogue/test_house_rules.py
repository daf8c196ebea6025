"""House rules over compiled data."""

import pytest

from rules_engine.catalogue.house_rules import Overlay, Ruling, subjects
from rules_engine.errors import UnreadableInput
from rules_engine.formats.game_data import read_game_data
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.offers import offers
from tests.conftest import PROJECT
from tests.formats.codex.building import Army, flatten


def under(name, **change):
    army = Army((PROJECT / "examples" / "codex.yaml").read_text())
    found = subjects(army.data.faction(army.data.factions[0].id))
    subject = next(each for each in found if each.name == name)
    army.data = Overlay("Ours", (Ruling(subject.entry_id, name, **change),)).over(army.data)
    return army


def test_a_price_change_counts_for_each_model():
    army = under("Constable", points=-1)
    army.add("Patrol")
    assert army.points == 12 + 4 * 5


def test_a_price_change_moves_a_price_that_is_on_a_link():
    army = under("Shock maul", points=3)
    army.set(army.add("Patrol"), "Sergeant", "Shock maul")
    assert army.points == 12 + 4 * 6 + 5 + 3


def test_a_ban_blocks_the_offer_and_faults_an_army_that_has_it():
    army = under("Van", most=0)
    patrol = army.add("Patrol")
    assert army.offer(patrol, "Van").blocked == "House rules ban Van."
    assert army.problems() == []
    army.set(patrol, "Van")
    assert army.problems() == ["House rules ban Van."]


def test_a_cap_counts_the_whole_army():
    army = under("Patrol", most=2)
    army.add("Patrol"), army.add("Patrol")
    assert army.problems() == []
    army.add("Patrol")
    assert army.problems() == ["House rules allow an army at most 2 of Patrol."]


def test_a_price_change_holds_at_every_size_of_a_unit_priced_by_size(shared):
    path = shared / "data" / "systems" / "wh40k-11e.zip"
    (data,) = read_game_data([(path.name, path.read_bytes())])
    faction = data.faction(next(h.id for h in data.factions if h.name.endswith("Necrons")))
    unit = next(each for each in faction.roots.entries if each.name == "Immortals")
    amended = Overlay("Ours", (Ruling(unit.target_id, "", points=15),)).over(data)
    roster = edits.new_roster(data, "")
    roster, force = edits.add_force(roster, data, faction.forces[0].entry_id, faction.id)
    small, top = edits.select(roster, data, force, unit.key)
    model = next(o for o in flatten(offers(evaluate(small, data).node(top))) if o.amount == 5)
    large = edits.set_amount(small, data, top, model.key, 10)
    assert evaluate(large, data).points > evaluate(small, data).points
    for roster in (small, large):
        assert evaluate(roster, amended).points == evaluate(roster, data).points + 15


def test_a_document_of_a_later_format_is_refused():
    overlay = Overlay("Ours", (Ruling("a", "A", points=1.5, most=0),))
    assert Overlay.from_document(overlay.to_document()) == overlay
    with pytest.raises(UnreadableInput, match="newer"):
        Overlay.from_document(overlay.to_document() | {"format": 2})
