import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.formats.league.reading import read_players, read_results
from rules_engine.formats.league.sheets import BadRows
from rules_engine.formats.league.writing import write_players, write_results, write_standings
from rules_engine.league.model import Adjustment, Forfeit, Game, Ladder, League, Player
from rules_engine.league.names import clean, name_key
from tests.league.events import league, wins

HEADER = "round,player_a,player_b,score_a,score_b\n"
ROWS = "1,Zoë,Al Bo,12.5,3\n1,Cy,,,\n2,Cy,Zoë,4,4\n"
CLEAN = HEADER + ROWS
EXPECTED = League(
    (Player("zoë", "Zoë"), Player("al bo", "Al Bo"), Player("cy", "Cy")),
    (Game(1, "zoë", "al bo", 12.5, 3), Game(1, "cy"), Game(2, "cy", "zoë", 4, 4)),
)
seeded = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def faults(text, read=read_results):
    with pytest.raises(BadRows) as refusal:
        read(text.encode())
    return list(refusal.value.faults)


def rows_of(content, delimiter=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


SAVED = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal comma": CLEAN.replace("12.5", '"12,5"'),
    "tabs": CLEAN.replace(",", "\t"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": 'Winter league, round 2; "results\n,,,,\nRound,2\n\n' + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "margin column": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "synonyms": "ROUND #,Player 1,Player 2,P1 VP,P2 VP,Notes\n" + ROWS,
    "opponent": 'Week,Name,Opponent,Score,"Opponent\'s\nscore"\n' + ROWS,
    "twin headings": "Rd,Player,Score,Player,Score\n1,Zoë,12.5,Al Bo,3\n1,Cy\n2,Cy,4,Zoë,4",
    "names as typed": CLEAN.replace("2,Cy,Zoë", "2, CY ,zoe\u0308\xa0").replace(" Bo", "  Bo"),
    "bye in words": CLEAN.replace("Cy,,,", "Cy,BYE,20,-"),
    "a block for each round": CLEAN.replace("2,Cy", f"Round 2\n{HEADER}R2,Cy"),
    "out of order": HEADER + "1,Zoë,Al Bo,12.5,3\n2,Cy,Zoë,4,4\n1.0,Cy,,,\n",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_as_clubs_save_it_reads_like_a_clean_one(how):
    assert read_results(SAVED[how].encode()) == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8-sig", ["Zoë", "李雷"]),
        ("utf-16", ["Zoë", "李雷"]),
        ("cp1252", ["José", "Søren O’Neill", "Šimon", "Françoise"]),
        ("cp1252", ["José £5"]),
        ("cp1252", ["Þórður"]),
        ("cp1250", ["Łukasz", "Michał", "Żaneta"]),
        ("cp1251", ["Иван", "Ольга", "Ян"]),
        ("cp1254", ["Işık", "Gökhan", "Çağlar"]),
        ("mac_roman", ["Björn", "Jürgen", "Zoë"]),
        ("cp850", ["Björn", "Jürgen", "Zoë"]),
    ],
)
def test_names_survive_their_encoding(encoding, names):
    players = read_players("\r\n".join(["Name", *names]).encode(encoding))
    assert [player.name for player in players] == names


@pytest.mark.parametrize(
    ("text", "value"), [("1 250", 1250), ("1.250,5", 1250.5), ("1,250.5", 1250.5), ("−2", -2)]
)
def test_numbers_may_group_their_digits(text, value):
    content = f"{HEADER.replace(',', ';')}1;A;B;{text};0".encode()
    assert read_results(content).games[0].score_a == value


def test_an_ambiguous_number_is_settled_by_the_rest_of_the_sheet_or_refused():
    header = HEADER.replace(",", ";")
    assert read_results(f"{header}1;A;B;1.250;0,5".encode()).games[0].score_a == 1250
    assert "could be 1250 or a decimal" in faults(f"{header}1;A;B;1.250;0")[0]


def test_every_fault_is_named_by_its_line():
    rows = ['1,"A\nA",B,1,0', "", "x,C,D,1,0", "1,b,E,nan,0", "2,A,a,1,0", "3,,B,1,0", "4,A,B,1,"]
    assert faults("Title\n" + HEADER + "\n".join([*rows, "5,A,B,1,5,2", '6,"A,B,1,0', "7"])) == [
        "Line 6: round “x” is not a whole number from 1 up.",
        "Line 7: score_a “nan” is not a number.",
        "Line 7: B already has a game in round 1, on line 3.",
        "Line 8: A is on both sides of the game.",
        "Line 9: player_a is empty.",
        "Line 10: score_b is empty. Only a bye has no scores.",
        "Line 11: there are more cells than the header's 5. "
        "Put quotes around a name or number that holds “,”.",
        "Line 12: a quotation mark is never closed, or a cell is too long.",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (HEADER.encode(), "no games"),
        (b"5,Ann,Bob,3,0", "No header"),
        (b"round,player_a,player_b,score_a\n", "no score_b column"),
        (HEADER.replace("\n", ",score_a\n").encode(), "too many columns"),
        (b"PK\x03\x04", "as CSV"),
    ],
)
def test_a_file_that_is_no_results_sheet_says_why(content, cause):
    with pytest.raises(UnreadableInput, match=cause):
        read_results(content)


def test_the_limits_are_named():
    with pytest.raises(LimitExceeded, match="5 MB"):
        read_results(b" " * (5 * 2**20 + 1))
    with pytest.raises(LimitExceeded, match="2,048"):
        read_results((HEADER + "".join(f"1,p{n}\n" for n in range(2049))).encode())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Players\nName\nLee, Ann", Player("lee, ann", "Lee, Ann")),
        ("Surname;First name;Club;Army\nLee;Ann;X;Orks", Player("ann lee", "Ann Lee", "X", "Orks")),
        ("Name;Vorname\nLee;Ann", Player("ann lee", "Ann Lee")),
        ("Name,Surname\nAnn,Lee", Player("ann lee", "Ann Lee")),
    ],
)
def test_players_are_read_under_the_usual_headings(text, expected):
    assert read_players(text.encode()) == (expected,)


def test_a_player_listed_twice_is_refused():
    assert faults("name\nAnn\n\nANN", read_players) == ["Line 4: ANN is already on line 2."]


awkward = st.text("=+-@'\";, \t\nxé", min_size=1, max_size=8).map(lambda text: clean(text + "z"))


@seeded
@given(st.lists(awkward, min_size=3, max_size=3, unique_by=name_key), awkward)
def test_an_export_holds_no_formula_and_imports_back(names, label):
    players = tuple(Player(name_key(name), name, faction=label) for name in names)
    a, b, c = (player.id for player in players)
    games = (
        *(Game(1, a, b, 1.125, 3, 2, 1, table=4), Game(1, c)),
        *(Game(2, a, c, forfeit=Forfeit.B), Game(3, b, c, forfeit=Forfeit.BOTH)),
        *(Game(4, a, b, 5, 5, winner=b), Game(5, a, c)),
    )
    event = League(players, games)
    entered = tuple(replace(one, team=label, first_round=2, last_round=3) for one in players)
    assert read_results(write_results(event)) == event
    assert read_players(write_players(League(entered))) == entered
    for content in (write_results(event), write_players(event), write_standings(event)):
        cells = [cell for mark in ",;" for row in rows_of(content, mark) for cell in row]
        assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]


def test_namesakes_and_a_player_called_bye_stay_themselves():
    players = Player("1", "Sam"), Player("2", "sam"), Player("3", "Bye")
    event = league(players, *wins(1, "12", "13"), ladder=Ladder())
    names = [player.name for player in read_results(write_results(event)).players]
    assert names == ["Sam", "sam (2)", "Bye (1)"]


def test_standings_keep_negative_numbers_as_numbers():
    event = league("AB", Game(1, "A", "B", 7, 2), adjustments=(Adjustment("B", -1.5),))
    header, _, last = rows_of(write_standings(event))
    row = dict(zip(header, last, strict=True))
    assert (row["rank"], row["points"], row["strength_of_schedule"]) == ("2", "-1.5", "3")


@seeded
@given(st.binary(max_size=12), st.integers(0, len(CLEAN)))
def test_a_damaged_file_is_read_or_refused_plainly(junk, at):
    content = CLEAN.encode()
    try:
        assert read_results(content[:at] + junk + content[at:]).games
    except UnreadableInput as refusal:
        message = str(refusal)
        assert message.endswith(".")
