import pytest

from listbuilder.codices import importing, library
from listbuilder.codices.files import read_path, starter_files
from listbuilder.codices.importing import import_files, load_starters
from listbuilder.codices.indexing import FactionIndex
from listbuilder.codices.models import GameSystem, Revision, Slot, SourceFile
from rules_engine import limits
from rules_engine.errors import UnreadableInput
from tests.codices.data import catalogue, everything_stored, game, on_offer, system, zipped

pytestmark = pytest.mark.django_db


def store(files, **options):
    (imported,) = import_files(files, **{"origin": "test", **options})
    return imported.revision


def price(revision, name="Wardens"):
    return library.game_data(revision).faction(name).roots.entries[0].prices["pts"]


def test_an_import_lists_factions_entries_charts_and_slots():
    faction = store(game()).factions.get()
    slot = Slot.objects.get(chart__faction=faction)
    assert list(faction.entries.values_list("name", "role")) == [("Pikes", "Line")]
    assert (slot.chart.name, slot.name, slot.allowance) == ("Host", "Line", "2 to 6")


def test_the_same_content_is_one_revision_however_it_is_packed():
    first = store(game())
    renamed = [(f"folder/x{name}", content) for name, content in reversed(game())]
    (again,) = import_files([("data.zip", zipped(renamed))], origin="other")
    assert (again.revision, again.is_new) == (first, False)


def test_new_content_is_a_new_revision_though_its_stated_number_is_the_same():
    old, new = store(game(price=35)), store(game(price=40))
    assert (price(old), price(new)) == (35, 40)
    assert on_offer() == {"Wardens": new}
    assert library.newer_revision(old, "Wardens") == new
    assert library.newer_revision(new, "Wardens") is None
    assert SourceFile.objects.count() == 3


def test_importing_old_data_again_goes_back_to_it():
    old = store(game(price=35))
    store(game(price=40))
    store(game(price=35))
    assert on_offer() == {"Wardens": old}


def test_a_faction_missing_from_a_later_upload_stays_on_offer():
    first, second = store(game()), store(game(name="Raiders"))
    assert on_offer() == {"Wardens": first, "Raiders": second}


def test_a_faction_that_its_repository_dropped_is_withdrawn():
    store(game(), complete=True)
    latest = store(game(name="Raiders"), complete=True)
    assert on_offer() == {"Raiders": latest}


def test_editions_that_share_an_id_are_different_games():
    eighth = store([("a.gst", system("Skirmish 8th Edition")), ("a.cat", catalogue())])
    store([("a.gst", system("Skirmish 9th Edition")), ("a.cat", catalogue())])
    assert GameSystem.objects.count() == 2
    assert library.newer_revision(eighth, "Wardens") is None


def test_a_lone_catalogue_joins_its_stored_game_system():
    store(game())
    joined = store([("raiders.cat", catalogue("Raiders"))])
    assert on_offer() == {"Raiders": joined, "Wardens": joined}


def test_a_lone_catalogue_replaces_its_older_self_beside_that_ones_neighbours():
    store([*game(), ("allies.cat", catalogue("Allies"))])
    store(game(name="Raiders"))
    joined = store([("wardens.cat", catalogue(price=50))])
    assert [faction.name for faction in joined.factions.all()] == ["Allies", "Wardens"]
    assert price(joined) == 50


def test_a_lone_game_system_keeps_the_stored_catalogues():
    store(game())
    renamed = store([("game.gst", system("Skirmish, 2nd Edition revised"))])
    assert on_offer() == {"Wardens": renamed}


def test_an_unknown_construct_is_named_and_does_not_stop_the_import():
    modifier = '<modifiers><modifier type="transmute" field="name" value="x"/></modifiers>'
    (note,) = store(game(inside=modifier)).notes
    assert "transmute" in note


LOOP = """<sharedSelectionEntries><selectionEntry id="knot" name="Knot"><entryLinks>
  <entryLink id="again" targetId="knot" type="selectionEntry"/>
</entryLinks></selectionEntry></sharedSelectionEntries>"""
DEEP = (
    '<selectionEntries><selectionEntry id="d">' * 101 + "</selectionEntry></selectionEntries>" * 101
)
ENTITIES = b'<!DOCTYPE c [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + catalogue(unit="&b;")
BAD_INPUT = {
    "broken zip": [("data.zip", zipped(game(price=1))[:-40])],
    "cut off": [("game.gst", system()), ("wardens.cat", catalogue()[:-60])],
    "entity expansion": [("game.gst", system()), ("wardens.cat", ENTITIES)],
    "no game system": [("stray.cat", catalogue(system_id="another"))],
    "link loop": game(extra=LOOP),
    "100 deep": game(inside=DEEP),
    "2,000 files": [("data.zip", zipped((f"{n}.cat", b"") for n in range(2001)))],
    "no game system, catalogue or codex": [("data.zip", zipped([("readme.txt", b"Hello")]))],
    "is empty": [("wardens.cat", b"")],
}


@pytest.mark.parametrize("cause", BAD_INPUT)
def test_bad_input_is_refused_by_its_cause_and_changes_nothing(cause):
    store(game())
    before = everything_stored()
    good_company = [("other.gst", system("Other", "other"))] if "codex" not in cause else []
    with pytest.raises(UnreadableInput, match=cause):
        import_files([*good_company, *BAD_INPUT[cause]], origin="test", complete=True)
    assert everything_stored() == before


def test_a_fault_while_saving_leaves_nothing_half_stored(monkeypatch):
    store(game())
    before = everything_stored()

    def fail(index, revision):
        raise OSError("No space left on device")

    monkeypatch.setattr(FactionIndex, "save", fail)
    with pytest.raises(OSError, match="No space"):
        store(game(price=1), complete=True)
    assert everything_stored() == before


@pytest.mark.parametrize(
    ("start", "size", "limit"),
    [
        (b"PK\3\4", limits.DATA_PACKED_BYTES, "100 MB packed"),
        (b"<cat", limits.DATA_FILE_BYTES, "64 MB a file"),
    ],
)
def test_a_file_past_its_limit_is_refused_unread(tmp_path, start, size, limit):
    with (tmp_path / "big").open("wb") as file:
        file.write(start)
        file.truncate(size + 1)
    with pytest.raises(UnreadableInput, match=limit):
        list(read_path(tmp_path / "big"))


def test_a_folder_gives_its_data_files_and_skips_the_rest(tmp_path):
    for name in ("a.gst", "armies/b.cat", ".git/c.cat", "README.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    assert [name for name, _ in read_path(tmp_path)] == ["a.gst", "armies/b.cat"]


def test_loading_the_starters_twice_changes_nothing():
    first = load_starters()
    before = everything_stored()
    assert set(load_starters()) == set(first)
    assert everything_stored() == before
    assert len(on_offer()) == len(starter_files()) >= 2


def test_changed_starters_are_a_new_revision_and_the_old_one_stays(monkeypatch):
    old = set(load_starters())
    changed = [(name, content + b"\n# Revised\n") for name, content in starter_files()]
    monkeypatch.setattr(importing, "starter_files", lambda: changed)
    new = set(load_starters())
    assert set(on_offer().values()) == new
    assert not old & new
    assert set(Revision.objects.all()) == old | new


def test_real_fifth_edition_data_gets_the_playtest_chart(import_system):
    guard = import_system("wh40k-5e").factions.get(name="Imperial Guard")
    chart = {slot.name: slot.allowance for slot in guard.charts.get().slots.all()}
    assert (chart["HQ"], chart["Troops"]) == ("1 to 2", "2 to 6")


@pytest.mark.parametrize(
    ("stated", "shown"),
    [
        ("wh40k-5th-edition", "Warhammer 40,000 5th Edition"),
        ("night_raids", "Night Raids"),
        ("X-Wing", "X-Wing"),
    ],
)
def test_a_game_that_is_named_as_a_folder_is_shown_in_words(stated, shown):
    [imported] = import_files([("a.gst", system(stated)), ("a.cat", catalogue())], origin="test")
    data = library.game_data(imported.revision)
    assert (imported.revision.system.name, data.name, data.header.name) == (shown, shown, stated)
