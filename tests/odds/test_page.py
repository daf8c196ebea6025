from dataclasses import replace

import pytest
from django.test import Client

from listbuilder.odds import chart, picks
from listbuilder.odds.armies import Army
from listbuilder.odds.models import Snapshot
from listbuilder.odds.page import Page
from listbuilder.odds.wording import percent
from listbuilder.rosters import services
from rules_engine.combat.from_units import saved_effects
from rules_engine.combat.sides import Effect, Models, Side
from rules_engine.roster import edits
from rules_engine.rulesets import check
from tests.odds.armies import RULESETS, example, saved_example
from tests.odds.driving import OddsPage

pytestmark = pytest.mark.usefixtures("starters")

TEN_SHOTS = 10 * (4 / 6) * (3 / 6) * (3 / 6)


@pytest.fixture
def record(member, client, starters):
    client.force_login(member)
    return saved_example(member, "playtest6", "Secret plan")


@pytest.fixture
def typed(client):
    """Ten shots that hit on 3+, wound on 4+ and are saved on 4+."""
    page = OddsPage(client, ruleset="eleventh", **{"a-from": "typed", "t-from": "typed"})
    return page.send(
        **{"a-0-count": "10", "t-0-count": "20", "o-morale": None},
        **page.fill("a-0-0", A="1", BS="3+", S="4", AP="0", D="1"),
        **page.fill("t-0", T="4", W="1", Sv="4+"),
    )


def first_unit(page):
    return page.response.context["matchup"].corners["a"].pick.unit


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_visitor_gets_odds_and_a_roll_at_once_in_every_phase(client, ruleset):
    page = OddsPage(client, ruleset=ruleset)
    assert page.slain[0] > 0
    for phase, _ in page.response.context["matchup"].combat.phases:
        page.send("roll", phase=phase)
        (result,) = page.answer.results
        (column,) = (column for column in result.columns if column.is_rolled)
        assert column.exactly > 0
        assert "slain" in page.text("rolled")
    assert "sessionid" not in client.cookies


def test_typed_profiles_give_the_chances_worked_out_by_hand(typed):
    assert typed.slain == [pytest.approx(TEN_SHOTS)]
    assert typed.answer.results[0].columns[1].at_least == pytest.approx(1 - (5 / 6) ** 10)
    assert "Hit 3+ 6.67 of 10" in typed.text("funnels")
    assert "3.33Damage per 100 points" in typed.send(a_points="50").text("outcome")


def test_the_situation_changes_the_odds_and_is_in_the_address(typed):
    typed.send(
        **{"a-0-0-rules": "Rapid Fire 1", "distance": "12"}, **typed.fill("a-0-0", Range="24")
    )
    assert OddsPage(Client(), typed.address).slain == [pytest.approx(2 * TEN_SHOTS)]


def test_two_loadouts_are_compared_against_one_target(typed):
    typed.send("compare").send(**{"b-0-count": "20"})
    assert typed.slain == pytest.approx([TEN_SHOTS, 2 * TEN_SHOTS])
    assert "Models slain1.673.33" in typed.text("comparison")
    assert len(OddsPage(Client(), typed.address).send("drop").slain) == 1


def test_ticked_weapons_are_the_only_ones_used(typed):
    typed.send("add-weapon:a:0")
    typed.send(**typed.fill("a-0-1", A="1", BS="6+", S="4", AP="0", D="1"))
    assert typed.slain == [pytest.approx(1.25 * TEN_SHOTS)]
    typed.send(a_shooting="Weapon 2")
    assert OddsPage(Client(), typed.address).slain == [pytest.approx(TEN_SHOTS / 4)]
    assert typed.send("remove:a:0-1").send().slain == [pytest.approx(TEN_SHOTS)]


def test_a_starred_value_is_asked_for_and_its_question_stays(typed):
    typed.send(**typed.fill("a-0-0", S="*"))
    assert typed.slain == [0]
    (field,) = typed.form.get_element_by_id("questions").iter("input")
    typed.send(**{field.name: "4"})
    assert typed.slain == [pytest.approx(TEN_SHOTS)]
    assert typed.form.inputs[field.name].value == "4"


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [("distance", "far", "Distance"), ("a-0-count", "9999", "500"), ("a-points", "-", "Points")],
)
def test_a_nonsense_value_is_named_and_nothing_typed_is_lost(typed, field, value, words):
    before = typed.form.inputs[field].value
    typed.send(**{field: value, "t-name": "Renamed", "a-name": "Renamed too"})
    assert words in typed.text("fault")
    assert typed.form.inputs[field].value == value
    assert typed.send(**{field: before}).slain == [pytest.approx(TEN_SHOTS)]
    assert (typed.side("a").name, typed.side("t").name) == ("Renamed too", "Renamed")


def test_an_added_effect_stands_for_a_rule_that_was_not_applied(typed):
    typed.send(**{"t-0-rules": "<b>Ward</b>"})
    assert "<b>Ward</b> Not applied" in typed.text("rules-of-t")
    combat = typed.response.context["matchup"].combat
    kind = next(effect.key for effect in combat.effects if "nvulnerable" in effect.label)
    typed.send("edit-effect:t:<b>Ward</b>").send(**{"effect-kind": kind})
    value = typed.form.inputs[f"effect-value-{kind}"]
    two = next(option for option in getattr(value, "value_options", ["2"]) if "2" in option)
    value.value = two
    typed.send("add-effect:t")
    assert "Not applied" not in typed.text("rules-of-t")
    assert typed.slain == [pytest.approx(TEN_SHOTS / 3)]
    assert typed.send("remove-effect:t:0").slain == [pytest.approx(TEN_SHOTS)]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_untouched_copy_is_the_same_unit(client, ruleset):
    page = OddsPage(client, ruleset=ruleset)
    before = page.side("a"), page.side("t")
    page.send("copy:a").send("copy:t").send()
    assert "a-0-count" in page.form.inputs
    assert (page.side("a"), page.side("t")) == before


def test_a_unit_can_come_from_a_codex(client):
    page = OddsPage(client)
    codex = next(key for key in page.form.inputs["t-from"].value_options if "codex" in key)
    last = page.send(t_from=codex).form.inputs["t-unit"].findall(".//option")[-1]
    assert page.send(t_unit=last.get("value")).side("t").name == last.text


def test_changing_the_ruleset_starts_afresh(client):
    page = OddsPage(client).send(ruleset="heresy3")
    assert page.side("a") == OddsPage(client, ruleset="heresy3").side("a")


@pytest.mark.parametrize(
    ("ruleset", "squad", "joiners"),
    [
        ("playtest6", "Pressed Crew", ["Tide Baron", "Brine Witch"]),
        ("heresy3", "Breaker Gang", ["Margrave", "Shift Captain"]),
        ("ninth", "Tenor Guard", []),
        ("eleventh", "Pickers", []),
    ],
)
def test_only_those_who_may_join_a_squad_are_offered(ruleset, squad, joiners):
    army = Army(check(*example(ruleset)))
    host = next(each for each in army.fielded if each.label == squad)
    assert [label for _, label in army.companions(host.id)] == joiners


def test_a_leader_that_the_roster_leaves_alone_can_join_the_units_it_may_lead():
    roster, data = example("eleventh")
    [force] = roster.forces
    alone = tuple(replace(top, associations=()) for top in force.selections)
    army = Army(check(replace(roster, forces=(replace(force, selections=alone),)), data))
    hedgers = next(each for each in army.fielded if each.label == "Hedgers")
    assert "Orchard Reeve" in [label for _, label in army.companions(hedgers.id)]


def test_a_lone_character_can_join_a_squad(client):
    page = OddsPage(client)
    alone = page.side("a").count
    assert (
        page.send(a_with=page.form.inputs["a-with"].value_options[1]).side("a").count == alone + 1
    )


def test_attached_leaders_fight_with_their_unit(member):
    report = services.report_for(saved_example(member, "eleventh", "Led"))
    led = {
        bodyguard.id: top.id
        for top in report.evaluation.selections
        for attachment in report.attachments(top)
        for bodyguard in attachment.chosen
    }
    fielded = [[unit.id for unit in each.members] for each in Army(report).fielded]
    assert led
    for bodyguard, leader in led.items():
        assert any(ids[0] == bodyguard and leader in ids for ids in fielded)
        assert [leader] not in fielded


def test_a_shared_address_shows_nothing_of_the_roster_and_outlives_it(client, record):
    mine = OddsPage(client)
    assert mine.form.inputs["a-from"].value == f"roster:{record.pk}"
    unit = first_unit(mine)
    services.apply_edit(
        record, record.version, lambda r, d: edits.customise(r, d, unit, name="New")
    )
    later = OddsPage(client, mine.address)
    assert (later.side("a"), "has changed" in later.text("corner-a")) == (mine.side("a"), True)
    assert later.send("refresh:a").side("a").name == "New"
    for _ in range(2):
        theirs = OddsPage(Client(), mine.address)
        assert theirs.send().slain == mine.slain
        assert str(record.pk) not in theirs.markup + mine.address
        assert "Secret plan" not in theirs.markup
        services.delete(record)


def test_a_stranger_cannot_pick_from_a_roster_by_its_id(client, record, make_user):
    own = OddsPage(client)
    client.force_login(make_user("eve"))
    page = OddsPage(client, **{"a-from": f"roster:{record.pk}", "a-unit": first_unit(own)})
    assert page.form.inputs["a-from"].value.startswith("example:")


def add_to_hit(page, **more):
    page.send("edit-effect:a:Drill").send(**{"effect-kind": "hit"})
    return page.send("add-effect:a", **{"effect-value-hit": "1"} | more)


def effects_in(record):
    record.refresh_from_db()
    return [effect for unit in services.report_for(record).units for effect in saved_effects(unit)]


def test_an_owners_effect_is_saved_with_the_unit(client, record):
    page = OddsPage(client)
    before = page.slain
    assert add_to_hit(page).slain > before
    assert effects_in(record) == [Effect("hit", "1", "", "Drill")]
    assert OddsPage(client).slain == page.slain
    assert page.send("remove-effect:a:0").slain == before
    assert effects_in(record) == []


def test_a_strangers_effect_never_reaches_the_roster(client, record):
    page = OddsPage(Client(), OddsPage(client).address)
    assert add_to_hit(page, a_version=record.version).side("a").effects
    assert effects_in(record) == []


@pytest.mark.parametrize(
    ("change", "status"), [({"a-version": "1"}, 409), ({"effect-value-hit": "lots"}, 422)]
)
def test_a_stale_or_nonsense_effect_is_refused(client, record, change, status):
    assert add_to_hit(OddsPage(client), **change).response.status_code == status
    assert effects_in(record) == []


def test_a_guest_picks_from_their_own_roster(client):
    from listbuilder.codices.models import Faction
    from listbuilder.rosters.models import Roster

    client.post("/rosters/new/", {"faction": Faction.objects.current()[0].pk, "points": 500})
    record = Roster.objects.get()
    page = OddsPage(client, **{"a-from": f"roster:{record.pk}"})
    assert page.form.inputs["a-from"].value == f"roster:{record.pk}"
    assert "Pick another unit" in page.text("fault")


def test_a_mangled_address_says_so(client):
    page = OddsPage(client, a="00\0", t="f" * 20, phase="lunch", cover="9", ruleset="x")
    assert "not on this server" in page.markup
    assert page.slain


def test_a_first_version_snapshot_opens():
    document = """{"version": 1, "ruleset": "ninth", "side": {"name": "Guards",
        "models": [{"name": "Guard", "count": 5, "stats": {"T": "3"}}]}}"""
    Snapshot.objects.create(digest="ab", document=document)
    assert picks.load("ab").side == Side("Guards", (Models("Guard", 5, {"T": "3"}),))


def test_a_wide_chart_is_drawn_in_ranges_that_lose_nothing():
    spread = dict.fromkeys(range(100, 200), 0.01)
    columns = chart.columns(spread, chart.span([spread]), rolled=107)
    assert [column.label for column in columns if column.is_rolled] == ["105–109"]
    assert sum(column.exactly for column in columns) == pytest.approx(1)
    assert columns[-1].at_least == pytest.approx(0.05)


def test_only_what_is_certain_reads_as_all_or_nothing():
    chances = (0, 1e-6, 0.125, 1 - 1e-6, 1)
    assert list(map(percent, chances)) == ["0%", "<0.1%", "12.5%", ">99.9%", "100%"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_effect_in_the_menu_can_be_added(client, ruleset):
    page = OddsPage(client, ruleset=ruleset, phase="melee")
    matchup = page.response.context["matchup"]
    for setting in matchup.combat.effects:
        value = setting.choices[0][0] if setting.choices else "2"
        data = {"effect-kind": setting.key, f"effect-value-{setting.key}": value}
        matchup.data = data | {"effect-phase": "melee"}
        Page(matchup).press("add-effect:a")
    assert len(matchup.corners["a"].side.effects) == len(matchup.combat.effects)
    assert not Page(matchup).context()["answer"].fault
