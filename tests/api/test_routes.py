"""What the routes answer."""

import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from listbuilder.editor import drafts, publishing
from listbuilder.leagues.models import Club
from listbuilder.leagues.services import clubs
from listbuilder.rosters import services
from listbuilder.rosters.models import Roster
from rules_engine.formats.rosters import FORMATS
from rules_engine.roster import edits
from tests.api.calling import ARMIES, NIGHT_WATCH, Caller, refused
from tests.leagues.world import World

LARGER = (ARMIES / "lamplighter-companies-1000.ros").read_bytes()


def named(page, name):
    return next(item for item in page["items"] if item["name"] == name)


def test_game_data_leads_from_a_game_to_a_units_profile(starters, visitor):
    system = named(visitor.get("/systems"), "Sixth Edition Playtest")
    [revision] = visitor.get(f"/revisions?system={system['id']}")["items"]
    faction = named(visitor.get(f"/factions?revision={revision['id']}"), "Lamplighter Companies")
    slots = visitor.get(f"/factions/{faction['id']}")["charts"][0]["slots"]
    assert {"name": "Troops", "minimum": 2, "maximum": 6} in slots
    [captain] = visitor.get(f"/factions/{faction['id']}/entries?name=beacon+cap")["items"]
    assert (captain["points"], captain["role"]) == (65, "HQ")
    sheet = visitor.get(f"/entries/{captain['id']}")["sheet"]
    assert sheet["costs"] == {"pts": 65}
    assert named({"items": sheet["profiles"]}, "Beacon Captain")["characteristics"]["Ld"] == "10"
    mounts = named({"items": sheet["options"]}, "Mount")["options"]
    assert {each["name"]: each["points"] for each in mounts} == {
        "Moth wings": 15,
        "Causeway cycle": 25,
    }


def test_following_next_gives_every_item_once(starters, visitor):
    whole = visitor.get("/factions")
    page = visitor.get("/factions?limit=2")
    items = page["items"]
    while page["next"]:
        page = visitor.client.get(page["next"]).json()
        items += page["items"]
    assert items == whole["items"]
    assert len(items) == page["count"] > 2


def test_validation_has_the_commands_shape_and_stores_nothing(starters, visitor):
    verdict = visitor("POST", "/validate?points=490", NIGHT_WATCH).json()
    assert (verdict["name"], verdict["legal"]) == ("Night Watch", False)
    assert verdict["costs"] == {"pts": 500}
    assert verdict["units"][0] == {"name": "Beacon Captain", "points": 85}
    [problem] = verdict["problems"]
    assert (problem["severity"], problem["where"]) == ("error", "Night Watch")
    assert problem["message"].startswith("10 points over the limit of 490.")
    assert not Roster.objects.exists()


def test_odds_of_two_shots_that_each_kill_one_time_in_four(visitor):
    attack = {
        "ruleset": "eleventh",
        "attackers": [{"count": 2, "BS": "4+", "weapon": {"A": 1, "S": 4, "AP": -1, "D": 1}}],
        "target": [{"count": 2, "T": 4, "W": 1, "Sv": "6+", "rules": ["Lucky Hat"]}],
    }
    odds = visitor("POST", "/odds", json.dumps(attack), "application/json").json()
    assert odds["slain"] == pytest.approx([9 / 16, 6 / 16, 1 / 16])
    assert (odds["mean_slain"], odds["mean_lost"]) == pytest.approx((0.5, 0.5))
    assert odds["not_applied"] == ["Lucky Hat"]


def test_standings_count_confirmed_games(starters, make_user, visitor):
    world = World(starters, make_user)
    world.club.is_public = True
    world.club.save()
    world.play(world.event(), 1)
    [event] = visitor.get(f"/clubs/{world.club.slug}/events")["items"]
    table = visitor.get(f"/events/{event['id']}/standings")["standings"]
    rows = [(row["rank"], row["player"], row["points"], row["wins"]) for row in table]
    assert rows == [(1, "Ann", 3, 1), (2, "Bob", 0, 0)]


def test_a_club_and_its_own_game_are_listed_once_to_a_member_of_several(starters, make_user):
    world = World(starters, make_user)
    ann, other = world.ann.user, clubs.start(world.bob.user, "Bob", name="Night Watch")
    clubs.join(other, ann, "Ann")
    Club.objects.update(is_public=True)
    draft = drafts.fork(ann, drafts.starters()["drowned-court.yaml"], "Salt Barons", "Start")
    publishing.publish(draft, draft.version, world.ann)
    world.event()
    caller, counts = Caller(ann), {"clubs": 2, "systems": 5, "revisions": 5}
    for path, count in {**counts, f"clubs/{world.club.slug}/events": 1}.items():
        pages = [caller.get(f"/{path}?limit=1&offset={at}") for at in range(count)]
        assert len({str(page["items"]) for page in pages}) == pages[0]["count"] == count, path


def test_every_export_can_be_stored_again_at_the_same_price(ada):
    first = ada.store(query="?name=Vanguard")
    assert (first["name"], first["version"], first["legal"]) == ("Vanguard", 1, True)
    assert first["forces"][0]["selections"][0]["name"] == "Beacon Captain"
    for key in FORMATS:
        again = ada.store(ada("GET", f"/rosters/{first['id']}/export?format={key}").content)
        assert sorted(unit["points"] for unit in again["units"]) == [70, 85, 100, 105, 140], key
    assert ada.get("/rosters")["items"][-1]["id"] == first["id"]


def test_a_roster_may_come_as_the_file_of_a_form(ada):
    response = ada.client.post("/api/v1/rosters", {"file": SimpleUploadedFile("a", NIGHT_WATCH)})
    assert (response.status_code, response.json()["points"]) == (201, 500)


def test_a_line_that_matches_nothing_is_reported_and_kept(ada):
    text = ada("GET", f"/rosters/{ada.store()['id']}/export?format=txt").content
    text = text.replace(b"Stiltjack", b"Quuxmobile")
    assert not ada("POST", "/validate", text).json()["legal"]
    stored = ada.store(text)
    assert "Quuxmobile" in str(stored["notes"])
    assert "Quuxmobile" in Roster.objects.get(pk=stored["id"]).roster.notes


def test_a_write_that_saw_an_older_version_is_refused(ada):
    path = f"/rosters/{ada.store()['id']}"
    renamed = ada("PATCH", path, json.dumps({"name": "First", "version": 1})).json()
    assert (renamed["name"], renamed["version"]) == ("First", 2)
    refused(ada("PATCH", path, json.dumps({"name": "Second", "version": 1})), 409)
    assert refused(ada("PUT", f"{path}?version=1", LARGER), 409)["code"] == "stale_version"
    assert ada.get(path) == renamed


def test_a_replaced_roster_keeps_its_name_and_its_history(ada):
    path = f"/rosters/{ada.store(query='?name=Mine')['id']}"
    replaced = ada("PUT", f"{path}?version=1", LARGER).json()
    assert (replaced["name"], replaced["version"], replaced["limit"]) == ("Mine", 2, 1000)
    assert [kept.points for kept in Roster.objects.get().kept_versions.all()] == [500]


def test_export_and_replace_loses_nothing_that_files_cannot_hold(ada):
    stored = ada.store()
    path, unit = f"/rosters/{stored['id']}", stored["forces"][0]["selections"][0]["id"]

    def add_extras(roster, data):
        return replace(edits.set_extra(roster, data, unit, "locked", True), extras={"mine": 1})

    record = Roster.objects.get()
    services.apply_edit(record, 1, add_extras)
    assert ada("PUT", f"{path}?version=2", ada("GET", f"{path}/export").content).status_code == 200
    assert Roster.objects.get().roster == record.roster


def test_a_deleted_roster_is_gone_but_can_be_restored(ada):
    path = f"/rosters/{ada.store()['id']}"
    assert ada("DELETE", path).status_code == 204
    refused(ada("GET", path), 404)
    assert Roster.objects.deleted_by(ada.user).count() == 1


def test_the_description_says_which_routes_need_a_token(visitor):
    paths = visitor.get("/openapi.json")["paths"]
    assert {} in paths["/api/v1/odds"]["post"]["security"]
    assert paths["/api/v1/rosters"]["get"]["security"] == [{"PersonalToken": []}]


def test_the_description_gives_a_json_export_as_an_object(visitor):
    export = visitor.get("/openapi.json")["paths"]["/api/v1/rosters/{id}/export"]["get"]
    assert export["responses"]["200"]["content"]["application/json"]["schema"]["type"] == "object"
