"""What is kept back until its time: lists and pairings. `tests/access` walks every route."""

import pytest
from django.contrib.messages import get_messages

from listbuilder.leagues.models import Club
from listbuilder.leagues.services import entries, lists, rounds
from rules_engine.formats.rosters import write_roster
from tests.leagues.world import army, client_of, entry, url


@pytest.fixture
def hidden(world):
    """Ann's list, which is over the limit. She has beaten Bob."""
    event = world.event()
    first = event.rounds.first()
    handed = lists.hand_in(entry(event, "Ann"), first, army(1000, "Secret Plan"), by=world.ann)
    world.play(event, 1)
    return handed


def test_a_lists_faction_counts_in_no_table_until_it_is_shown(world, hidden):
    Club.objects.update(is_public=True)
    event, client = hidden.round.event_id, client_of(None)
    pages = [url(route, event) for route in ("lists", "standings")]
    pages += [url("export", event, sheet) for sheet in ("players", "results", "standings")]
    pages += [url("ratings", world.club.slug), f"/api/v1/events/{event}/standings"]
    assert not [page for page in pages if "Drowned" in client.get(page).text]
    lists.reveal(hidden.round, shown=True, by=world.owner)
    assert not [page for page in pages if "Drowned" not in client.get(page).text]


def test_an_organiser_who_plays_sees_only_a_hidden_lists_verdict(world, hidden):
    event, client = hidden.round.event, client_of(world.owner.user)
    page = url("list", event.pk, hidden.pk)
    assert "Secret Plan" in client.get(page).text
    entries.register(event, world.owner, by=world.owner)
    assert client.get(page).status_code == 404
    index = client.get(url("lists", event.pk)).text
    assert "1 illegal" in index
    assert "Drowned" not in index
    lists.reveal(hidden.round, shown=True, by=world.owner)
    assert "Secret Plan" in client.get(page).text


def test_an_organiser_who_plays_hears_what_is_wrong_with_a_list_that_they_hand_in(world, hidden):
    event = hidden.round.event
    entries.register(event, world.owner, by=world.owner)
    text = write_roster(lists.report_for(hidden), "ros").decode()
    address = url("hand_in", event.pk, 1, entry(event, "Bob").pk)
    response = client_of(world.owner.user).post(address, {"text": text})
    assert response.url == url("lists", event.pk) + "?round=1"
    assert "over the limit of 500" in str(*get_messages(response.wsgi_request))


def test_a_preview_is_for_organisers_alone(world):
    event = world.event()
    round_ = rounds.pair(event, 1, by=world.owner)
    client = client_of(world.ann.user)
    for page in (round_.get_absolute_url(), url("projector", event.pk), url("my_table", event.pk)):
        assert "Bob" not in client.get(page).text
    assert "Bob" not in client.get(url("export", event.pk, "results")).text
    assert client.get(round_.pairings.get().get_absolute_url()).status_code == 404
    assert "Bob" in client_of(world.owner.user).get(round_.get_absolute_url()).text
