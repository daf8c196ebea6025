"""The order in which a new selection's defaults are made."""

from tests.games import Army, change, entry, group, limits, when


def test_a_default_that_lifts_a_neighbouring_groups_minimum_is_made_first():
    lifted = [change("set", "min", 0, when("atLeast", 1, "Caliver"))]
    swaps = group("Swaps", entry("Laser"), constraints=limits(1, 1), modifiers=lifted, sortIndex=1)
    sponsons = group("Sponsons", swaps, entry("Caliver", defaultAmount="1", sortIndex=2))
    army = Army(entry("Tank", sponsons))
    assert army.holds(army.add("Tank")) == [("Caliver", 1)]
