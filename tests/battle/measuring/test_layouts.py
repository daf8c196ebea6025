"""Ready-made and random maps."""

import random

import pytest
import shapely
from shapely import affinity

from rules_engine.battle.geometry.drawing import check_drawn
from rules_engine.battle.geometry.layouts import random_map, ready_made
from rules_engine.battle.geometry.maps import dump_map, load_map
from rules_engine.rulesets.playtest6.battle.rules import BATTLE

RULES = BATTLE.tabletop


def maps():
    return [*ready_made(RULES).values(), *(random_map(RULES, random.Random(n)) for n in range(8))]


@pytest.mark.rule("battlefield")
def test_a_map_is_six_feet_by_four_with_about_a_quarter_under_mixed_terrain():
    for layout in maps():
        shapes = [shapely.Polygon(feature.outline) for feature in layout.features]
        covered = shapely.union_all(shapes).area
        assert (layout.width, layout.depth) == (72, 48)
        assert 0.21 < covered / (72 * 48) < 0.29
        assert covered == pytest.approx(sum(shape.area for shape in shapes))
        heights = [feature.height for feature in layout.features]
        assert min(heights) <= 1 < 4 <= max(heights)


def test_a_map_looks_the_same_from_either_long_edge():
    for layout in maps():
        pieces = [(feature.kind, shapely.Polygon(feature.outline)) for feature in layout.features]
        for kind, shape in pieces:
            turned = affinity.rotate(shape, 180, (36, 24))
            assert any(k == kind and s.hausdorff_distance(turned) < 0.02 for k, s in pieces)


@pytest.mark.parametrize("size", [(36, 36), (48, 48), (144, 96)])
def test_a_random_map_of_any_size_follows_from_its_seed_and_can_be_stored(size):
    layout = random_map(RULES, random.Random(1), *size)
    assert load_map(dump_map(layout)) == layout == random_map(RULES, random.Random(1), *size)
    assert layout != random_map(RULES, random.Random(2), *size)
    check_drawn(layout, RULES)
