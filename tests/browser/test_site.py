"""The frame around every feature: first start, accounts, game data pages and failed requests."""

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, become_administrator
from tests.codices.data import game, zipped
from tests.conftest import PASSWORD


def test_a_new_server_gets_its_administrator_and_imports_in_the_background(server, page):
    become_administrator(page, server)
    assert_accessible(page)
    page.get_by_role("link", name="Add the community’s factions").click()
    assert_accessible(page)

    upload = {"name": "data.zip", "mimeType": "application/zip", "buffer": zipped(game())}
    page.get_by_label("Game data files").set_input_files(upload)
    page.get_by_role("button", name="Import files").click()
    expect(page.get_by_text("Imported Skirmish 2nd Edition")).to_be_visible()
    page.get_by_role("link", name="Wardens").click()
    expect(page.get_by_text("35 pts")).to_be_visible()


def test_a_visitor_on_a_dark_phone_builds_at_once_and_signs_up(live_server, starters, new_page):
    phone = new_page(width=360, dark=True)
    phone.goto(live_server.url)
    assert_accessible(phone)
    phone.get_by_role("button", name=starters.factions.first().name).click()
    phone.wait_for_url("**/rosters/*/**")
    roster = phone.url

    phone.goto(f"{live_server.url}/data/")
    phone.get_by_role("link", name=starters.factions.first().name).click()
    phone.locator(".entries a").first.click()
    assert_accessible(phone)

    phone.get_by_text("Menu", exact=True).click()
    phone.get_by_role("link", name="Sign up to keep your work").click()
    phone.get_by_label("Username").fill("bea")
    phone.get_by_label("Password").fill("password")
    phone.get_by_role("button", name="Create account").click()
    expect(phone.get_by_text("too common")).to_be_visible()
    assert_accessible(phone)
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Create account").click()
    expect(phone.get_by_text("Welcome, bea.")).to_be_visible()
    assert phone.goto(roster).ok


def test_a_failed_request_says_so_and_can_be_retried(live_server, starters, new_page):
    page = new_page(allow_errors=True)
    page.goto(f"{live_server.url}/data/")
    page.context.set_offline(True)
    page.get_by_role("searchbox").fill("no such unit")
    expect(page.get_by_text("Rollcall cannot be reached")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    expect(page.get_by_text("Rollcall cannot be reached")).to_be_hidden()


def test_the_chosen_theme_outlasts_a_reload(live_server, page):
    page.goto(live_server.url)
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_button_pressed_before_the_scripts_arrive_works_once_they_do(live_server, db, page):
    late = []
    page.route("**/base/widgets*.js", lambda route: late.append(route))
    page.goto(live_server.url, wait_until="commit")
    page.locator("[data-theme-toggle]:visible").click()
    expect(page.locator("html")).not_to_have_attribute("data-theme", "dark")
    late[0].continue_()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
