"""A club's house rules, from the organiser's pages to a roster and an event."""

from urllib.parse import urlencode

import pytest
from django.urls import reverse

from listbuilder.codices import library
from listbuilder.codices.models import Faction
from listbuilder.editor.models import HouseRules
from listbuilder.leagues.forms.events import NewEventForm
from listbuilder.leagues.services import events
from listbuilder.leagues.services.lists import judge
from listbuilder.rosters import services
from rules_engine.catalogue.house_rules import subjects
from rules_engine.league.escalation import Escalation
from tests.editor.driving import text_of
from tests.editor.test_publishing import build

FACTION, UNIT = "Lamplighter Companies", "Watch Section"


@pytest.fixture
def rules(client, club, organiser, starters):
    client.force_login(organiser)
    posted = {"name": "Winter", "base": starters.system_id}
    client.post(reverse("editor:new_house_rules", args=[club.slug]), posted)
    return HouseRules.objects.get()


def rule(client, rules, name, **posted):
    rules.refresh_from_db()
    faction = Faction.objects.current().get(name=FACTION)
    found = subjects(library.game_data(faction.revision).faction(faction.catalogue_id))
    query = {
        "faction": faction.catalogue_id,
        "entry": next(s.entry_id for s in found if s.name == name),
    }
    address = f"{reverse('editor:ruling', args=[rules.club.slug, rules.pk])}?{urlencode(query)}"
    return client.post(address, {"version": rules.version, **posted})


def act(client, rules, action):
    rules.refresh_from_db()
    address = reverse("editor:change_house_rules", args=[rules.club.slug, rules.pk])
    client.post(address, {"version": rules.version, "do": action})
    return Faction.objects.filter(
        name=FACTION, revision__house_rules__isnull=False, is_current=True
    ).first()


def test_rosters_are_priced_under_them_and_stay_pinned(client, rules, clubmate, organiser):
    rule(client, rules, "Watchman", points=2)
    record = build(client, clubmate, act(client, rules, "publish"), UNIT)
    plain = build(client, clubmate, Faction.objects.current().get(name=FACTION), UNIT)
    assert (plain.points, record.points) == (20 + 4 * 10, 20 + 4 * 12)
    assert "House rules: Winter" in text_of(
        client.get(reverse("printing:preview", args=[record.pk]))
    )
    client.force_login(organiser)
    rule(client, rules, "Watchman", points=-1)
    newer = act(client, rules, "publish").revision
    assert library.newer_revision(record.revision, record.catalogue_id, clubmate) == newer
    assert library.newer_revision(plain.revision, plain.catalogue_id, clubmate) is None
    assert act(client, rules, "delete") is None
    library.forget()
    assert services.report_for(record).evaluation.points == 20 + 4 * 12


def test_an_event_of_the_club_judges_plain_rosters_by_them(client, rules, club, clubmate, stranger):
    rule(client, rules, UNIT, banned="on")
    revision = act(client, rules, "publish").revision
    for host in (club, stranger.players.get().club):
        offered = NewEventForm(None, club=host).fields["revision"].queryset
        assert (revision in offered) == (host == club)
    record = build(client, clubmate, Faction.objects.current().get(name=FACTION), UNIT)
    owner, plan = club.players.get(name="Olga"), events.Plan(1, Escalation(500, 0))
    event = events.create(club, plan, by=owner, name="Winter", revision=revision)
    report = judge(record.roster, event.rounds.get())
    assert f"House rules ban {UNIT}." in [problem.message for problem in report.problems]


def test_a_stale_or_wrong_ruling_keeps_what_was_typed(client, rules):
    rule(client, rules, UNIT, most=2)
    for posted, status in (({"version": 1, "most": 77}, 409), ({"points": "x", "most": 77}, 422)):
        response = rule(client, rules, UNIT, **posted)
        assert (response.status_code, b'value="77"' in response.content) == (status, True)
    assert "At most 2 in an army" in text_of(client.get(rules.get_absolute_url()))


def test_members_read_what_is_published_and_only_organisers_write(
    client, rules, club, clubmate, stranger
):
    rule(client, rules, UNIT, most=2)
    faction = act(client, rules, "publish")
    rule(client, rules, UNIT, banned="on")
    for user in (clubmate, stranger):
        client.force_login(user)
        page = text_of(client.get(rules.get_absolute_url()))
        assert ("At most 2" in page, "Banned" in page) == (user is clubmate, False)
        assert rule(client, rules, UNIT, points=5).status_code == 403
        assert client.get(reverse("editor:new_house_rules", args=[club.slug])).status_code == 403
        assert act(client, rules, "delete") == faction
        assert (faction in Faction.objects.current(user)) == (user is clubmate)
