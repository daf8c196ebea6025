from urllib.parse import urljoin

import pytest
from django.urls import reverse

from listbuilder.codices import library
from listbuilder.rosters import services
from rules_engine.roster import edits
from rules_engine.rulesets.playtest6.house_rules import HouseRules
from rules_engine.rulesets.playtest6.setup import Setup, setup_of, with_setup
from rules_engine.rulesets.playtest6.stratagems.basket import Basket, Purchase
from rules_engine.rulesets.playtest6.stratagems.bastion import Prices
from tests.rosters.driving import Tab

SETTINGS = {"long_edge": 96, "bastion": 60, "upgrade": 10, "seize_the_initiative": "on"}


def url(record):
    return reverse("rosters:playtest", args=[record.pk])


@pytest.fixture
def post(client, record):
    def send(do, budget="", **fields):
        data = {"do": do, "version": record.version, **fields}
        response = client.post(f"{url(record)}?budget={budget}", data)
        record.refresh_from_db()
        return response

    return send


def test_a_plan_is_saved_with_its_choices(post, record):
    unit = services.report_for(record).units[0].id
    post("add-budget", points=3)
    post("add:special-training", 3)
    post("add:warp-calm", 3, **{"units-0": [unit, "nobody"], "option-0": "Stubborn"})
    assert setup_of(record.roster).plan[3].purchases == (
        Purchase("special-training", (unit,), "Stubborn"),
        Purchase("warp-calm"),
    )


def test_a_new_budget_starts_from_the_next_smaller_and_can_be_removed(post, record):
    post("add-budget", points=2)
    post("add:warp-calm", 2)
    post("add-budget", points=6)
    post("remove-budget", 2)
    assert {b: kept.cost for b, kept in setup_of(record.roster).plan.items()} == {6: 2}


@pytest.mark.parametrize(
    ("do", "budget", "fields", "reason"),
    [
        ("add:camouflage", 3, {}, "Camouflage costs 6 SP, and you have 3 left."),
        ("add:nonsense", 3, {}, "no such stratagem"),
        ("remove-budget", 4, {}, "no such budget"),
        ("add-budget", 3, {"points": "lots"}, "whole number of SP"),
        ("settings", 3, {**SETTINGS, "bastion": -1}, "greater than or equal to 0"),
    ],
)
def test_a_refused_edit_says_why_and_saves_nothing(post, record, do, budget, fields, reason):
    post("add-budget", points=3)
    version = record.version
    response = post(do, budget, **fields)
    assert (response.status_code, record.version) == (422, version)
    assert reason in response.text


def test_settings_are_saved_with_the_roster_and_names_stay_text(post, record, client):
    post("settings", **SETTINGS, is_team="on", commander_0="<b>Bea</b>")
    assert setup_of(record.roster) == Setup(
        house_rules=HouseRules(bailers_quarter=False, seize_the_initiative=True),
        prices=Prices(60, 10),
        long_edge=96,
        is_team=True,
        members={record.roster.forces[0].id: "<b>Bea</b>"},
    )
    assert "<td>&lt;b&gt;Bea&lt;/b&gt;</td>" in client.get(url(record)).text


def test_a_stale_tab_cannot_overwrite_the_plan(post, record):
    post("add-budget", points=3)
    assert post("remove-budget", 3, version=record.version - 1).status_code == 409
    assert 3 in setup_of(record.roster).plan


def test_to_a_stranger_or_visitor_the_page_does_not_exist(post, record, client, make_user):
    client.force_login(make_user("eve"))
    assert client.get(url(record)).status_code == post("add-budget", points=3).status_code == 404
    client.logout()
    assert client.get(url(record)).status_code == post("add-budget", points=3).status_code == 404
    assert setup_of(record.roster) == Setup()


def test_another_rulesets_roster_has_no_plan_and_is_not_offered(client, member, import_system):
    revision = import_system("heresy-3e")
    record = services.create(member, edits.new_roster(library.game_data(revision), "Far"), revision)
    client.force_login(member)
    assert client.get(url(record)).status_code == 404
    assert str(record.pk) not in client.get(reverse("rosters:gambit")).text


def test_a_warning_in_the_builder_leads_to_the_budget_at_fault(client, record):
    setup = Setup(plan={3: Basket((Purchase("camouflage"),))})
    services.apply_edit(record, record.version, lambda r, _: with_setup(r, setup), label="Plan")
    link = Tab(client, record).problem("Stratagem plan for 3 SP")
    assert urljoin(record.get_absolute_url(), link.get("href")) == f"{url(record)}?budget=3"
    assert link.get("data-go") is None
