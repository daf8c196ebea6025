"""What must hold of every measured position, worked out with plain polygons."""

import shapely
from shapely import affinity

from rules_engine.battle.measuring.scene import scene

_HAIR = 0.004


def outline(model):
    """A hair smaller than the model, so that two in contact do not meet."""
    x, y, facing, _ = model["pose"]
    long, wide = model["length"] / 2, model["width"] / 2
    radius = 0.1 if model["hull"] else wide
    core = shapely.MultiPoint(
        [(a * (long - radius), b * (wide - radius)) for a in (-1, 1) for b in (-1, 1)]
    ).convex_hull
    return affinity.translate(affinity.rotate(core.buffer(radius - _HAIR), facing, (0, 0)), x, y)


def faults(game, settled=True):
    """Once `settled`, with nothing being asked, a unit on the table has all its models there."""
    drawn, found, models = scene(game), [], []
    for piece in drawn["pieces"]:
        for model in (each for each in piece["models"] if each["wounds"]):
            if model["pose"]:
                models.append((piece["name"], model["pose"][3], outline(model)))
            if settled and bool(model["pose"]) != (piece["place"] == "table"):
                found.append(f"{piece['name']} is {piece['place']}, at {model['pose']}")
    shapes = [shape for _, _, shape in models]
    for one, other in shapely.STRtree(shapes).query(shapes, "intersects").T if shapes else ():
        if one < other and models[one][1] == models[other][1]:
            found.append(f"{models[one][0]} overlaps {models[other][0]}")
    table = shapely.box(0, 0, drawn["width"], drawn["depth"])
    solid = [shapely.Polygon(f["outline"]) for f in drawn["terrain"] if "impassable" in f["traits"]]
    for name, z, shape in models:
        if not table.contains(shape):
            found.append(f"{name} is off the table")
        if not z and any(shape.buffer(-0.01).intersects(each) for each in solid):
            found.append(f"{name} is in impassable terrain")
    return found
