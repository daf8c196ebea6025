"""Works the builder as a player does: by the names on the screen."""

import re

from playwright.sync_api import expect

from tests.browser.checks import settle


class Builder:
    def __init__(self, page):
        self.page = page
        self.is_phone = page.viewport_size["width"] < 896
        self.units = page.get_by_role("region", name="Add units")
        self.army = page.get_by_role("region", name="Your army")
        self.options = page.get_by_role("region", name="Options")
        self.problems = page.get_by_role("region", name="Problems")

    def start(self, url, *, game=None, faction=None, force=None, points=None, name=None):
        page = self.page
        page.goto(f"{url}/rosters/new/")
        if game:
            page.get_by_role("radio", name=game).check()
            settle(page)
        if faction:
            page.get_by_label("Faction").select_option(label=faction)
            settle(page)
        if force:
            page.get_by_label("Kind of force").select_option(label=force)
        if points:
            page.get_by_label("Points limit").fill(str(points))
        if name:
            page.get_by_label("Name").fill(name)
        page.get_by_role("button", name="Start building").click()
        page.wait_for_url(re.compile(r"pane="))
        return self

    def press(self, control):
        control.click()
        settle(self.page)

    def tab(self, name):
        if self.is_phone:
            self.press(self.page.get_by_role("navigation", name="Panes").get_by_text(name))

    def add(self, name):
        """Add a unit, and open its options."""
        self.tab("Add units")
        self.press(self.units.get_by_role("button", name=f"Add {name}", exact=True))
        if self.is_phone:
            self.press(self.page.get_by_role("button", name="Options", exact=True))

    def open(self, name, place=0):
        self.tab("Army")
        self.press(self.army.get_by_role("link", name=name, exact=True).nth(place))

    def within(self, *groups):
        place = self.options
        for name in groups:
            place = place.get_by_role("group", name=name, exact=True).first
        return place

    def choose(self, name, *groups):
        """Tick an option, or pick it from a choice of one."""
        ticks = self.within(*groups).locator("label").get_by_label(name, exact=True)
        self.press(ticks.first)

    def more(self, name, *groups, times=1):
        button = self.within(*groups).get_by_role("button", name=f"More {name}", exact=True).first
        for _ in range(times):
            button.click()
        settle(self.page)

    def unfold(self, name, *groups):
        self.press(
            self.within(*groups).get_by_role("button", name=f"Options of {name}", exact=True)
        )

    def duplicate(self):
        self.press(self.options.get_by_role("button", name="Duplicate", exact=True))

    def follow(self, problem):
        """Click the problem whose words include these."""
        if self.is_phone:
            self.problems.get_by_role("button", name="Show all problems").click()
        self.press(self.problems.get_by_role("link", name=problem).first)

    def expect_points(self, points):
        expect(self.page.locator("#total strong")).to_have_text(f"{points:,}")

    def expect_legal(self):
        expect(self.problems).to_contain_text("Legal")
