"""Making, saving and deleting maps, and who may."""

import json
from dataclasses import replace

import pytest
from django.test import Client

from listbuilder.maps import offers, services
from listbuilder.maps.models import SavedMap
from rules_engine.battle.geometry.drawing import check_drawn
from rules_engine.battle.geometry.maps import Feature, Map, dump_map
from tests.battles.devices import Device

pytestmark = pytest.mark.django_db

WOOD = Feature("Wood", ((1, 1), (9, 1), (9, 7), (1, 7)), 5, ("dense",), 5, kind="wood")
HEATH = Map("Heath", features=(WOOD,))


def new(client, source=""):
    return client.post("/maps/new/", {"ruleset": "playtest6", "from": source})


def save(client, record, document, version=1):
    text = document if isinstance(document, str) else json.dumps(document)
    return client.post(f"/maps/{record.pk}/save/", {"document": text, "version": version})


def with_wood(**changes):
    return dump_map(Map("Heath", features=(replace(WOOD, **changes),)))


@pytest.fixture
def own(client):
    """A bare map of the guest behind `client`."""
    new(client)
    return SavedMap.objects.get()


@pytest.mark.parametrize(
    ("source", "name"), [("", "My map"), ("fenland", "Fenland"), ("random", "Random map")]
)
def test_a_visitor_starts_from_a_bare_a_ready_made_or_a_random_map(client, source, name):
    assert "Add terrain" in client.get(new(client, source).url).text
    record = SavedMap.objects.get()
    assert (str(record), bool(record.layout.features)) == (name, bool(source))
    check_drawn(record.layout, offers.tabletop_of("playtest6"))


def test_every_ready_made_map_passes_the_check_that_its_copy_must():
    for offer in offers.ready_made("playtest6"):
        check_drawn(offer.layout, offers.tabletop_of("playtest6"))


def test_a_copy_gets_a_name_of_its_own(client, own):
    new(client, own.pk)
    assert sorted(map(str, SavedMap.objects.all())) == ["My map", "My map 2"]


def test_a_save_names_the_version_that_it_saw_and_can_be_sent_twice(client, own):
    assert [save(client, own, dump_map(HEATH)).text for _ in range(2)] == ["2", "2"]
    assert save(client, own, with_wood(height=1)).status_code == 409
    own.refresh_from_db()
    assert (own.layout, own.document["version"]) == (HEATH, 1)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ("{", "not JSON"),
        pytest.param("[" * 100_000, "not JSON", id="deep"),
        ("[]", "not a map"),
        ({**dump_map(HEATH), "version": 2}, "not a map in format 1"),
        ({**dump_map(HEATH), "width": 2000}, "width"),
        ({**dump_map(HEATH), "depth": float("nan")}, "depth"),
        ({**dump_map(HEATH), "name": "a\0b"}, "cannot be shown"),
        ({**dump_map(HEATH), "name": "\ud800"}, "name"),
        (dump_map(Map(features=(WOOD,) * 61)), "at most 60"),
        (with_wood(height=-1), "features 1 height"),
        (with_wood(kind="castle"), "a kind that this game does not have"),
        (with_wood(traits=("entry point",), owner=0), "only a stratagem"),
        (with_wood(cover=1), "better than 2+"),
        (with_wood(outline=((0, 0), (5, 5), (5, 0), (0, 5))), "crosses itself"),
        (with_wood(outline=((0, 0), (5, 5), (9, 9))), "holds no ground"),
        (with_wood(outline=((80, 0), (85, 0), (85, 5))), "off the table"),
        (
            with_wood(outline=((0, 0), (72, 0), (72, 13), (0, 13)), traits=("impassable",)),
            "too little room",
        ),
    ],
)
def test_a_bad_map_is_refused_with_its_reason_and_the_stored_one_stays(
    client, own, document, message
):
    response = save(client, own, document)
    assert response.status_code == 422
    assert message in response.text
    assert SavedMap.objects.get().document == own.document


def test_a_name_stays_text(client, own, starters):
    save(client, own, dump_map(Map("</script><i>")))
    for url in ("/maps/", own.get_absolute_url(), "/battles/new/screen/"):
        page = client.get(url).text
        assert "&lt;/script&gt;&lt;i&gt;" in page
        assert "<i>" not in page


def test_there_is_a_limit_to_ones_maps(client, own, monkeypatch):
    monkeypatch.setattr(services, "MOST_MAPS", 1)
    assert "limit of 1 maps" in client.get(new(client).url).text
    assert SavedMap.objects.count() == 1


@pytest.mark.parametrize("visitor", ["owner", "clubmate", "stranger", "guest", "visitor"])
def test_a_map_is_its_owners_alone(callers, visitor):
    record = services.create(callers["owner"], "playtest6", HEATH)
    client = Device(callers[visitor]).client if visitor in callers else Client()
    listed = "Heath" in client.get("/maps/").text
    found = [
        client.get(record.get_absolute_url()).status_code,
        save(client, record, with_wood(height=1)).status_code,
        new(client, record.pk).status_code,
        client.post(f"/maps/{record.pk}/delete/").status_code,
    ]
    is_owner = visitor == "owner"
    assert (listed, found) == (is_owner, [200, 200, 302, 302] if is_owner else [404] * 4)
    assert SavedMap.objects.filter(pk=record.pk, version=1).exists() != is_owner
