import re

import pytest
from playwright.sync_api import expect

from tests.browser.building import Builder
from tests.browser.checks import assert_accessible
from tests.odds.armies import saved_example

pytestmark = pytest.mark.usefixtures("transactional_db", "starters")


def redrawn(page, action, *arguments, **options):
    page.evaluate(
        "addEventListener('htmx:afterSettle', () => { window.drawn = true; }); drawn = false"
    )
    action(*arguments, **options)
    page.wait_for_function("() => window.drawn")


@pytest.mark.parametrize(
    ("ruleset", "width", "dark"),
    [
        ("playtest6", 1280, False),
        ("ninth", 360, True),
        ("eleventh", 360, False),
        ("heresy3", 1280, True),
    ],
)
def test_from_two_rosters_to_the_chart_and_a_roll(
    live_server, new_page, member, ruleset, width, dark
):
    saved_example(member, ruleset, "Ours")
    saved_example(member, ruleset, "Theirs", -1)
    page = new_page(width=width, dark=dark, user=member)
    page.goto(f"{live_server.url}/odds/")
    for region, roster in (("Attacker", "Ours"), ("Target", "Theirs")):
        source = page.get_by_role("region", name=region, exact=True).get_by_label("From")
        redrawn(page, source.select_option, label=roster)
    expect(page.get_by_role("img", name="Chart of")).to_be_visible()
    page.get_by_role("button", name="Roll it").click()
    expect(page.get_by_role("region", name="The dice").locator(".die").first).to_be_visible()
    expect(page.get_by_role("img", name="with this roll at")).to_be_visible()
    expect(page.get_by_role("button", name="Roll again")).to_be_focused()
    assert_accessible(page)

    stranger = new_page()
    stranger.goto(page.url)
    expect(stranger.locator(".headline")).to_have_text(page.locator(".headline").text_content())


def test_typing_keeps_focus_and_updates_a_comparison(live_server, phone):
    phone.goto(f"{live_server.url}/odds/")
    phone.get_by_role("button", name="Compare").click()
    rival = phone.get_by_role("region", name="Loadout B")
    rival.get_by_role("button", name="Edit a copy").click()
    expect(rival.get_by_label("Unit name")).to_be_focused()
    models = rival.get_by_label("Models", exact=True).first
    redrawn(phone, models.fill, "6")
    redrawn(phone, phone.keyboard.type, "0")
    expect(models).to_have_value("60")
    slain = phone.locator("#comparison").get_by_role("row", name="Models slain").get_by_role("cell")
    first, second = map(float, slain.all_inner_texts())
    assert second > first
    phone.get_by_role("button", name="Add an effect").last.click()
    expect(phone.get_by_label("Effect", exact=True).last).to_be_focused()
    assert_accessible(phone)


def test_from_the_builder_to_typical_targets_and_the_heat_map(live_server, new_page):
    page = new_page(width=360, dark=True)
    builder = Builder(page).start(live_server.url, game="Playtest", faction="Lamplighter Companies")
    builder.add("Watch Section")
    cell = page.locator("typical-odds").get_by_role("link").first
    expect(cell).to_contain_text("slain")
    before = cell.inner_text()
    builder.press(builder.options.get_by_role("button", name=re.compile("^More ")).first)
    expect(cell).not_to_have_text(before)

    page.locator("summary[aria-label='More for this roster']").click()
    page.locator("#builder").get_by_role("link", name="Odds", exact=True).click()
    expect(page.get_by_role("table")).to_have_count(2)
    expect(page.get_by_text("Cannot hurt").first).to_be_visible()
    page.get_by_role("radio", name="Close combat").check()
    assert_accessible(page)
    page.get_by_role("table").first.get_by_role("link").first.click()
    expect(page.get_by_role("heading", name="Watch Section against")).to_be_visible()
    expect(page.get_by_role("radio", name="Close combat")).to_be_checked()
