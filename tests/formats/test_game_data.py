"""Game data as people really save it, and as it arrives broken."""

import contextlib
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine import limits as size_limits
from rules_engine.errors import LimitExceeded, MissingData, UnreadableInput
from rules_engine.formats.archives import pack
from rules_engine.formats.battlescribe.roster_reader import read_saved_roster
from rules_engine.formats.game_data import read_game_data
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from tests.games import change, entry, files, link

SYSTEM = """<?xml version="1.0" encoding="UTF-8"?>
<gameSystem id="game" name="Game" battleScribeVersion="2.03">
  <costTypes><costType id="pts" name=" pts"/></costTypes>
  <forceEntries><forceEntry id="army" name="Army"/></forceEntries>
</gameSystem>"""
CATALOGUE = """<?xml version="1.0" encoding="UTF-8"?>
<catalogue id="faction" name="Faction" gameSystemId="game" battleScribeVersion="2.03">
  <entryLinks>
    <entryLink id="left" targetId="guard"/><entryLink id="right" targetId="guard"/>
  </entryLinks>
  <sharedSelectionEntries>
    <selectionEntry id="guard" name="Élite guard" type="unit">
      <costs><cost typeId="pts" value="12.0"/></costs>
      <modifiers><modifier type="increment" field="pts" value="5"><conditions>
        <condition type="atLeast" value="1" scope="force" childId="right" shared="true"/>
      </conditions></modifier></modifiers>
    </selectionEntry>
  </sharedSelectionEntries>
</catalogue>"""


def checked(named_files):
    [data] = read_game_data(named_files)
    return data, data.check()


def with_catalogue(content, name="faction.cat"):
    return checked([("game.gst", SYSTEM.encode()), (name, content)])[0]


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CATALOGUE.encode("utf-8-sig"),
        CATALOGUE.encode("utf-16"),
        CATALOGUE.encode("utf-16-le"),
        CATALOGUE.encode("cp1252"),
        ("\r\n" + CATALOGUE.replace("\n", "\r\n")).encode(),
    ],
    ids=["bom", "utf-16", "utf-16 unmarked", "windows", "crlf and a blank line"],
)
def test_however_it_was_saved_a_catalogue_reads_the_same(content):
    assert with_catalogue(content).faction("faction").roots.entries[0].name == "Élite guard"


def test_a_repository_zip_may_hold_zips_and_other_files():
    members = {
        "repo/game.gst": SYSTEM,
        "repo/lists/faction.catz": pack("any name", CATALOGUE.encode()),
        "repo/.github/ci.yml": "on: push",
        "repo/package.json": "{ not even JSON",
        "__MACOSX/repo/._game.gst": "\0",
    }
    data, notes = checked([("repo.zip", zipped(**members))])
    assert ([faction.name for faction in data.factions], notes) == (["Faction"], [])


def test_in_battlescribe_data_a_shared_condition_on_a_link_counts_every_route_to_its_target():
    data = with_catalogue(CATALOGUE.encode())
    roster, force = edits.add_force(edits.new_roster(data, "Test"), data, "army", "faction")
    roster, _ = edits.select(roster, data, force, "left")
    assert evaluate(roster, data).points == 17


def test_an_unknown_construct_is_named_and_stops_nothing():
    odd = entry(
        "Odd",
        sparkle=True,
        modifiers=[change("triangular", "pts", 1), change("set", "name", "X", scope="galaxy")],
    )
    assert checked(files(odd))[1] == [
        "Faction: attribute “sparkle” is not understood.",
        "Faction: modifier type “triangular” is not understood.",
        "Faction: scope “galaxy” is not understood.",
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", zipped(**{"a.cat": CATALOGUE})[:-30], "broken zip"),
        ("a.catz", b"Not found", "broken zip"),
        ("a.cat", CATALOGUE[:400].encode(), "cut off or damaged XML at line"),
        ("a.json", b'{"catalogue": {"id": "a", ', "cut off or damaged JSON"),
        ("a.cat", b'<!DOCTYPE c [<!ENTITY a "aa">]><catalogue id="&a;"/>', "entity expansion"),
        ("a.cat", b"<!DOCTYPE html><html></html>", "web page"),
        ("a.cat", b"", "empty"),
        ("a.cat", CATALOGUE.replace("12.0", "twelve").encode(), "a.cat.*'twelve'"),
        ("a.cat", CATALOGUE.replace("<costs>", "<a>" * 300).encode(), "limit of 100 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_gets_a_message_that_names_the_cause(name, content, cause):
    with pytest.raises(UnreadableInput, match=cause):
        with_catalogue(content, name)


def test_a_catalogue_alone_asks_for_its_game_system():
    with pytest.raises(MissingData, match="Faction is a catalogue with no game system"):
        read_game_data([("faction.cat", CATALOGUE.encode())])


def test_an_entry_link_loop_is_named():
    shared = [entry("Egg", link("e", "Hen")), entry("Hen", link("h", "Egg"))]
    with pytest.raises(UnreadableInput, match="link loop: Egg → Hen → Egg"):
        checked(files(sharedSelectionEntries=shared))


def test_a_catalogue_link_loop_is_named():
    with pytest.raises(UnreadableInput, match="link loop: Faction → Faction"):
        checked(files(catalogueLinks=[{"targetId": "faction"}]))


def test_links_count_towards_the_limit_on_nesting():
    chain = [entry(f"e{n}", link(f"l{n}", f"e{n + 1}")) for n in range(400)]
    with pytest.raises(LimitExceeded, match="100 deep"):
        checked(files(sharedSelectionEntries=chain))


def test_a_zip_is_refused_by_the_sizes_it_states():
    with pytest.raises(LimitExceeded, match="64 MB a file"):
        read_game_data([("a.zip", zipped(**{"a.cat": bytes(size_limits.DATA_FILE_BYTES + 1)}))])
    with pytest.raises(LimitExceeded, match="2,000 files"):
        read_game_data([("a.zip", zipped(**{f"{n}.cat": "" for n in range(2001)}))])


@pytest.mark.parametrize("number", ["-3", "0.5"])
def test_a_selection_with_a_senseless_number_is_not_dropped_silently(number):
    chosen = f'<selections><selection entryId="a" name="Scout" number="{number}"/></selections>'
    saved = f"<roster><forces><force>{chosen}</force></forces></roster>"
    with pytest.raises(UnreadableInput, match="“Scout” is less than 1"):
        read_saved_roster("a.ros", saved.encode())


def test_a_roster_is_refused_past_its_limits():
    many = '<selection entryId="a"/>' * 20_001
    crowded = f"<roster><forces><force><selections>{many}</selections></force></forces></roster>"
    with pytest.raises(LimitExceeded, match="20,000 selections"):
        read_saved_roster("a.ros", crowded.encode())
    with pytest.raises(LimitExceeded, match="20 MB"):
        read_saved_roster("a.rosz", pack("a.ros", bytes(size_limits.ROSTER_BYTES + 1)))


@given(st.integers(0, len(CATALOGUE)), st.integers(0, 30), st.binary(max_size=6), st.booleans())
def test_damage_anywhere_gives_data_or_a_refusal(start, length, noise, packed):
    content = pack("a.cat", CATALOGUE.encode()) if packed else CATALOGUE.encode()
    start %= len(content)
    with contextlib.suppress(UnreadableInput):
        data = with_catalogue(content[:start] + noise + content[start + length :])
        assert data.name == "Game"
