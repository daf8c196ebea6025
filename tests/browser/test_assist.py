"""Generating an army from New roster, and repairing and filling it in the builder."""

import pytest
from playwright.sync_api import expect

from tests.browser.building import Builder
from tests.browser.checks import assert_accessible, settle


@pytest.mark.parametrize(("width", "dark"), [(360, True)])
def test_a_visitor_generates_an_army_breaks_it_and_has_it_mended(
    live_server, starters, new_page, width, dark
):
    page = new_page(width=width, dark=dark)
    page.goto(f"{live_server.url}/rosters/new/")
    page.get_by_label("Points limit").fill("750")
    page.get_by_role("button", name="Generate an army").click()
    expect(page.get_by_role("heading", name="of 750 points")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Use this army").click()
    page.get_by_text("The army is yours to change.").wait_for()

    builder, dialog = Builder(page), page.get_by_role("dialog")
    builder.expect_legal()
    builder.press(builder.army.locator(".unit-name").first)
    builder.duplicate()
    builder.duplicate()
    expect(builder.problems).to_contain_text("over the limit")
    builder.press(builder.options.get_by_role("button", name="Lock"))
    if builder.is_phone:
        builder.problems.get_by_role("button", name="Show all problems").click()
    assert_accessible(page)
    page.get_by_role("button", name="Make it legal").click()
    dialog.get_by_text("Preview").first.click()
    expect(dialog.get_by_text("Mends:").first).to_be_visible()
    assert_accessible(page)
    builder.press(dialog.get_by_role("button", name="Apply").first)
    builder.expect_legal()
    builder.press(page.get_by_role("button", name="Undo"))
    expect(builder.problems).to_contain_text("over the limit")

    page.goto(f"{page.url.partition('?')[0]}generate/")
    locks = page.get_by_role("group", name="Lock units to build around").get_by_role("checkbox")
    locks.last.check()
    settle(page)
    page.get_by_label("Goal").select_option("tanks")
    page.get_by_role("button", name="Generate", exact=True).click()
    expect(page.get_by_text("You locked it.")).to_have_count(2)
