"""The map editor, by mouse, keyboard and touch."""

import pytest
import shapely
from playwright.sync_api import expect

from listbuilder.maps.models import SavedMap
from tests.browser.checks import assert_accessible


def new_map(page, server):
    page.goto(server.url + "/maps/")
    assert_accessible(page)
    page.get_by_role("button", name="New map").click()
    page.get_by_text("Both sides are alike").wait_for()
    page.get_by_role("button", name="Building").click()


def saved(page):
    """Each piece as the server has it, and its bounds."""
    expect(page.locator("#saved")).to_have_text("Saved")
    pieces = SavedMap.objects.get().layout.features
    return [(piece, shapely.Polygon(piece.outline).bounds) for piece in pieces]


def pixel(page, x, y):
    cloth = page.locator(".table-grid").bounding_box()
    return cloth["x"] + cloth["width"] * x / 72, cloth["y"] + cloth["height"] * y / 48


def fill(page, **values):
    for label, value in values.items():
        page.get_by_label(label).fill(str(value))
        page.keyboard.press("Tab")


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def middle(handle):
    box = handle.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_terrain_is_placed_moved_sized_turned_and_deleted(live_server, starters, page):
    new_map(page, live_server)  # A building is 7" by 5".
    fill(page, Across=20, Down=20)
    page.get_by_label("Height").fill("6")  # Pressing the table must not lose it.
    drag(page, pixel(page, 20, 20), pixel(page, 12, 14))
    x, y = middle(page.locator("[data-handle=size]").nth(2))
    inch = pixel(page, 1, 0)[0] - pixel(page, 0, 0)[0]
    drag(page, (x, y), (x + 1.5 * inch, y + 0.5 * inch))
    drag(page, middle(page.locator("[data-handle=turn]")), pixel(page, 22, 14))
    (piece, bounds), (_, twin) = saved(page)
    assert (piece.kind, piece.height) == ("building", 6)
    assert bounds == pytest.approx((9, 9, 15, 19), abs=0.05)
    assert twin == pytest.approx((57, 29, 63, 39), abs=0.05)
    assert_accessible(page)

    page.locator(".table-svg").focus()
    for key in ("Shift+ArrowRight", "ArrowUp", *["]"] * 6):
        page.keyboard.press(key)
    assert saved(page)[0][1] == pytest.approx((10, 10.5, 20, 16.5), abs=0.05)
    page.keyboard.press("Delete")
    assert saved(page) == []
    page.keyboard.press("Control+z")
    page.get_by_label("Kind").select_option("Wood")
    page.get_by_role("link", name="Play").click()
    expect(page.get_by_label("My map")).to_be_checked()
    assert [piece.kind for piece in SavedMap.objects.get().layout.features] == ["wood", "wood"]
    assert_accessible(page)


def test_a_finger_moves_a_piece_and_a_second_tab_overwrites_nothing(live_server, starters, phone):
    new_map(phone, live_server)
    fill(phone, Across=20, Down=20)
    saved(phone)
    SavedMap.objects.update(version=9)
    touch = phone.context.new_cdp_session(phone)
    for kind, across in (("touchStart", 20), ("touchMove", 15), ("touchMove", 10)):
        point = dict(zip("xy", pixel(phone, across, 20), strict=True))
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(phone.locator("#saved")).to_have_text("Not saved")
    assert_accessible(phone)
    phone.get_by_role("button", name="Keep this one").tap()
    assert saved(phone)[0][1] == pytest.approx((6.5, 17.5, 13.5, 22.5), abs=0.3)
