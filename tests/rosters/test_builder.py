"""Prices are those of examples/codex.yaml: a Patrol is a Sergeant at 12 and Constables at 6."""

from urllib.parse import parse_qsl

import pytest

from listbuilder.rosters import services
from listbuilder.rosters.models import Roster
from tests.rosters.driving import CODEX, Tab, start_roster, store_codex, words


@pytest.fixture
def record(member):
    return start_roster(member, store_codex())


@pytest.fixture
def tab(client, member, record):
    client.force_login(member)
    return Tab(client, record)


def test_a_unit_is_added_with_its_defaults_and_opened(tab):
    tab.add("Patrol")
    assert (tab.points, tab.text("detail-title")) == (12 + 4 * 6, "Patrol")
    assert Roster.objects.get().points == 36


def test_a_unit_can_be_priced_and_read_before_it_is_added(tab):
    offer = tab.unit_list().xpath("//li[@data-name='Patrol']")[0]
    assert words(offer.find_class("offer-points")[0]) == "36"
    assert "Slug gun" in offer.get("data-weapons").split("|")
    tab.follow(offer.find(".//a"))
    assert "Rapid Fire 1" in tab.text("detail")
    assert tab.points == 0


def test_options_appear_as_a_choice_a_tick_or_a_count(tab):
    assert tab.add("Harbourmaster").control("Scooter").get("type") == "checkbox"
    tab.add("Patrol")
    kinds = [tab.control(name).get("type") for name in ("Shock maul", "Constable")]
    assert kinds == ["radio", "number"]


def test_a_choice_of_one_swaps_and_the_card_follows(tab):
    tab.add("Patrol").press("Shock maul")
    assert tab.points == 36 + 5
    assert "Shock maul" in tab.text("detail-cards")
    assert "Club" not in tab.text("detail-cards")


def test_steps_add_up_and_stop_at_the_limit_with_the_reason(tab):
    more = tab.add("Patrol").control("More Constable")
    for _ in range(6):
        tab.use(more, by="1")
    assert (tab.status, tab.points) == (422, 12 + 9 * 6)
    assert "at most 9" in tab.state["message"]


def test_an_illegal_amount_can_be_typed_and_is_kept(tab):
    tab.add("Patrol").type("Constable", "11")
    assert Roster.objects.get().points == 12 + 11 * 6
    assert "11 of at most 9" in tab.text("problems")


def test_an_option_that_is_not_allowed_says_why(tab):
    tab.add("Harbourmaster").press("Scooter")
    assert "Scooter" in tab.text(tab.control("Riot plate").get("aria-describedby"))


def test_a_problem_links_to_the_option_at_fault(tab):
    tab.add("Patrol").type("Constable", "1").add("Harbourmaster")
    tab.follow(tab.problem("Constable"))
    assert tab.text("detail-title") == "Patrol"
    assert tab.control("Constable") in tab.part(tab.state["reveal"].split()[0]).iter()


def test_a_short_slot_links_to_the_units_that_fill_it(tab):
    place = dict(parse_qsl(tab.problem("Troops").get("href")[1:]))
    offers = tab.unit_list().find_class("offer")
    fitting = [o.get("data-name") for o in offers if place["slot"] in o.get("data-categories")]
    assert (place["pane"], fitting) == ("add", ["Patrol"])


def test_being_over_the_limit_links_to_the_limit(tab):
    tab.use(tab.screen.xpath("//input[@placeholder='No limit']")[0], value="30").add("Patrol")
    tab.follow(tab.problem("6 points over the limit of 30"))
    tab.use(tab.part(tab.state["reveal"]).find("input"), value="")
    assert Roster.objects.get().points_limit is None


def test_units_can_be_duplicated_named_and_reordered(tab):
    tab.add("Patrol").press("Duplicate").type("Your name for Patrol", "Night").press("Move up")
    assert (tab.unit_names, tab.points) == (["Night Patrol", "Patrol"], 72)
    assert tab.press("Move down").unit_names == ["Patrol", "Night Patrol"]


def test_names_and_notes_stay_text(tab):
    text = '<img src=x>"&'
    tab.add("Patrol").type("Your name for Patrol", text).type("Notes on Patrol", text)
    assert tab.text("detail-title") == text
    assert not tab.screen.xpath("//img")


def test_a_row_that_is_not_open_follows_an_undo(tab):
    tab.add("Patrol").press("Van").post(open="")
    assert "Van" in tab.text("army")
    assert "Van" not in tab.press("Undo").text("army")
    assert tab.press("Redo").points == 36 + 30


def test_a_unit_moves_to_another_force(tab):
    patrol = tab.add("Patrol").state["open"]
    tab.follow(tab.part("add-force")).press("Add Standard Detachment")
    tab.post(open=patrol).press("Standard Detachment 2")
    assert [len(force.selections) for force in Roster.objects.get().roster.forces] == [0, 1]


def test_allies_come_from_another_faction(client, member, starters):
    client.force_login(member)
    tab = Tab(client, start_roster(member, starters, "Lamplighter Companies"))
    allies = starters.factions.get(name="Drowned Court").catalogue_id
    tab.post(faction=allies).press("Add Standard Detachment").add("Tide Baron")
    assert Roster.objects.get().faction == "Lamplighter Companies + Drowned Court"


def test_a_unit_that_the_data_lacks_stays_marked_until_it_is_removed(tab, record):
    tab.add("Harbourmaster")
    newer = store_codex(CODEX.replace("Harbourmaster", "Pilot"))
    record.refresh_from_db()
    services.apply_edit(record, record.version, lambda roster, _: roster, revision=newer)
    tab.post()
    assert tab.unit_names == ["Harbourmaster"]
    assert "Not in this game data" in tab.text("army")
    assert tab.press("Remove").unit_names == []


def test_legends_are_hidden_until_asked_for(client, member):
    codex = CODEX.replace("Harbourmaster", "Harbourmaster [Legends]")
    record = start_roster(member, store_codex(codex))
    client.force_login(member)
    with pytest.MonkeyPatch.context() as patch:
        ruleset = type(services.report_for(record).ruleset)
        patch.setattr(ruleset, "optional_content", lambda _, n: "Legends" * ("Legends" in n.name))
        tab = Tab(client, record)
        assert "Harbourmaster" not in words(tab.unit_list())
        tab.use(tab.unit_list().find_class("switch")[0].find("input"), value="1")
        assert "Harbourmaster" in words(tab.unit_list())


def test_a_stale_tab_overwrites_nothing_and_is_shown_the_latest(tab, client, record):
    other = Tab(client, record)
    tab.add("Patrol")
    other.add("Harbourmaster")
    assert (other.status, other.unit_names) == (409, ["Patrol"])
    assert "another tab" in other.state["message"]
    assert other.add("Harbourmaster").points == 36 + 40
    assert tab.press("Undo").status == 409


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"action": "explode"}, "no such action"),
        ({"action": "remove", "node": "gone"}, "no longer in the roster"),
        ({"action": "amount", "key": "nothing"}, "no such option"),
        ({"action": "count", "value": "many"}, "whole number"),
        ({"action": "count", "value": "-1"}, "runs from 0"),
        ({"action": "count", "value": "9" * 30}, "20,000"),
        ({"action": "limit", "key": "pts", "value": "nan"}, "A limit is a number"),
        ({"action": "describe", "value": "x" * 201}, "200 characters"),
        ({"action": "describe", "node": "", "value": " "}, "needs a name"),
        ({"action": "attach", "key": "nothing"}, "cannot be attached"),
        ({"action": "redo"}, "nothing to redo"),
    ],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(tab, fields, cause):
    before = tab.add("Patrol").state
    tab.post(**{"node": before["open"]} | fields)
    assert (tab.status, tab.state["version"]) == (422, before["version"])
    assert cause in tab.state["message"]


@pytest.mark.parametrize("patrols", [1, 12])
def test_a_click_takes_the_same_queries_however_large_the_army(
    tab, patrols, django_assert_num_queries
):
    for _ in range(patrols):
        tab.add("Patrol")
    # Session, user, roster; the write, old steps and the new one in a savepoint; undo's labels.
    with django_assert_num_queries(9):
        tab.press("More Constable")
    with django_assert_num_queries(4):
        tab.post()
    with django_assert_num_queries(3):
        tab.unit_list()
