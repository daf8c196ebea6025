"""Importing a pasted list, exporting it, and moving a roster to newer data."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, settle
from tests.exchange import militia


def test_a_visitor_imports_a_pasted_list_and_copies_it_out(live_server, new_page):
    militia.store()
    page = new_page(width=360, permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{live_server.url}/rosters/import/")
    assert_accessible(page)
    page.get_by_label("Paste a list").fill(militia.LIST.replace("Slug gun", "Big slug thrower"))
    page.get_by_role("button", name="Read the list").click()
    expect(page.get_by_text("stated 81")).to_be_visible()
    assert_accessible(page)

    choice = page.get_by_label("Big slug thrower")
    choice.focus()
    choice.select_option("Slug gun")
    expect(page.get_by_text("stated 81")).to_be_hidden()
    expect(choice).to_be_focused()
    page.get_by_role("button", name="Save to my rosters").click()
    page.get_by_text("Imported Night Shift.").wait_for()

    page.goto(urljoin(page.url, "export/"))  # the builder adds a query to its address
    page.get_by_role("link", name="Tournament text").click()
    expect(page.get_by_role("heading", name="Tournament text")).to_be_visible()
    settle(page)
    assert_accessible(page)
    page.get_by_role("button", name="Copy").click()
    assert "+ TOTAL ARMY POINTS: 199pts" in page.evaluate("navigator.clipboard.readText()")


def test_a_dropped_file_is_read_at_once(live_server, page):
    militia.store()
    page.goto(f"{live_server.url}/rosters/import/")
    dropped = page.evaluate_handle(
        "t => { const d = new DataTransfer(); d.items.add(new File([t], 'a.txt')); return d }",
        militia.LIST,
    )
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(page.get_by_label("Name")).to_have_value("Night Shift")


def test_a_roster_moves_to_newer_data_after_showing_what_changes(live_server, new_page, member):
    record = militia.saved(member)
    militia.store(militia.NEWER)
    page = new_page(user=member, dark=True)
    page.goto(live_server.url + record.get_absolute_url())
    page.get_by_role("link", name="See what would change").click()
    expect(page.get_by_text("Watcher's lamp is no longer an option")).to_be_visible()
    expect(page.get_by_text("Not in the newer data")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Move to the newer data").click()
    page.get_by_text("now uses the newer data").wait_for()
    expect(page.locator("#army-pane").get_by_text("Lookout").first).to_be_visible()
    record.refresh_from_db()
    assert record.points == 177
