import pytest

from rules_engine.roster.units import names


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("9 Guardsmen", (9, "Guardsmen")),
        ("2x Heavy Stubbers", (2, "Heavy Stubbers")),
        ("Two Heavy Bolters", (2, "Heavy Bolters")),
        ("1st Company", (1, "1st Company")),
        ("3. Strike Force", (1, "3. Strike Force")),
    ],
)
def test_a_leading_number_is_a_count(name, expected):
    assert names.counted(name) == expected


@pytest.mark.parametrize(
    "name", ["Tank [2] (3-5 wounds remaining)", "Tank 2", "Tank (1-3W)", "Tank - 7+ wounds"]
)
def test_a_band_of_wounds_is_no_part_of_a_name(name):
    assert names.without_band(name) == "Tank"


def test_plurals_equipment_and_slips_of_the_pen_name_the_same_model():
    assert names.likeness("Guardsman w/ Lasgun", "Guardsmen") >= 0.9
    assert names.likeness("Commisar", "Commissar") >= 0.9
    assert names.likeness("Scout Sergeant", "Scout") < 0.9
