"""Making a token, and trying it on the OpenAPI page."""

from listbuilder.rosters import starting
from tests.browser.checks import assert_accessible


def test_a_new_token_works_on_the_reference_page(new_page, live_server, starters, member):
    starting.copy_example(member, starting.examples()["lamplighter-companies-500"])
    page = new_page(width=360, dark=True, user=member)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{live_server.url}/accounts/")
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("Name").fill("Club bot")
    page.get_by_role("button", name="Make token").click()
    secret = page.locator("#secret").inner_text()
    assert_accessible(page)

    page.get_by_role("link", name="API reference").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.get_by_role("textbox").fill(secret)
    page.get_by_role("button", name="Apply credentials").click()
    page.get_by_role("button", name="Close", exact=True).last.click()
    page.get_by_text("List your rosters, newest first").click()
    page.get_by_role("button", name="Execute").click()
    page.get_by_text('"name": "Night Watch"').wait_for()
    assert_accessible(page)
    assert all(url.startswith((live_server.url, "data:")) for url in asked)
