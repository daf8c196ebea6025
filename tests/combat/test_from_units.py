from dataclasses import replace

import pytest

from rules_engine.catalogue.model import Characteristic, Profile, Rule
from rules_engine.combat.from_units import EFFECTS_KEY, side_of, stats_of, weapon_of
from rules_engine.combat.sides import Ability, Effect
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.model import Selection
from rules_engine.roster.units import Gear, ModelGroup, Unit
from tests.odds.armies import example


def profile(name, kind="", **values):
    columns = (Characteristic(name=key, type_id=key, value=text) for key, text in values.items())
    return Profile(name, name, type_name=kind, characteristics=tuple(columns))


def unit(*groups, extras=None, **fields):
    _, data = example("playtest6")
    node = evaluate(edits.new_roster(data, ""), data).root
    node.source = Selection("u", "squad", extras={EFFECTS_KEY: extras} if extras else {})
    return Unit("u", "Squad", node, models=groups, **fields)


def test_columns_take_their_common_names():
    stats = stats_of(profile("Trooper", Save="3+", LD="8", InSv="5+", OC="2"))
    assert stats == {"Sv": "3+", "Ld": "8", "Inv": "5+", "OC": "2"}


def test_a_weapons_keywords_become_its_rules():
    weapon = weapon_of(profile("Gun", Range='24"', Keywords="Heavy, Anti-Fly 4+"), 2)
    assert weapon.rules == (Ability("Heavy"), Ability("Anti-Fly 4+"))
    assert (weapon.stats, weapon.count, weapon.melee) == ({"range": '24"'}, 2, False)


@pytest.mark.parametrize("axe", [profile("Axe", "Melee Weapons"), profile("Axe", Range="Melee")])
def test_a_melee_weapon_is_known_by_its_table_or_its_range(axe):
    assert weapon_of(axe).melee


def test_wargear_helps_only_its_bearer():
    ward = Rule("r", "Ward", "A 4+ invulnerable save.")
    bearer = ModelGroup("Leader", 1, gear=(Gear("Shield", rules=(ward,)),))
    side = side_of(unit(ModelGroup("Trooper", 4), bearer, rules=(ward, Rule("s", "Stubborn"))))
    assert [[rule.name for rule in group.rules] for group in side.models] == [
        ["Stubborn"],
        ["Stubborn", "Ward"],
    ]


def test_an_attached_character_adds_its_points_and_keeps_its_own_keywords():
    squad = unit(ModelGroup("Trooper", 4), points=80, keywords=("Infantry",))
    hero = replace(unit(ModelGroup("Hero", 1), points=50, keywords=("Character",)), name="Hero")
    side = side_of(squad, [hero])
    assert (side.name, side.points, side.count) == ("Squad + Hero", 130, 5)
    assert [group.keywords for group in side.models] == [("Infantry",), ("Character",)]


def test_saved_effects_come_with_the_unit():
    saved = {"version": 1, "effects": [{"kind": "hit", "value": "1", "source": "Drill"}]}
    side = side_of(unit(ModelGroup("Trooper", 1), extras=saved))
    assert side.effects == (Effect("hit", "1", "", "Drill"),)
