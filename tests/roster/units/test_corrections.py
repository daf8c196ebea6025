"""A player's corrections: what they change, and what they survive."""

import json
from dataclasses import replace

import pytest

from rules_engine.errors import RefusedEdit
from rules_engine.roster import edits
from rules_engine.roster.document import from_document, to_document
from rules_engine.roster.units import amending, corrections
from rules_engine.roster.units.amending import Makeup
from tests.roster.units.armies import carrying, models
from tests.roster.units.sweep import faults

SQUAD = "Infantry Squad"


def correct(army, name, counts=(), types=(), carried=(), **others):
    """Models are given by name."""
    unit = army.unit(name)
    kinds = {g.name: g.kind for g in (*amending.uncorrected(unit).models, *unit.models)}

    def by_kind(values):
        return {kinds[model]: value for model, value in dict(values).items()}

    now = Makeup.of(unit)
    wanted = replace(
        now,
        counts={**now.counts, **by_kind(counts)},
        types={**now.types, **by_kind(types)},
        carried={**now.carried, **{item: by_kind(by) for item, by in dict(carried).items()}},
        **others,
    )
    army.roster = amending.amend(army.roster, army.data, unit, wanted)
    return army.unit(name)


def test_new_models_get_the_squads_weapons_and_the_guess_is_settled(platoon):
    squad = correct(platoon, SQUAD, counts={"Guardsmen": 11})
    assert carrying(squad, "Lasgun") == {"Guardsmen": 11}
    assert (squad.points, squad.guesses, squad.corrected) == (50, (), True)
    assert [unit.model_count for unit in platoon.units] == [5, 12, 10]


def test_a_corrected_count_follows_later_edits(platoon):
    correct(platoon, SQUAD, counts={"Guardsmen": 11})
    assert models(platoon.take(SQUAD, "Mortar").unit(SQUAD))["Guardsmen"] == 9


def test_a_correction_is_duplicated_and_stored_with_its_selection(platoon):
    correct(platoon, SQUAD, {"Guardsmen": 4}, {"Guardsmen": "Beast"}, unique=True)
    roster, platoon.top_id = edits.duplicate(platoon.roster, platoon.data, platoon.top_id)
    platoon.roster = from_document(json.loads(json.dumps(to_document(roster))))
    copy = platoon.unit(SQUAD)
    assert (copy.model_count, copy.unit_type, copy.unique) == (5, "Beast", True)


def test_removing_a_corrected_squad_leaves_its_neighbour_alone(platoon):
    squad = correct(platoon, SQUAD, counts={"Guardsmen": 4})
    platoon.roster = edits.remove(platoon.roster, platoon.data, squad.id)
    assert platoon.unit(SQUAD).model_count == 10


def test_a_weapon_moves_and_goes_when_it_is_no_longer_bought(platoon):
    platoon.take(SQUAD, "Flamer")
    squad = correct(platoon, SQUAD, carried={"flamer": {"Sergeant": 1}})
    assert carrying(squad, "Flamer") == {"Sergeant": 1}
    assert carrying(platoon.take(SQUAD, "Flamer", 0).unit(SQUAD), "Flamer") == {}


def test_a_weapon_bought_after_a_correction_is_not_hidden_by_it(army):
    troopers = army("wh40k-5e", "Imperial Guard", "Storm Trooper Squad")
    name = "Storm Trooper Squad"
    troopers.take(name, "Meltagun")
    correct(troopers, name, carried={"meltagun": {"Storm Trooper Sergeant": 1}})
    assert sum(carrying(troopers.take(name, "Meltagun", 2).unit(name), "Meltagun").values()) == 2


def test_a_weapon_returns_to_the_squad_when_its_bearer_leaves(platoon):
    platoon.take(SQUAD, "Flamer").take(SQUAD, "Commissar")
    correct(platoon, SQUAD, carried={"flamer": {"Commissar": 1}})
    assert carrying(platoon.take(SQUAD, "Commissar", 0).unit(SQUAD), "Flamer") == {"Guardsmen": 1}


def test_a_weapon_can_be_given_up_and_taken_back(platoon):
    before = platoon.roster
    assert carrying(correct(platoon, SQUAD, carried={"laspistol": {}}), "Laspistol") == {}
    correct(platoon, SQUAD, carried={"laspistol": {"Sergeant": 1}})
    assert platoon.roster == before


def test_a_unit_keeps_a_model(platoon):
    with pytest.raises(RefusedEdit, match="at least one model"):
        correct(platoon, SQUAD, counts={"Guardsmen": 0, "Sergeant": 0})


def test_squads_combine_and_a_reset_parts_them(platoon):
    before, command = platoon.roster, platoon.node("Platoon Command Squad")
    platoon.roster = amending.set_apart(platoon.roster, platoon.data, platoon.top, [command.id])
    combined = platoon.unit("Infantry Platoon")
    assert (models(combined), combined.points) == ({"Sergeant": 2, "Guardsmen": 18}, 100)
    assert amending.reset(platoon.roster, platoon.data, platoon.top) == before


def test_any_model_can_be_set_apart_without_losing_points_or_weapons(platoon):
    platoon.take(SQUAD, "Commissar").take(SQUAD, "Chimera").take(SQUAD, "Flamer")
    everything = [split.node.id for split in amending.splits(platoon.top)]
    platoon.roster = amending.set_apart(platoon.roster, platoon.data, platoon.top, everything)
    assert platoon.unit("Commissar").points == 35
    assert faults(platoon.top) == []


@pytest.mark.parametrize(
    "stored",
    [
        "text",
        {"version": 2, "unique": True},
        {"version": 1, "extra_models": [1], "carriers": {"lasgun": 3}, "unique": "yes"},
        {"version": 1, "extra_models": {"3d06-bc28-0b39-8e6b": 10**9}, "model_types": {"a": 1}},
    ],
)
def test_a_stored_value_of_the_wrong_shape_changes_nothing(platoon, stored):
    squad_id = platoon.unit(SQUAD).id
    platoon.roster = edits.set_extra(
        platoon.roster, platoon.data, squad_id, corrections.KEY, stored
    )
    assert (platoon.unit(SQUAD).model_count, platoon.unit(SQUAD).unique) == (10, False)
