from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from listbuilder.codices.importing import import_files
from listbuilder.codices.models import CodexEntry, Job, Upload
from rules_engine import limits
from tests.codices.data import game, on_offer

pytestmark = pytest.mark.django_db

BANNER = """<selectionEntries><selectionEntry id="banner" name="Banner">
  <costs><cost typeId="pts" value="15"/></costs>
</selectionEntry></selectionEntries>"""


def store(**options):
    return import_files(game(**options), origin="secret-folder")[0].revision


def upload(client, files):
    sent = [SimpleUploadedFile(name, content) for name, content in files]
    return client.post(reverse("codices:import"), {"uploads": sent}, follow=True)


def public_pages(revision):
    faction = revision.factions.get()
    return [
        reverse("codices:index"),
        reverse("codices:index") + "?q=line",
        revision.system.get_absolute_url(),
        faction.get_absolute_url(),
        reverse("codices:charts", args=[faction.pk]),
        faction.entries.get().get_absolute_url(),
    ]


def test_a_visitor_can_browse_from_game_to_entry(client):
    pages = [client.get(url).text for url in public_pages(store(inside=BANNER))]
    index, search, system, faction, charts, entry = pages
    assert "Wardens" in index
    assert "Pikes" in search
    assert "secret-folder" not in system
    assert "35 pts" in faction
    assert "2 to 6" in charts
    assert all(text in entry for text in ("3 yards", "Banner", "15 pts"))


def test_markup_in_data_stays_text(client):
    revision = store(name="&lt;i>{{ 7|add:1 }}", unit="&lt;i>{{ 7|add:1 }}")
    for url in public_pages(revision):
        page = client.get(url).text
        assert "<i>" not in page
        assert "&lt;i&gt;{{ 7|add:1 }}" in page


def test_search_needs_every_word(client):
    url = store().factions.get().get_absolute_url()
    assert "Pikes" in client.get(url, {"q": "line PIK"}).text
    assert "Nothing matches" in client.get(url, {"q": "line bows"}).text


def test_every_starter_entry_has_a_page_with_profiles(client, starters):
    for entry in CodexEntry.objects.all():
        assert client.get(entry.get_absolute_url()).context["sheet"].tables, entry


def test_only_the_administrator_reaches_the_import_pages(client, member, make_user):
    job = Job.objects.create(kind=Job.Kind.CHECK)
    requests = [
        (client.get, reverse("codices:import")),
        (client.post, reverse("codices:import")),
        (client.post, reverse("codices:check")),
        (client.get, job.get_absolute_url()),
        (client.post, reverse("codices:use_revision", args=[store().pk])),
    ]
    for user, status in [(None, 302), (make_user("guest", is_guest=True), 302), (member, 403)]:
        if user:
            client.force_login(user)
        for send, url in requests:
            response = send(url)
            assert response.status_code == status
            assert status == 403 or response.url.startswith(reverse("accounts:login"))


def test_an_upload_is_imported_and_its_files_are_not_kept_twice(client, administrator):
    client.force_login(administrator)
    assert "Imported Skirmish 2nd Edition: 1 faction," in upload(client, game()).text
    assert list(on_offer()) == ["Wardens"]
    assert not Upload.objects.exists()


def test_a_bad_upload_says_why(client, administrator):
    client.force_login(administrator)
    assert "data.zip is a broken zip" in upload(client, [("data.zip", b"PK\3\4 and no more")]).text
    assert "Choose one or more files" in upload(client, []).text


def test_an_upload_past_the_limit_starts_no_job(client, administrator, monkeypatch):
    monkeypatch.setattr(limits, "DATA_FILE_BYTES", 10)
    client.force_login(administrator)
    assert "past the limit" in upload(client, game()).text
    assert not Job.objects.exists()


def test_a_running_job_shows_progress_until_it_has_been_silent_too_long(client, administrator):
    client.force_login(administrator)
    job = Job.objects.create(kind=Job.Kind.UPLOAD, state=Job.State.RUNNING, steps_done=2, steps=5)
    assert 'value="2" max="5"' in client.get(job.get_absolute_url()).text
    Job.objects.update(heard_at=timezone.now() - timedelta(hours=1))
    assert "interrupted" in client.get(job.get_absolute_url()).text


def test_the_administrator_can_go_back_to_an_earlier_revision(client, administrator):
    old, _new = store(price=1), store(price=2)
    client.force_login(administrator)
    client.post(reverse("codices:use_revision", args=[old.pk]))
    assert on_offer() == {"Wardens": old}
