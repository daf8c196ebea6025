"""The print view and the download."""

from dataclasses import replace

import pytest
from django.urls import reverse

from listbuilder.printing import pdf, renderer
from listbuilder.rosters import services
from listbuilder.rosters.sharing import links
from tests.printing import reading


@pytest.fixture
def record(client, member, starters):
    roster = reading.starter_report(reading.SMALL_ARMY).roster
    client.force_login(member)
    return services.create(member, replace(roster, name='Ночь "<i>"\r\n1'), starters)


def address(route, record):
    return reverse(f"printing:{route}", args=[record.pk])


@pytest.mark.parametrize("route", ["preview", "pdf"])
def test_nobody_but_the_owner_can_print_a_roster(client, record, administrator, route):
    client.logout()
    assert client.get(address(route, record)).status_code == 404
    client.force_login(administrator)
    assert client.get(address(route, record)).status_code == 404


def test_the_print_view_shows_every_unit_and_keeps_a_name_as_text(client, record):
    page = client.get(address("preview", record)).text
    units = services.report_for(record).units
    assert page.count('class="unit"') == len(units) > 0
    assert "Ночь &quot;&lt;i&gt;" in page
    assert "<i>" not in page


def test_the_download_is_private_safely_named_and_on_the_paper_last_chosen(
    client, record, pdf_tools
):
    client.get(address("preview", record), {"paper": "letter"})
    response = client.get(address("pdf", record))
    assert response["Content-Type"] == "application/pdf"
    assert response["Content-Disposition"] == (
        "attachment; filename*=utf-8''%D0%9D%D0%BE%D1%87%D1%8C-i-1.pdf"
    )
    assert "private" in response["Cache-Control"]
    assert reading.sizes_of(response.content) == {(612, 792)}


@pytest.mark.parametrize("query", [{"paper": "a3"}, {"layout": "poster"}])
def test_an_unknown_paper_or_layout_is_not_found(client, record, query):
    assert client.get(address("pdf", record), query).status_code == 404


def test_without_pango_the_page_still_prints_and_says_what_to_install(client, record, monkeypatch):
    monkeypatch.setattr(renderer, "_weasyprint", lambda: None)
    pdf.forget()
    for route, status in (("preview", 200), ("pdf", 503)):
        response = client.get(address(route, record))
        assert response.status_code == status
        assert "apt-get install libpango" in response.text
        assert "data-print" in response.text
        assert "Download PDF" not in response.text


def test_asking_for_a_qr_code_never_shares_a_roster(client, record):
    page = client.get(address("preview", record), {"qr": "1", "link": "https://other.example/"})
    assert 'class="qr"' not in page.text
    assert links.link_of(record) is None


def test_a_qr_code_is_of_the_share_link_until_that_is_revoked(client, record):
    url = f"http://testserver{links.share(record).get_absolute_url()}"
    assert 'class="qr"' not in client.get(address("preview", record)).text
    assert f'class="qr" href="{url}"' in client.get(address("preview", record), {"qr": "1"}).text
    links.revoke(record)
    assert url not in client.get(address("preview", record), {"qr": "1"}).text


def test_a_switch_is_off_unless_the_address_turns_it_on(client, record):
    options = client.get(address("preview", record), {"ink": "0", "large": "1"}).context["options"]
    assert (options.ink, options.large, options.merge) == (False, True, False)
