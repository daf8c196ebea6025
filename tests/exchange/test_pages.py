import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from listbuilder.rosters import services
from listbuilder.rosters.models import Roster
from rules_engine.formats.rosters import FORMATS, write_roster
from tests.exchange import militia

pytestmark = pytest.mark.django_db
ODD = militia.LIST.replace("Slug gun", "Big slug thrower")


def hand_in(client, **fields):
    return client.post(reverse("rosters:import"), fields)


@pytest.fixture
def record(client, member):
    client.force_login(member)
    return militia.saved(member)


def test_a_preview_shows_price_differences_and_stores_nothing(client, django_user_model):
    militia.store()
    page = hand_in(client, text=militia.LIST.replace("(62 points)", "(60 points)")).text
    assert "stated 60" in page
    assert "1 price differs" in page
    assert not Roster.objects.exists()
    assert not django_user_model.objects.exists()


def test_a_visitor_settles_a_line_and_saves(client):
    militia.store()
    (question,) = hand_in(client, text=ODD).context["questions"]
    choice = {f"choice-{question.line.key}": "Slug gun"}
    assert hand_in(client, text=ODD, **choice).context["questions"][0].answer == "Slug gun"
    response = hand_in(client, text=ODD, name="Mine", save="", **choice)
    record = Roster.objects.get()
    assert (record.name, record.points, record.roster.notes) == ("Mine", 199, "")
    assert client.get(response.url).status_code == 200


def test_what_stays_unmatched_is_kept_in_the_notes(client):
    militia.store()
    hand_in(client, text=ODD, save="")
    assert Roster.objects.get().roster.notes == "Not imported, line 16: Big slug thrower"


@pytest.mark.parametrize("key", ["ros", "rosz", "json"])
def test_an_uploaded_file_is_carried_through_the_preview(client, key):
    militia.store()
    content = write_roster(militia.judged(militia.read()), key)
    preview = hand_in(client, file=SimpleUploadedFile(f"army.{key}", content))
    hand_in(client, packed=preview.context["handed"].packed, save="")
    assert Roster.objects.get().points == 199


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "Choose a file or paste a list"),
        ({"text": "<roster><forces>"}, "cut off or damaged XML"),
        ({"packed": "???"}, "came back damaged"),
        ({"text": "++ Patrol (Orks) ++\nWarboss [90pts]"}, "needs the game data for “Orks”"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_text(client, fields, reason):
    response = hand_in(client, **fields)
    assert response.status_code == 422
    assert reason in response.text
    assert response.context["text"] == fields.get("text", "")


def test_a_lists_text_stays_text(client):
    militia.store()
    page = hand_in(client, text=militia.LIST + "\n</textarea><script>x</script> (5 pts)").text
    assert "<script>x" not in page
    assert "&lt;script&gt;x" in page


@pytest.mark.parametrize("key", FORMATS)
def test_each_format_is_shown_and_downloads(client, record, key):
    services.rename(record, record.version, 'Wächter "1"\r\nSet-Cookie: x/..')
    assert (
        client.get(reverse("rosters:export", args=[record.pk]), {"format": key}).status_code == 200
    )
    response = client.get(reverse("rosters:download", args=[record.pk, key]))
    name = f"W%C3%A4chter%201%20Set-Cookie%20x{FORMATS[key].suffix}"
    assert response["Content-Disposition"] == f"attachment; filename*=utf-8''{name}"
    assert militia.prices(militia.read(response.content))[0] == militia.PRICES[0]


def test_to_anyone_else_the_pages_do_not_exist(client, record, make_user):
    newer = militia.store(militia.NEWER)
    update = reverse("rosters:update", args=[record.pk])
    export = reverse("rosters:export", args=[record.pk])
    for become in (client.logout, lambda: client.force_login(make_user("bea"))):
        become()
        for url in (update, export, f"{export}txt/"):
            assert client.get(url).status_code == 404
        assert client.post(update, {"version": 1, "revision": newer.pk}).status_code == 404


def test_new_data_changes_nothing_until_the_owner_moves(client, record):
    url = reverse("rosters:update", args=[record.pk])
    assert "uses the newest data" in client.get(url).text
    newer = militia.store(militia.NEWER)
    page = client.get(url).text
    assert "lamp is no longer an option" in page
    assert "Constable: 6 → 7" in page
    assert services.report_for(Roster.objects.get()).evaluation.points == 199
    client.post(url, {"version": record.version, "revision": newer.pk})
    record.refresh_from_db()
    assert (record.revision_id, record.points) == (newer.pk, 177)
    lookout = services.report_for(record).evaluation.selections[-1]
    assert (lookout.name, lookout.missing) == ("Lookout", True)
    assert services.undo(record, record.version).evaluation.points == 199


@pytest.mark.parametrize("stale", [{"version": 0}, {"revision": "another"}])
def test_a_move_that_was_not_the_one_previewed_is_refused(client, record, stale):
    fields = {"version": record.version, "revision": militia.store(militia.NEWER).pk} | stale
    assert client.post(reverse("rosters:update", args=[record.pk]), fields).status_code == 409
    assert Roster.objects.get().points == 199
