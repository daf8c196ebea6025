import io

import pytest
from django.test import Client
from lxml import html
from PIL import Image
from pypdf import PdfReader

from listbuilder.codices.models import GameSystem
from listbuilder.printing.options import LAYOUTS
from listbuilder.rosters import services
from listbuilder.rosters.models import Roster, ShareLink
from listbuilder.rosters.sharing import links, pictures
from tests.rosters.driving import CODEX, Tab, store_codex
from tests.rosters.keeping.pages import read, url


@pytest.fixture
def link(record):
    return links.share(record).get_absolute_url()


def test_looking_at_the_share_page_makes_no_link_and_asking_twice_makes_one(owner, record):
    owner.get(url("share", record))
    assert not ShareLink.objects.exists()
    for _ in range(2):
        page = owner.post(url("share", record), {"action": "share"}, follow=True)
    assert f"http://testserver/r/{ShareLink.objects.get().token}/" in page.text


@pytest.mark.parametrize(("onward", "is_followed"), [("/print/", True), ("//example.org/", False)])
def test_making_a_link_returns_only_to_a_page_of_this_site(owner, record, onward, is_followed):
    answer = owner.post(url("share", record), {"action": "share", "next": onward})
    assert answer.url == (onward if is_followed else url("share", record))


def test_anyone_reads_the_latest_edit_with_its_cards(outsider, owner, record, link):
    Tab(owner, record).add("Harbourmaster")
    page = outsider.get(link)
    assert "152of 500 points" in read(page)
    assert "Re-rolls its first dangerous terrain test" in read(page)
    assert str(record.pk) not in page.text


def test_a_chat_app_gets_a_title_a_description_and_a_picture(record, link, settings):
    settings.ROLLCALL_URL = "http://testserver:8123"
    name = '"><b>Żołnierze</b> 軍'
    services.rename(record, record.version, name)
    page = html.fromstring(Client().get(link).text)
    tags = {tag.get("property"): tag.get("content") for tag in page.iter("meta")}
    assert (tags["og:title"], page.findtext(".//h1")) == (name, name)
    assert tags["og:description"] == (
        "Harbour Militia · 112 points · Legal · 2×\xa0Patrol, Harbourmaster"
    )
    assert tags["og:image"].startswith(f"http://testserver:8123{link}")
    assert Image.open(io.BytesIO(Client().get(tags["og:image"]).content)).size == (1200, 630)


def test_a_name_that_the_font_lacks_gives_way_to_the_faction():
    rest = ("Militia", "Game", "100", True, ())
    assert pictures.preview("港の民兵", *rest) == pictures.preview("Militia", *rest)
    assert pictures.preview("Żołnierze", *rest) != pictures.preview("o nierze", *rest)


def test_a_reader_exports_and_prints(outsider, link):
    assert "Harbourmaster" in outsider.get(f"{link}export/txt/").text
    pdf = PdfReader(io.BytesIO(outsider.get(f"{link}pdf/").content))
    assert "Harbourmaster" in pdf.pages[0].extract_text()
    assert outsider.get(f"{link}export/doc/").status_code == 404
    assert outsider.get(f"{link}pdf/?layout=poster").status_code == 404


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_on_offer_prints(link, layout):
    assert Client().get(f"{link}pdf/", {"layout": layout}).content.startswith(b"%PDF")


def test_a_copy_costs_what_the_original_does_though_newer_data_is_dearer(outsider, record, link):
    store_codex(CODEX.replace("points: 40", "points: 45"))
    landed = outsider.post(f"{link}copy/", follow=True)
    copy = Roster.objects.exclude(pk=record.pk).get()
    assert (copy.points, copy.revision_id) == (112, record.revision_id)
    assert copy.owner == landed.wsgi_request.user != record.owner
    assert links.link_of(copy) is None


def test_a_roster_on_a_clubs_own_data_is_read_but_not_copied_from_outside(outsider, link):
    GameSystem.objects.update(private_key="club")
    assert "Copy to my rosters" not in read(outsider.get(link))
    assert "only that club's members" in read(outsider.post(f"{link}copy/", follow=True))
    assert Roster.objects.count() == 1


@pytest.mark.parametrize("route", ["share", "delete"])
def test_revoking_or_deleting_ends_everything_behind_a_link(owner, record, link, route):
    owner.post(url(route, record), {"action": "revoke"})
    reader = Client()
    answers = [reader.get(link + part) for part in ("", "preview.png", "pdf/", "export/txt/")]
    answers += [reader.post(f"{link}copy/"), reader.get("/offline/copy/", {"path": link})]
    assert {answer.status_code for answer in answers} == {404}
    assert "This link does not work" in read(answers[0])


def test_a_new_link_does_not_revive_a_revoked_one(record, link):
    links.revoke(record)
    assert links.share(record).get_absolute_url() != link


def test_a_link_takes_a_fixed_number_of_queries(link, django_assert_num_queries):
    with django_assert_num_queries(2):  # The link with its roster; whether its data is public.
        Client().get(link)
