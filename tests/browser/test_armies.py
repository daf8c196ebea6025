"""Whole armies, built by clicking. Expected prices are read from the data files, not the engine."""

import math
import re
import zipfile

import pytest
import yaml
from lxml import etree
from playwright.sync_api import expect

from listbuilder.codices.files import starter_files
from tests.browser.building import Builder
from tests.browser.checks import assert_accessible, become_administrator
from tests.printing.reading import text_of

BANDS = (40, 50, 70)


def kill_points(points):
    return [max(1, math.ceil(points / band)) for band in BANDS]


def assert_printed(page, units):
    """The PDF gives each unit's price and kill points, and the army's totals."""
    if not page.get_by_role("link", name="Print").is_visible():
        page.get_by_label("More for this roster").click()
    page.get_by_role("link", name="Print").click()
    with page.expect_download() as download:
        page.get_by_text("Download PDF").click()
    text = text_of(download.value.path().read_bytes()).replace(",", "")
    for name, points in units:
        figures = " ".join(map(str, [points, *kill_points(points)]))
        rows = re.findall(rf"{name}(?: \(?\d+\)?)?(?: Yes)? {figures}\b", text)
        assert len(rows) == units.count((name, points)), f"{name} {figures} in {text[:4000]}"
    totals = [sum(band) for band in zip(*(kill_points(p) for _, p in units), strict=True)]
    assert " ".join(map(str, [sum(points for _, points in units), *totals])) in text


def listed_prices(path, catalogue):
    """The first price that the catalogue's XML gives for each name."""
    with zipfile.ZipFile(path) as archive:
        root = etree.fromstring(archive.read(next(n for n in archive.namelist() if catalogue in n)))
    prices = {}
    for entry in root.iter("{*}selectionEntry"):
        cost = entry.find("{*}costs/{*}cost")
        if cost is not None and float(cost.get("value")):
            prices.setdefault(entry.get("name"), int(float(cost.get("value"))))
    return prices


def import_through_the_page(page, server, path):
    become_administrator(page, server)
    page.goto(f"{server.url}/data/import/")
    page.get_by_label("Game data files").set_input_files(path)
    page.get_by_role("button", name="Import files").click()
    page.get_by_text("Imported ").first.wait_for(timeout=60_000)


def test_an_imperial_guard_army_from_an_empty_data_folder_to_paper(page, server, shared):
    path = shared / "data" / "systems" / "wh40k-5e.zip"
    import_through_the_page(page, server, path)
    army = Builder(page).start(server.url, game="5th", faction="Imperial Guard", points=1500)
    army.follow("HQ: 0 of at least 1")
    expect(army.units.get_by_role("link", name="Infantry Platoon")).to_be_hidden()
    army.add("Company Command Squad")
    army.add("Lord Commissar")
    army.press(army.units.get_by_role("button", name="Only HQ"))
    army.add("Infantry Platoon")
    army.choose("Conscripts")
    army.unfold("Infantry Squad 1")
    army.choose("Chimera", "Infantry Squad 1")
    assert_accessible(page)
    army.duplicate()
    army.duplicate()
    army.unfold("Infantry Squad 2")
    army.choose("Commissar", "Infantry Squad 2")
    army.add("Veteran Squad")
    for _ in range(4):
        army.add("Manticore Rocket Launcher")
    army.follow("Heavy Support: 4 of at most 3")
    army.press(army.army.locator(".is-target").get_by_label("Remove Manticore").last)
    army.expect_legal()
    army.expect_points(1500)

    price = listed_prices(path, "Imperial Guard")
    squads = ["Platoon Command Squad", "Infantry Squad", "Chimera", "Manticore Rocket Launcher"]
    names = ["Company Command Squad", "Lord Commissar", "Veteran Squad", *squads * 3]
    units = [(name, price[name]) for name in [*names, *["Infantry Squad"] * 2]]
    units += [("Infantry Squad", price["Infantry Squad"] + price["Commissar"])]
    units += [("Conscripts", 20 * price["Conscripts"])] * 3
    assert_printed(page, units)


def test_a_starter_army_on_a_phone_from_an_empty_data_folder_to_paper(phone, server):
    army = Builder(phone).start(server.url, faction="Lamplighter Companies", points=1500)
    assert_accessible(phone)
    army.add("Beacon Captain")
    army.choose("Halo projector")
    army.add("Watch Section")
    army.more("Watchman", times=5)
    army.choose("Tender")
    assert_accessible(phone)
    army.follow("Troops: 1 of at least 2")
    assert_accessible(phone)
    army.open("Watch Section")
    for _ in range(6):
        army.duplicate()
    army.follow("Troops: 7 of at most 6")
    army.press(army.army.get_by_label("Remove Watch Section").last)
    army.add("Old Keepers")
    army.duplicate()
    army.add("Glazier")
    army.add("Wickseer")
    army.expect_legal()

    source = dict(starter_files())["lamplighter-companies.yaml"]
    codex = yaml.safe_load(source.partition(b"\nunits:")[2])
    points = {name: unit.get("points") for name, unit in codex.items()}
    points |= {n: m["points"] for unit in codex.values() for n, m in unit.get("models", {}).items()}
    units = [
        ("Beacon Captain", points["Beacon Captain"] + 20),
        ("Wickseer", points["Wickseer"] + 15),
        ("Glazier", points["Glazier"]),
        *[("Watch Section", points["Watch Sergeant"] + 9 * points["Watchman"])] * 6,
        *[("Tender", points["Tender"])] * 6,
        *[("Old Keepers", points["Principal Keeper"] + 4 * points["Keeper"])] * 2,
    ]
    army.expect_points(sum(price for _, price in units))
    assert_printed(phone, units)


@pytest.fixture
def begin(page, live_server, import_system):
    def start(system, **choices):
        import_system(system)
        return Builder(page).start(live_server.url, **choices)

    return start


def test_a_legal_ninth_edition_army(begin):
    army = begin("wh40k-9e", faction="Necrons", force="Patrol Detachment -2CP", points=500)
    army.choose("Dynasty: Sautekh")
    army.add("Necron Warriors")
    army.add("Overlord")
    army.follow("no Warlord")
    army.press(army.options.locator(".is-target").get_by_label("Warlord"))
    army.expect_legal()
    expect(army.page.locator("#strip")).to_contain_text("Command points")
    assert_accessible(army.page)


def test_a_legal_eleventh_edition_army_with_an_attached_leader(begin):
    army = begin("wh40k-11e", faction="Xenos - Necrons", points=1000)
    army.choose("Awakened Dynasty")
    army.choose("Take and Hold")
    army.add("Necron Warriors")
    army.add("Overlord")
    army.choose("Warlord")
    army.choose("Necron Warriors", "Leads")
    army.expect_legal()
    expect(army.page.locator("#strip")).to_contain_text("Leaders attached 1 of 1")
    assert_accessible(army.page)


def test_a_legal_heresy_army_with_an_unlocked_detachment(begin):
    army = begin("heresy-3e", faction="Solar Auxilia", points=1000)
    army.choose("Loyalist")
    army.press(army.army.get_by_role("link", name="Add a detachment"))
    army.press(army.options.get_by_label("Add Auxiliary - Armoured Support"))
    army.add("Leman Russ Strike Tank")
    expect(army.problems).to_contain_text("1 taken, 0 unlocked")
    army.press(army.army.get_by_role("link", name="Add to Command"))
    army.add("Line Command Section")
    army.expect_legal()
    assert_accessible(army.page)
