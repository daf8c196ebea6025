from dataclasses import replace

import pytest
from django.test import Client
from django.urls import reverse
from lxml import html

from listbuilder.odds import heat, sources
from listbuilder.rosters import services
from rules_engine.combat.sides import Models, Side, Situation, Weapon
from rules_engine.roster import edits
from tests.odds.armies import RULESETS, saved_example
from tests.odds.driving import OddsPage

RIFLE = Weapon("Rifle", {"type": "Assault 1", "S": "4", "AP": "-"})
LINE = {"WS": "4", "BS": "4", "S": "4", "T": "4", "W": "1", "I": "4", "A": "1", "Sv": "4+"}
SQUAD = heat.Entry("x", "squad", Side("Squad", (Models("Man", 10, LINE, (RIFLE,)),)), "Squad")
TANK = heat.Entry("x", "tank", Side("Tank", (Models("Tank", 1, {"AV": "14"}),)), "Tank")


def grid(attackers, targets):
    situations = map(Situation, heat.PHASES)
    return heat.Grid(sources.combat_of("playtest6"), attackers, targets, situations, {})


@pytest.fixture
def record(member, client, starters):
    client.force_login(member)
    return saved_example(member, "playtest6", "Mine")


def test_a_cell_is_the_share_of_the_target_that_is_destroyed():
    ((cell,),) = grid([SQUAD], [SQUAD]).phases["shooting"]
    assert cell.share == pytest.approx((4 / 6) * (3 / 6) * (3 / 6))
    assert (cell.text, cell.summary) == ("17", "1.7 slain")


def test_what_nothing_can_hurt_is_pointed_out():
    assert [cell.target for cell in grid([SQUAD], [SQUAD, TANK]).gaps] == [TANK]


def test_a_unit_that_cannot_be_read_marks_its_own_cells_only():
    odd = replace(SQUAD, side=Side("Odd", (Models("Odd", 1, LINE | {"T": "tough"}),)))
    (row,) = grid([SQUAD], [odd, SQUAD]).phases["shooting"]
    assert [cell.text for cell in row] == ["?", "17"]


def test_units_past_the_most_that_fit_are_named_as_left_out(monkeypatch):
    monkeypatch.setattr(heat, "MOST_UNITS", 1)
    assert grid([SQUAD], [SQUAD, TANK]).left_out == [TANK]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_visitor_gets_a_heat_map_whose_cells_lead_to_the_same_odds(client, starters, ruleset):
    page = html.fromstring(client.get(reverse("odds:armies"), {"ruleset": ruleset}).content)
    drawn = client.get(page.xpath("//*[@hx-trigger='load']/@hx-get")[0]).context["grid"]
    assert not drawn.is_partial
    cell = max(drawn.cells, key=lambda cell: cell.slain)
    odds = OddsPage(client, cell.url).send(**{"o-morale": None})
    assert odds.slain == [pytest.approx(cell.slain)]


def test_a_rosters_page_has_both_directions(client, record):
    directions = client.get(reverse("odds:roster", args=[record.pk])).context["directions"]
    (mine, theirs, _), (back, again, _) = directions
    assert (mine.label, again.label, back) == ("Mine", "Mine", theirs)


def test_units_that_are_alike_share_a_row(record):
    before = heat.entries(sources.RosterSource(record))
    services.apply_edit(record, record.version, lambda r, d: edits.duplicate(r, d, before[0].id)[0])
    after = heat.entries(sources.RosterSource(record))
    assert (len(after), after[0].copies) == (len(before), before[0].copies + 1)


def test_only_its_owner_sees_a_rosters_odds(client, record, make_user):
    key, top = f"roster:{record.pk}", services.report_for(record).units[0].id
    stranger = Client()
    stranger.force_login(make_user("eve"))
    for address in (
        reverse("odds:roster", args=[record.pk]),
        reverse("odds:typical", args=[record.pk, top]),
        f"{reverse('odds:grid')}?ruleset=playtest6&of={key}&on={key}",
    ):
        assert [c.get(address).status_code for c in (client, stranger, Client())] == [200, 404, 404]
