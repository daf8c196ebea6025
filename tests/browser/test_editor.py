"""A unit and a chart are written in the editor, published, built with and printed."""

import pytest
from playwright.sync_api import expect

from listbuilder.leagues.services import clubs
from listbuilder.rosters.models import Roster
from tests.browser.building import Builder
from tests.browser.checks import assert_accessible, settle
from tests.printing import reading
from tests.printing.conftest import pdf_tools  # noqa: F401


def press(place, name):
    control = place.get_by_role("button", name=name, exact=True)
    control.click()
    settle(control.page)


def fill(place, values):
    for label, value in values.items():
        place.get_by_label(label, exact=True).fill(value)


def add_name(place, label, name):
    box = place.get_by_label(label, exact=True)
    box.fill(name)
    box.press("Enter")
    expect(place.get_by_role("button", name=f"Remove {name}", exact=True)).to_be_visible()
    expect(box).to_have_value("")


def write_chart(page):
    page.get_by_role("link", name="Charts").click()
    page.get_by_role("link", name="New chart").click()
    fill(page, {"Chart name": "Boarding Party"})
    press(page, "Remove slot 1")
    press(page, "Remove slot 1")
    press(page, "Add slot")
    fill(page.get_by_role("group", name="Slot 4"), {"Slot": "Boarders", "At least": "1"})
    assert_accessible(page)
    press(page, "Save chart")
    expect(page.get_by_text("Boarders 1+")).to_be_visible()


def write_unit(page):
    page.get_by_role("link", name="Units").click()
    page.get_by_role("link", name="New unit").click()
    fill(page, {"Unit name": "Hull Breakers"})
    page.get_by_label("Slot", exact=True).select_option("Boarders")
    add_name(page, "Special rules", "Stubborn")
    model = page.get_by_role("group", name="Model 1")
    stats = dict(zip(["WS", "BS", "S", "T", "W", "I", "A", "Ld"], "34331318", strict=True))
    fill(model, {"Model name": "Breaker", "Points each": "11", **stats})
    add_name(model, "Carries", "Rivet gun")
    press(page, "Make “Rivet gun” a new weapon")
    weapon = page.get_by_role("group", name="New weapon 1")
    fill(weapon, {"Range": '24"', "Strength": "5", "AP": "4"})
    add_name(weapon, "Type and rules", "Assault 2")
    press(model, "Add option")
    option = model.get_by_role("group", name="Option 1")
    option.get_by_label("Who takes it").select_option("some")
    fill(option, {"Gear": "Guide lamp", "Points": "7"})
    press(page, "Save unit")
    expect(model.get_by_text("Breaker has no Sv")).to_be_visible()
    expect(model.get_by_label("Sv")).to_be_focused()
    assert_accessible(page)
    page.keyboard.type("4+")
    page.keyboard.press("Tab")
    expect(page.locator("#trial-points")).to_have_text("55 pts")
    press(page.get_by_role("region", name="Try it"), "Breaker with Guide lamp")
    expect(page.locator("#trial-points")).to_have_text("73 pts")
    assert_accessible(page)
    press(page, "Save unit")
    expect(page.get_by_text("Saved Hull Breakers.")).to_be_visible()


@pytest.mark.usefixtures("pdf_tools")
def test_a_new_unit_and_chart_reach_the_builder_the_odds_and_paper(
    live_server, new_page, member, starters
):
    clubs.start(member, "Ada", name="Quay Street")
    page = new_page(user=member)
    page.goto(f"{live_server.url}/data/")
    page.get_by_role("link", name="Write a codex").click()
    fill(page, {"Codex name": "Wreckers"})
    page.get_by_label("Start from").select_option("starter:lamplighter-companies.yaml")
    press(page, "Create codex")
    write_chart(page)
    write_unit(page)
    page.get_by_role("link", name="Publish").click()
    press(page, "Publish version 3 to Quay Street")
    assert_accessible(page)

    page.get_by_role("link", name="Build an army").click()
    page.get_by_label("Kind of force").select_option(label="Boarding Party")
    press(page, "Start building")
    builder = Builder(page)
    builder.add("Hull Breakers")
    builder.expect_points(55)
    builder.expect_legal()
    odds = page.locator("#typical-odds")
    odds.scroll_into_view_if_needed()
    expect(odds.get_by_text("Light infantry")).to_be_visible()

    roster_id = Roster.objects.get().pk
    page.goto(f"{live_server.url}/print/{roster_id}/")
    with page.expect_download(timeout=90_000) as download:
        page.get_by_role("link", name="Download PDF").click()
    printed = reading.text_of(download.value.path().read_bytes())
    assert all(words in printed for words in ("Hull Breakers", "Rivet gun", "Stubborn"))
