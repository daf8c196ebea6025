"""How the builder behaves under the hand. Prices are those of examples/codex.yaml."""

import pytest
from playwright.sync_api import expect

from tests.browser.building import Builder
from tests.browser.checks import assert_accessible, settle
from tests.rosters.driving import start_roster, store_codex


@pytest.fixture
def open_builder(new_page, live_server, member):
    url = live_server.url + start_roster(member, store_codex()).get_absolute_url()

    def open_page(**options):
        page = new_page(user=member, **options)
        page.goto(url)
        return Builder(page)

    return open_page


def test_quick_clicks_all_count_and_keep_the_focus_and_the_scroll(open_builder):
    army = open_builder(height=520, dark=True)
    army.add("Patrol")
    more = army.options.get_by_role("button", name="More Constable", exact=True)
    more.focus()
    top = more.bounding_box()["y"]
    more.evaluate("button => { for (let i = 0; i < 4; i++) button.click() }")
    army.expect_points(12 + 8 * 6)
    expect(more).to_be_focused()
    assert more.bounding_box()["y"] == pytest.approx(top, abs=1)
    for keys in ("Control+z", "Control+z", "Control+Shift+z"):
        army.page.keyboard.press(keys)
    settle(army.page)
    army.page.reload()
    expect(army.options.get_by_role("spinbutton", name="Constable", exact=True)).to_have_value("7")
    assert_accessible(army.page)


def test_an_edit_made_with_no_connection_is_saved_on_retry(open_builder):
    army = open_builder(allow_errors=True)
    army.add("Patrol")
    army.page.route("**/parts/", lambda route: route.abort())
    army.choose("Shock maul")
    expect(army.page.get_by_text("not saved yet")).to_be_visible()
    army.page.unroute("**/parts/")
    army.page.get_by_role("button", name="Retry").click()
    army.expect_points(36 + 5)


def test_a_stale_tab_is_told_and_catches_up(open_builder):
    first, second = open_builder(), open_builder()
    first.add("Patrol")
    second.add("Harbourmaster")
    expect(second.page.get_by_text("changed in another tab").last).to_be_visible()
    second.expect_points(36)


def test_units_are_found_by_weapon_and_reordered_by_dragging(open_builder):
    army = open_builder()
    army.page.get_by_label("Search units").fill("slug")
    expect(army.units.locator(".offer:visible")).to_have_text(["PatrolSlug gun36"])
    army.add("Patrol")
    army.duplicate()
    army.choose("Shock maul")
    rows = army.army.locator(".unit")
    rows.last.drag_to(rows.first, target_position={"x": 200, "y": 4})
    expect(army.army.locator(".unit-points")).to_have_text(["41", "36"])


def test_on_a_phone_back_returns_to_the_pane_before(open_builder):
    army = open_builder(width=360, height=740, has_touch=True)
    army.add("Patrol")
    expect(army.options).to_be_visible()
    army.page.go_back()
    expect(army.units).to_be_visible()
    expect(army.options).to_be_hidden()
    army.page.go_back()
    army.open("Patrol")
    army.press(army.options.get_by_role("button", name="Remove", exact=True))
    expect(army.army).to_contain_text("No units yet")


def test_a_roster_is_renamed_found_deleted_and_brought_back(open_builder):
    page = open_builder().page
    page.get_by_role("link", name="My rosters").click()
    page.get_by_label("More for Harbour").click()
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("Dock watch")
    page.get_by_role("button", name="Save name").click()
    page.get_by_label("More for Dock watch").click()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("link", name="Dock watch")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Search rosters").fill("tyrant")
    expect(page.get_by_text("No roster matches")).to_be_visible()
    page.get_by_role("link", name="New roster").click()
    page.wait_for_url("**/new/")
    assert_accessible(page)
