"""Remakes the manual's pictures in docs/images, from a new server with the starter armies.

python -m scripts.screenshots [NAME...]

It needs Chromium and poppler's pdftoppm. To add a picture, write a function with `@picture`.
"""

import argparse
import io
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.building import Builder
from tests.browser.checks import settle
from tests.browser.conftest import QUIET, find_chromium
from tests.serving import serving

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
ARMY = "Farthing Light Garrison"
PHONE = {"width": 360, "height": 740}
GAP = 24
MOST_TAPS = 60
PICTURES: dict[str, Callable[["Studio"], Image.Image]] = {}


@dataclass
class Studio:
    browser: Browser
    url: str

    def visit(self, path: str, width: int = 1280, height: int = 800, dark: bool = False) -> Page:
        """As a new visitor."""
        page = self.browser.new_page(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
            service_workers="block",
        )
        page.set_default_timeout(90_000)
        page.goto(path if path.startswith("http") else self.url + path)
        return page

    def example(self, height: int = 800) -> Page:
        """An example army in the builder."""
        page = self.visit("/rosters/", height=height)
        press(page, ARMY)
        page.get_by_role("button", name="Add Watch Section").wait_for()
        return page


def picture(take: Callable[[Studio], Image.Image]) -> Callable[[Studio], Image.Image]:
    PICTURES[take.__name__.replace("_", "-")] = take
    return take


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()
    page.wait_for_load_state()
    settle(page)


def shot(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.evaluate("document.fonts.ready")
    return Image.open(io.BytesIO(page.screenshot(style="#toasts { display: none }")))


def side_by_side(*images: Image.Image) -> Image.Image:
    width = sum(image.width + GAP for image in images) + GAP
    sheet = Image.new("RGB", (width, max(image.height for image in images) + 2 * GAP), "#8a9399")
    left = GAP
    for image in images:
        sheet.paste(image, (left, GAP))
        left += image.width + GAP
    return sheet


@picture
def builder(studio: Studio) -> Image.Image:
    page = studio.example()
    Builder(page).open("Watch Section")
    return shot(page)


@picture
def printed(studio: Studio) -> Image.Image:
    page = studio.example()
    page.get_by_role("link", name="Print", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download PDF").click()
    pages = []
    for number in ("1", "2"):
        command = ["pdftoppm", "-r", "80", "-f", number, "-l", number, str(download.value.path())]
        drawn = subprocess.run(command, capture_output=True, check=True).stdout
        pages.append(Image.open(io.BytesIO(drawn)))
    return side_by_side(*pages)


@picture
def odds(studio: Studio) -> Image.Image:
    return shot(studio.visit("/odds/"))


@picture
def matchup(studio: Studio) -> Image.Image:
    page = studio.example(height=1000)
    page.get_by_role("navigation", name="This roster").get_by_text("Odds").click()
    page.locator(".heat-table").first.wait_for()
    return shot(page)


@picture
def battle(studio: Studio) -> Image.Image:
    """One shot: the choice of a target, the question with its odds, and the dice."""
    page = studio.visit("/battles/new/", **PHONE)
    page.get_by_label("Your army").select_option("lamplighter-companies-1000")
    settle(page)
    page.get_by_label("Their army").select_option("drowned-court-1000")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Their name").fill("Bo")
    page.get_by_label("This device").check()
    press(page, "Start the battle")
    shooters = page.locator(".units:not(.is-spent) > .order").filter(
        has=page.locator(".unit-hint", has_text="Shoot")
    )
    carry_on(page, until=lambda: shooters.count() > 0)
    squad = shooters.filter(has_text="models").first
    squad.locator("summary").click()
    squad.evaluate("row => row.scrollIntoView()")
    choosing = shot(page)
    squad.get_by_role("group", name="Shoot", exact=True).get_by_role("button").nth(2).click()
    page.locator(".odds-figures").wait_for()
    asking = shot(page)
    carry_on(page, until=lambda: not page.locator("#answer").count())
    return side_by_side(choosing, asking, shot(page))


@picture
def on_screen(studio: Studio) -> Image.Image:
    """The guided game, as the player's first Shooting phase begins."""
    page = studio.visit("/")
    press(page, "Play a first game")
    carry_on(page, until=lambda: page.get_by_role("button", name="End Shooting").count() > 0)
    page.wait_for_load_state("networkidle")
    return shot(page)


def carry_on(page: Page, until: Callable[[], bool]) -> None:
    """Accepts every likely answer, and ends every phase."""
    onward = page.locator("#answer, #dock [name=call]").first
    for _ in range(MOST_TAPS):
        onward.wait_for()
        if until():
            return
        onward.click()
        settle(page)
    raise SystemExit("The game did not get there.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(PICTURES))
    names = parser.parse_args().names or list(PICTURES)
    if unknown := set(names) - set(PICTURES):
        parser.error(f"there is no picture called {', '.join(sorted(unknown))}")
    if not (chromium := find_chromium()):
        parser.error("it needs Chromium on PATH, or its path in CHROMIUM")
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder) / "home", ROLLCALL_TIME_FACTOR="4") as server,
        sync_playwright() as playwright,
    ):
        studio = Studio(
            playwright.chromium.launch(executable_path=chromium, args=QUIET), server.url
        )
        for name in names:
            file = IMAGES / f"{name}.png"
            image = PICTURES[name](studio).convert("RGB")
            image.quantize(method=Image.Quantize.MAXCOVERAGE).save(file, optimize=True)
            print(f"{file.name}: {file.stat().st_size // 1000} KB", flush=True)
            for context in studio.browser.contexts:
                context.close()


if __name__ == "__main__":
    main()
