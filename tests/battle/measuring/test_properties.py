"""What must hold of any position, over seeded random ones. Checks use plain polygons."""

import math
import random

import numpy as np
import pytest
import shapely

from rules_engine.battle import queries as q
from rules_engine.battle.geometry.bases import NOBODY, Bases, gaps
from rules_engine.battle.geometry.figures import Figure
from rules_engine.battle.geometry.layouts import random_map
from rules_engine.battle.geometry.sight import Solids
from rules_engine.battle.geometry.terrain import Terrain
from rules_engine.battle.measuring.table import MeasuringTable
from rules_engine.battle.random_play import random_command
from rules_engine.combat.roller import RandomDice
from rules_engine.rulesets.playtest6.battle.rules import BATTLE
from tests.battle.measuring import checks
from tests.battle.measuring.field import BASE, before_the_game, measured, troops
from tests.battle.playing import Table
from tests.rulesets.playtest6.battle.test_whole_games import menagerie

TROOPER = Figure(BASE, BASE, 1.3)
FIGURES = (TROOPER, Figure(2.4, 1.4, 1.5), Figure(4.5, 3, 2, hull=True))


def scattered(generator, figures, span=(72, 48)):
    places = ((generator.uniform(0, span[0]), generator.uniform(0, span[1])) for _ in figures)
    poses = [(x, y, generator.randrange(360), 0) for x, y in places]
    return poses, Bases.of(zip(figures, poses, range(len(poses)), strict=True))


def is_one_chain(points):
    return shapely.MultiPoint(points).buffer(BASE / 2 + 1.005).geom_type == "Polygon"


def test_gaps_agree_with_plain_polygons():
    figures = FIGURES * 10
    poses, models = scattered(random.Random(1), figures, (20, 20))
    shapes = np.array(
        [checks.outline({**vars(f), "pose": p}) for f, p in zip(figures, poses, strict=True)]
    )
    assert gaps(models, models).clip(0) == pytest.approx(
        shapely.distance(shapes[:, None], shapes), abs=0.02
    )


@pytest.mark.parametrize("seed", range(3))
def test_sight_between_like_models_is_mutual_and_as_plain_lines_say(seed):
    """A glimpse past a corner may go one way only, since a line ends at the side of a model."""
    generator = random.Random(seed)
    features = random_map(BATTLE.tabletop, generator).features
    poses, models = scattered(generator, [TROOPER] * 30)
    solids = Solids(Terrain(72, 48, features, 3), NOBODY, np.empty(0, dtype=int), 0.5)
    visible = solids.look(models, models).visible
    tall = [(shapely.Polygon(f.outline), "dense" in f.traits) for f in features if f.height > 1.3]
    decided = 0
    for one, other in zip(*np.triu_indices(len(poses), 1), strict=True):
        ends = shapely.MultiPoint([poses[one][:2], poses[other][:2]])
        line = ends.convex_hull
        between = [
            shape
            for shape, dense in tall
            if not (dense and shape.distance(ends) < BASE / 2 + 0.015)
        ]
        if not any(line.intersects(shape) for shape in between):
            assert visible[one, other]
            assert visible[other, one]
            decided += 1
        elif any(line.crosses(s.buffer(-0.4)) and s.distance(ends) > 0.5 for s in between):
            assert not visible[one, other]
            assert not visible[other, one]
            decided += 1
    assert decided > 350


@pytest.mark.parametrize("seed", range(2))
def test_a_unit_sent_anywhere_moves_no_farther_than_it_may_and_keeps_together(seed):
    generator = random.Random(seed)
    terrain = random_map(BATTLE.tabletop, generator, 48, 36).features
    game = before_the_game(
        [troops("Reds", 12), troops("Pinks", 5)],
        [troops("Blues", 10)],
        terrain=terrain,
        size=(48, 36),
    )
    travelled = 0
    for cycle in range(1, 7):
        for player, name in ((0, "Reds"), (1, "Blues")):
            start = game.to("Movement", player, cycle).at(name)
            game.act(player, "move", name, "combat")
            game.answer(move=["to", generator.uniform(15, 33), generator.uniform(10, 26)])
            each = [math.dist(*pair) for pair in zip(start, game.at(name), strict=True)]
            assert (max(each) <= 6.03, is_one_chain(game.at(name))) == (True, True)
            assert game.hint(q.Distance("Reds", "Blues", ())) >= 1
            travelled += min(each)
    assert travelled > 20


@pytest.mark.parametrize("mission", ["dawn-of-war", "massive-attack"])
def test_in_random_play_with_every_kind_of_unit_no_two_models_overlap(mission):
    generator = random.Random(mission)
    terrain = random_map(BATTLE.tabletop, generator, 48, 36).features
    setup = measured(menagerie(mission), terrain, (48, 36))
    played = Table(setup, BATTLE, RandomDice(generator), MeasuringTable())
    for _ in range(220):
        if not played.game.over:
            played.send(random_command(played.engine, played.battle, generator))
            assert checks.faults(played.game, played.prompt is None) == []
    assert played.game.round > 1
