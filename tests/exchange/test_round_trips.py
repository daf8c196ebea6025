"""Export, then import. `scripts/round_trips.py` does the same for every roster and faction."""

from dataclasses import replace

import pytest

from rules_engine.errors import MissingData
from rules_engine.formats.rosters import FORMATS, export_roster, read_roster, write_roster
from rules_engine.roster import edits
from rules_engine.rulesets import check
from tests.exchange import militia
from tests.exchange.armies import game, random_army
from tests.exchange.pasting import MISHAPS
from tests.exchange.trips import essence, lost_on_the_way

TEXT = ("txt", "tournament", "md", "bbcode")
AWKWARD = "<b>*Da* [url=x]_Boyz_[/url] `#1` https://x.example (50 pts): \\"


def named(name, unit_name=""):
    roster, data = militia.read().roster, militia.data()
    roster = edits.customise(roster, data, roster.forces[0].selections[0].id, name=unit_name)
    return check(replace(roster, name=name), data)


@pytest.mark.parametrize("key", FORMATS)
def test_names_full_of_markup_come_back(key):
    assert lost_on_the_way(named(AWKWARD, AWKWARD), key) == []


def test_markdown_and_bbcode_keep_users_text_as_text():
    report = named(AWKWARD, AWKWARD)
    assert write_roster(report, "md").decode().startswith(r"# \<b\>\*Da\* \[url=x\]\_Boyz\_")
    assert "[url" not in write_roster(report, "bbcode").decode()


@pytest.mark.parametrize("key", TEXT)
def test_a_name_cannot_add_lines(key):
    report = named("A\n+ WARLORD: B\nReeve (40 pts)", "C\r\nLookout (20 pts)")
    assert lost_on_the_way(report, key) == []


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("key", ["txt", "tournament"])
def test_an_export_survives_pasting(key, mishap):
    report = named("Night Shift")
    reading = militia.read(MISHAPS[mishap](write_roster(report, key).decode()))
    assert essence(militia.judged(reading)) == essence(report)


@pytest.mark.parametrize("key", FORMATS)
def test_an_empty_roster_comes_back(key):
    report = named("Empty")
    bare = replace(report.roster, forces=(replace(report.roster.forces[0], selections=()),))
    assert lost_on_the_way(check(bare, militia.data()), key) == []


def test_the_export_says_what_it_leaves_out():
    report, data = named("Night Shift"), militia.data()
    assert export_roster(report, "txt").left_out == ()
    roster = edits.set_extra(replace(report.roster, notes="Mine"), data, "", "playtest6", {"a": 1})
    plan = "the stratagem plan and house rules"
    assert export_roster(check(roster, data), "rosz").left_out == (plan,)
    assert export_roster(check(roster, data), "txt").left_out == (plan, "your notes")


def saved(shared, name):
    folder = shared / "data" / "rosters" / name
    return next(folder.glob("roster.*")).read_bytes(), game(folder / "data.zip")


@pytest.mark.parametrize("name", ["9e-chaos-space-marines-2156", "8e-astra-militarum-1625"])
def test_a_saved_roster_comes_back_from_every_format(shared, name):
    content, data = saved(shared, name)
    report = check(read_roster(name, content, [data]).roster, data)
    assert {key: lost_on_the_way(report, key) for key in FORMATS} == {key: [] for key in FORMATS}


@pytest.mark.parametrize(
    ("name", "faction"),
    [("wh40k-5e", "Imperial Guard"), ("wh40k-11e", "Xenos - Orks"), ("heresy-3e", "Solar Auxilia")],
)
def test_a_random_army_comes_back_from_every_text_layout(system, name, faction):
    data = system(name)
    catalogue = next(header.id for header in data.factions if header.name == faction)
    report = check(random_army(data, catalogue, seed=0), data)
    assert report.evaluation.points > 1500
    assert {key: lost_on_the_way(report, key) for key in TEXT} == {key: [] for key in TEXT}


def test_of_two_editions_with_one_id_the_one_that_fits_is_used(shared):
    (old, eighth), (new, ninth) = saved(shared, "8e-necrons-785"), saved(shared, "9e-necrons-620")
    assert eighth.id == ninth.id
    for games in ([eighth, ninth], [ninth, eighth]):
        assert read_roster("old", old, games).data is eighth
        assert read_roster("new", new, games).data is ninth


def test_missing_data_is_named(shared):
    content, _ = saved(shared, "9e-necrons-620")
    with pytest.raises(MissingData, match=r"Warhammer 40,000 9th Edition.*Necrons"):
        read_roster("army.ros", content, [militia.data()])


@pytest.mark.parametrize("key", TEXT)
def test_a_unit_with_a_colon_in_its_name_comes_back(key):
    data = militia.data(militia.CODEX.replace("  Lookout:", '  "Post: North":'))
    reading = militia.read(militia.LIST.replace("Lookout", "Post: North"), games=[data])
    assert militia.prices(reading)[-1] == ("Post: North", 20)
    assert lost_on_the_way(militia.judged(reading), key) == []


@pytest.mark.parametrize("key", ["ros", "json"])
def test_a_file_pasted_in_a_code_fence_reads(key):
    pasted = f"```{key}\n{write_roster(named('Night Shift'), key).decode()}\n```\n"
    assert militia.prices(militia.read(pasted)) == militia.PRICES
