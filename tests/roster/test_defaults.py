"""The order in which a new selection's defaults are made."""

from tests.games import Army, change, entry, group, limits, when


def test_a_default_that_lifts_a_neighbouring_groups_minimum_is_made_first():
    lifted = [change("set", "min", 0, when("atLeast", 1, "Caliver"))]
    swaps = group("Swaps", entry("Laser"), constraints=limits(1, 1), modifiers=lifted, sortIndex=1)
    sponsons = group("Sponsons", swaps, entry("Caliver", defaultAmount="1", sortIndex=2))
    army = Army(entry("Tank", sponsons))
    assert army.holds(army.add("Tank")) == [("Caliver", 1)]


def test_a_minimum_that_is_always_lifted_marks_a_default_while_its_group_is_short():
    def usual(name):
        lifted = [change("set", f"{name}-min", 0)]
        return entry(name, constraints=limits(1, id=f"{name}-min"), modifiers=lifted)

    choices = (entry("Sword"), usual("Pistol"), usual("Rifle"), usual("Knife"))
    army = Army(entry("Sergeant", group("Weapons", *choices, constraints=limits(2, 2))))
    assert army.holds(army.add("Sergeant")) == [("Pistol", 1), ("Rifle", 1)]
