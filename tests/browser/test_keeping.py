"""Sharing, history, the collection, and reading with no signal."""

import re
import time

from playwright.sync_api import expect

from tests.browser.building import Builder
from tests.browser.checks import assert_accessible, become_administrator, settle
from tests.rosters.driving import Tab, start_roster, store_codex

CACHED = """async () => {
  const pages = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) {
      if (!key.url.includes("/static/")) pages[key.url] = await (await cache.match(key))?.text();
    }
  }
  return JSON.stringify(pages);
}"""


def small_army(client, member):
    """112 points by examples/codex.yaml: a Harbourmaster at 40, and two Patrols at 36."""
    record = start_roster(member, store_codex())
    client.force_login(member)
    Tab(client, record).add("Harbourmaster").add("Patrol").add("Patrol")
    return record


def from_the_menu(page, name):
    page.get_by_label("More for this roster").click()
    page.get_by_role("link", name=name).click()


def wait_until_cached(page, text, present=True):
    deadline = time.monotonic() + 40
    while (text in page.evaluate(CACHED)) != present:
        assert time.monotonic() < deadline, f"{text!r} in the caches is not {present}"
        page.wait_for_timeout(100)


def test_a_link_is_made_read_on_a_phone_copied_and_revoked(live_server, new_page, client, member):
    owner, reader = new_page(user=member), new_page(width=360, dark=True)
    owner.goto(live_server.url + small_army(client, member).get_absolute_url())
    owner.get_by_role("link", name="Share").click()
    owner.get_by_role("button", name="Make a link").click()
    address = owner.get_by_role("textbox", name="Link").input_value()
    assert_accessible(owner)

    reader.goto(address)
    reader.get_by_role("button", name="Show all cards").click()
    expect(reader.get_by_role("rowheader", name="Rifle").first).to_be_visible()
    assert_accessible(reader)
    reader.get_by_role("button", name="Copy to my rosters").click()
    expect(reader.locator("#total")).to_contain_text("112")

    owner.on("dialog", lambda question: question.accept())
    owner.get_by_role("button", name="Revoke the link").click()
    expect(owner.get_by_text("This roster has no link")).to_be_visible()
    reader.goto(address)
    expect(reader.get_by_role("heading", name="This link does not work")).to_be_visible()


def test_models_are_counted_and_a_version_is_restored(live_server, new_page, client, member):
    page, record = new_page(width=360, user=member), small_army(client, member)
    page.goto(live_server.url + record.get_absolute_url())
    from_the_menu(page, "Collection")
    for name in ("Constable", "Constable", "Sergeant", "Harbourmaster"):
        page.get_by_role("button", name=f"One more painted: {name}").click()
    expect(page.locator("#totals")).to_contain_text("7 missing 0 unpainted 4 of 11 ready")
    settle(page)
    assert_accessible(page)
    page.get_by_role("button", name="I own everything in this roster").click()
    expect(page.locator("#totals")).to_contain_text("0 missing 7 unpainted")
    page.get_by_role("link", name="My collection").click()
    page.get_by_role("button", name="List its models").click()
    page.get_by_label("Find a model or unit").fill("const")
    expect(page.get_by_role("spinbutton", name="Owned")).to_have_value("8")

    page.goto(f"{live_server.url}{record.get_absolute_url()}history/")
    page.get_by_label("Name the roster as it is now").fill("Club night")
    page.get_by_role("button", name="Keep this version").click()
    expect(page.get_by_role("link", name="Compare Club night")).to_be_visible()
    assert_accessible(page)
    Tab(client, record).add("Patrol")
    page.get_by_role("link", name="Compare Club night").click()
    expect(page.get_by_role("listitem").filter(has_text="Added")).to_contain_text("+36")
    assert_accessible(page)
    page.get_by_role("button", name="Restore").click()
    expect(page.locator("#total")).to_contain_text("112")


def test_an_opened_roster_is_read_offline_as_last_edited_until_logging_out(server, new_page):
    page = new_page(width=360, service_workers="allow", allow_errors=True)
    answered = set()
    page.on("response", lambda seen: seen.from_service_worker and answered.add(seen.url))
    become_administrator(page, server)
    builder = Builder(page).start(server.url, faction="Lamplighter Companies", name="Lantern")
    wait_until_cached(page, "Lantern")
    builder.add("Watch Section")
    wait_until_cached(page, "Watch Sergeant")
    devtools = page.context.new_cdp_session(page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

    page.context.set_offline(True)
    page.get_by_role("button", name="Read the saved copy").click()
    expect(page.get_by_text("You can read it, but not edit it.")).to_be_visible()
    page.get_by_role("button", name="Show all cards").click()
    expect(page.get_by_role("rowheader", name="Watch Sergeant")).to_be_visible()
    expect(page.locator(".site-header")).to_have_css("display", "flex")
    assert_accessible(page)
    page.goto(f"{server.url}/rosters/")
    expect(page.get_by_role("link", name="Lantern")).to_be_visible()
    assert_accessible(page)

    page.context.set_offline(False)
    page.goto(f"{server.url}/accounts/")
    page.get_by_text("Menu").click()
    page.get_by_role("button", name="Log out").first.click()
    page.wait_for_url(f"{server.url}/")
    wait_until_cached(page, "Lantern", present=False)
    paths = {seen.removeprefix(server.url) for seen in answered}
    assert not {path for path in paths if re.match(r"/static/|/accounts/|.*/parts/", path)}
    page.context.set_offline(True)
    page.goto(f"{server.url}/rosters/")
    expect(page.get_by_text("Nothing is saved yet")).to_be_visible()
