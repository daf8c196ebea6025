"""What every page must satisfy, and steps that many browser tests share."""

from axe_playwright_python.sync_playwright import Axe

from tests.conftest import PASSWORD


def assert_accessible(page):
    """The page passes axe, and does not scroll sideways."""
    # Preloading copies the styles of a shadow root inline, which the security policy refuses.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    assert_no_overflow(page)


def assert_no_overflow(page):
    excess = page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )
    assert excess <= 0, f"{page.url} is {excess} px wider than the screen"


def settle(page):
    """Wait until no htmx request is under way."""
    page.locator("html[data-busy], .htmx-settling").first.wait_for(state="detached")


def become_administrator(page, server):
    page.goto(server.admin_link)
    page.get_by_label("Username").fill("root")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create administrator").click()
    page.get_by_text("You are this server's administrator.").wait_for()
