"""Steps on the map of a battle on screen. Places are in inches."""

import json
import math

from listbuilder.battles.models import Battle
from listbuilder.battles.position import Position
from rules_engine.battle.measuring import keys


def settle(page):
    """Wait until no command is under way, and the server has judged what is being placed."""
    page.locator("html[data-busy], #map[aria-busy=true]").first.wait_for(state="detached")


def scene(page):
    return json.loads(page.locator("#scene").text_content())


def stored(unit):
    """Where the server has a unit's living models."""
    game = Position.of(Battle.objects.get()).game
    return [p for p, left in zip(game.get(keys.AT, unit), game.wounds(unit), strict=False) if left]


def drawn(page, unit):
    """Where the page shows them."""
    models = page.locator(f".layer-figures [data-unit='{unit}'] .model:not(.is-off)")
    return models.evaluate_all(
        "all => all.map(each => each.transform.baseVal[0].matrix).map(({e, f}) => [e, f])"
    )


def middle(poses):
    return [sum(pose[axis] for pose in poses) / len(poses) for axis in (0, 1)]


def gap(one, other):
    return min(math.dist(a[:2], b[:2]) for a in one for b in other)


def pixels(page, x, y):
    return page.locator(".table-svg").evaluate(
        "(svg, [x, y]) => { const at = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());"
        " return [at.x, at.y]; }",
        [x, y],
    )


def click(page, unit):
    page.mouse.click(*pixels(page, *drawn(page, unit)[0]))


def carry(page, unit, right, down):
    """Pick a unit up by its first model, and hold it so far from there."""
    x, y = drawn(page, unit)[0]
    page.mouse.move(*pixels(page, x, y))
    page.mouse.down()
    page.mouse.move(*pixels(page, x + right, y + down), steps=2)
    settle(page)


def drop(page):
    page.mouse.up()
    settle(page)


def changed(page, do):
    """Do something that sends a command, and wait for the screen that answers it."""
    seen = page.locator("#score").get_attribute("data-seen")
    do()
    page.locator(f"#score:not([data-seen='{seen}'])").wait_for()
    settle(page)
    if page.locator("#score[data-moment='']").count() and not page.locator("#ending").count():
        page.evaluate("dispatchEvent(new Event('online'))")  # Asks now, and not in a second.
        page.locator("#score:not([data-moment='']), #ending").first.wait_for()
        settle(page)
