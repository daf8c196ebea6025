"""The print view in a browser."""

import pytest
from playwright.sync_api import expect

from listbuilder.printing.options import LAYOUTS
from listbuilder.rosters import services
from tests.browser.checks import assert_accessible
from tests.printing import reading
from tests.printing.conftest import pdf_tools  # noqa: F401


@pytest.fixture
def address(live_server, member, starters):
    record = services.create(member, reading.starter_report(reading.SMALL_ARMY).roster, starters)
    return f"{live_server.url}/print/{record.pk}/"


def test_the_print_view_fits_a_phone_in_the_dark(address, new_page, member):
    page = new_page(width=360, dark=True, user=member)
    page.goto(address)
    assert_accessible(page)
    cells = page.locator(".models tbody tr").first.locator("td:not(:empty)").all()
    assert min(cell.bounding_box()["width"] for cell in cells) > 20


@pytest.mark.usefixtures("pdf_tools")
def test_the_browser_prints_what_the_download_holds(address, new_page, member):
    page = new_page(user=member)
    page.goto(address)
    page.get_by_role("link", name="Letter").click()
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download PDF").click()
    report = reading.starter_report(reading.SMALL_ARMY)
    for pdf in (download.value.path().read_bytes(), page.pdf(prefer_css_page_size=True)):
        assert reading.sizes_of(pdf) == {(612, 792)}
        assert reading.missing(report, pdf) == []
        assert "Download PDF" not in reading.text_of(pdf)


def test_every_layout_fits_a_phone_and_keeps_the_options(address, new_page, member):
    page = new_page(width=360, user=member)
    page.goto(address)
    page.get_by_label("Ink saver").check()
    expect(page.locator(".paper.ink")).to_be_visible()
    expect(page.get_by_label("Ink saver")).to_be_focused()
    for layout in list(LAYOUTS.values())[1:]:
        layouts = page.get_by_role("group", name="Layout")
        layouts.get_by_role("link", name=layout.name, exact=True).click()
        expect(page.locator(f".layout-{layout.key}.ink")).to_be_visible()
        assert_accessible(page)


def test_a_qr_code_is_added_once_the_owner_agrees_to_share(address, new_page, member):
    page = new_page(user=member)
    page.goto(f"{address}?layout=compact")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Add a QR code").click()
    expect(page.locator(".layout-compact .qr svg")).to_be_visible()
    page.get_by_label("QR code").uncheck()
    expect(page.locator(".qr")).to_have_count(0)
