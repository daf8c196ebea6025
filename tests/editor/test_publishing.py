"""Starting drafts, their files, publishing them, and who sees what."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from listbuilder.codices import library
from listbuilder.codices.importing import import_files
from listbuilder.codices.models import Faction, Revision
from listbuilder.editor import drafts, publishing, urls
from listbuilder.editor.models import Draft, Publication
from listbuilder.leagues.models import Role
from listbuilder.leagues.services import clubs
from listbuilder.rosters import services
from listbuilder.rosters.models import Roster
from rules_engine.formats.codex.documents import write_yaml
from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.rosters import write_roster
from rules_engine.roster import edits
from tests.editor.driving import Form, text_of

NAME = "Harbour Militia"


def publish(client, draft, club):
    draft.refresh_from_db()
    address = reverse("editor:publish", args=[draft.pk])
    return client.post(address, {"club": club.pk, "version": draft.version}, follow=True)


@pytest.fixture
def faction(client, draft, club, starters):
    publish(client, draft, club)
    return Faction.objects.get(name=NAME)


def build(client, user, faction, unit="Patrol"):
    """None if the faction is not on offer."""
    client.force_login(user)
    client.post(reverse("rosters:new"), {"faction": faction.pk, "points": 500})

    def add(roster, data):
        key = faction.entries.get(name=unit).key
        return edits.select(roster, data, roster.forces[0].id, key)[0]

    if record := Roster.objects.filter(owner=user, revision=faction.revision).first():
        services.apply_edit(record, record.version, add, label="Add")
    return record


@pytest.mark.parametrize(
    ("origin", "units"), [("empty:ninth", 0), ("starter:drowned-court.yaml", 1)]
)
def test_a_codex_starts_empty_or_as_a_fork(client, member, origin, units):
    client.force_login(member)
    page = client.post(reverse("editor:index"), {"name": "Mine", "origin": origin}, follow=True)
    codex = Draft.objects.get().codex
    assert (codex["codex"], bool(codex.get("units"))) == ("Mine", bool(units))
    assert "Private draft" in text_of(page)


def test_exported_files_read_back(client, draft):
    content = client.get(reverse("editor:export", args=[draft.pk, "yaml"])).content
    client.post(
        reverse("editor:index"), {"import": 1, "file": SimpleUploadedFile("a.yaml", content)}
    )
    assert [each.codex for each in Draft.objects.all()] == [draft.codex, draft.codex]
    packed = client.get(reverse("editor:export", args=[draft.pk, "zip"])).content
    assert [h.name for h in read_game_data([("a.zip", packed)])[0].factions] == [NAME]


def test_a_file_replaces_a_draft_only_if_it_is_sound(client, draft):
    def upload(old, new):
        content = write_yaml(draft.codex).replace(old, new).encode()
        posted = {"version": 1, "file": SimpleUploadedFile("a.yaml", content)}
        return client.post(reverse("editor:files", args=[draft.pk]), posted)

    assert 'Did you mean "Rifle"?' in text_of(upload("[Rifle]", "[Riffle]"))
    upload("Harbourmaster", "Pilot")
    assert "Pilot" in Draft.objects.get().codex["units"]


@pytest.mark.parametrize("who", ["member", "clubmate", "organiser", "stranger", None])
def test_a_draft_is_its_authors_alone(request, client, draft, club, who):
    client.logout()
    if who:
        client.force_login(request.getfixturevalue(who))
    values = {"draft_id": draft.pk, "key": "units", "suffix": "yaml"}
    routes = [each for each in urls.urlpatterns if "draft_id" in each.pattern.converters]
    for route in routes:
        address = reverse(
            f"editor:{route.name}", kwargs={k: values[k] for k in route.pattern.converters}
        )
        responses = [client.get(address), client.post(address, {"club": club.pk})]
        for response in (each for each in responses if each.status_code != 405):
            if who is None:
                assert response.url.startswith(reverse("accounts:login"))
            else:
                assert (response.status_code == 404) == (who != "member"), address
    assert (NAME.encode() in client.get(reverse("editor:index")).content) == (who == "member")


@pytest.mark.parametrize("who", ["member", "clubmate", "stranger", "former", None])
def test_a_published_codex_shows_to_members_alone(request, client, faction, club, clubmate, who):
    if who == "former":
        club.players.filter(user=clubmate).update(role=Role.FORMER)
    user = clubmate if who == "former" else who and request.getfixturevalue(who)
    client.force_login(user) if user else client.logout()
    system, is_member = faction.revision.system, who in ("member", "clubmate")
    for address in [
        reverse("codices:index"),
        reverse("codices:index") + "?q=Harbourmaster",
        system.get_absolute_url(),
        faction.get_absolute_url(),
        reverse("codices:charts", args=[faction.pk]),
        faction.entries.first().get_absolute_url(),
        f"{reverse('rosters:new')}?faction={faction.pk}",
        reverse("odds:index") + "?ruleset=playtest6",
        reverse("editor:club", args=[club.slug]),
        reverse("editor:index"),
    ]:
        assert (NAME.encode() in client.get(address).content) == is_member, address
    if user:
        assert (build(client, user, faction) is not None) == is_member


def test_a_stranger_cannot_import_a_roster_onto_a_clubs_data(client, faction, clubmate, stranger):
    content = write_roster(services.report_for(build(client, clubmate, faction)), "ros")
    for user in (clubmate, stranger):
        client.force_login(user)
        posted = {"file": SimpleUploadedFile("a.ros", content), "revision": faction.revision_id}
        page = client.post(reverse("rosters:import"), posted)
        assert (faction.revision_id.encode() in page.content) == (user is clubmate)


def test_commands_and_public_imports_never_take_in_a_clubs_codex(faction, draft):
    other = write_yaml(draft.codex | {"codex": "Other", "id": "other"}).encode()
    import_files([("other.yaml", other)], origin="other.yaml")
    offered = {header.name for data in library.stored_game_data() for header in data.factions}
    assert "Other" in offered
    assert NAME not in offered


def test_a_roster_stays_pinned_and_is_offered_the_next_version(
    client, faction, draft, club, clubmate
):
    record = build(client, clubmate, faction)
    client.force_login(draft.owner)
    Form(client, draft, "units", "Patrol").save({"item.name": "Beat", "item.models.1.points": "7"})
    assert library.newer_revision(record.revision, record.catalogue_id, clubmate) is None
    publish(client, draft, club)
    client.force_login(clubmate)
    address = reverse("rosters:update", args=[record.pk])
    assert address.encode() in client.get(record.get_absolute_url()).content
    assert services.report_for(record).evaluation.points == 12 + 4 * 6
    newer = Revision.objects.first()
    client.post(address, {"revision": newer.pk, "version": record.version})
    assert Roster.objects.get().points == 12 + 4 * 7


def test_the_same_codex_in_two_clubs_is_two_revisions(client, faction, draft, member, clubmate):
    publish(client, draft, clubs.start(member, "Ada", name="Second"))
    assert Faction.objects.current(member).filter(name=NAME).count() == 2
    assert list(Faction.objects.current(clubmate).filter(name=NAME)) == [faction]


def test_a_clubmate_cannot_replace_or_withdraw_another_authors_codex(
    client, faction, draft, club, clubmate, organiser
):
    record = build(client, clubmate, faction)
    copy = drafts.create(clubmate, draft.codex, "Import")
    assert "Somebody else published" in text_of(publish(client, copy, club))
    fork = drafts.fork(clubmate, draft.codex, NAME, "Fork")
    assert "another faction called" in text_of(publish(client, fork, club))
    address = reverse("editor:withdraw", args=[club.slug, Publication.objects.get().pk])
    client.post(address)
    assert publishing.faction_of(Publication.objects.get()) == faction
    client.force_login(organiser)
    client.post(address)
    assert not Faction.objects.current(clubmate).filter(name=NAME)
    client.force_login(clubmate)
    assert client.get(record.get_absolute_url()).status_code == 200


def test_a_slot_with_no_unit_stops_publishing(client, draft, club):
    Form(client, draft, "charts").save({"item.name": "Raid", "item.slots.4.name": "Boats"})
    assert 'Raid: No unit has the slot "Boats" yet.' in text_of(publish(client, draft, club))


def test_a_deleted_clubs_data_is_offered_to_nobody(faction, club, member):
    clubs.delete(club)
    assert not Faction.objects.visible_to(member).filter(name=NAME)
