from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.rosters.units.platoons import saved_platoon


def test_a_player_corrects_a_squad_on_a_phone(live_server, new_page, member, import_system):
    platoon = saved_platoon(member, import_system("wh40k-5e"))
    page = new_page(width=360, height=740, user=member)
    page.goto(live_server.url + platoon.url)
    squad = page.locator("section", has_text="Save Infantry Squad").first
    expect(squad).to_contain_text("Guessed")

    squad.get_by_role("button", name="More: Guardsmen").click()
    squad.locator("form summary", has_text="Flamer").click()
    flamer = squad.get_by_role("group", name="Flamer", exact=True)
    flamer.get_by_role("button", name="Fewer: Guardsmen").click()
    flamer.get_by_role("button", name="More: Sergeant").click()
    assert_accessible(page)
    squad.get_by_role("button", name="Save Infantry Squad").click()

    expect(squad).to_contain_text("10 models")
    expect(squad.get_by_role("listitem").filter(has_text="1× Sergeant")).to_contain_text("Flamer")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset corrections").click()
    expect(squad).to_contain_text("9 models")
