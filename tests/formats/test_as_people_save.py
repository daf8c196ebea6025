"""In every format, a file as people save it gives what the clean one gives."""

import json
from functools import cache

import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile

from listbuilder.editor.models import Draft
from listbuilder.rosters.models import Roster
from rules_engine.combat.sides import Situation
from rules_engine.combat.solver import solve
from rules_engine.errors import UnreadableInput
from rules_engine.formats.attack import read_attack
from rules_engine.formats.battlescribe import tree as trees
from rules_engine.formats.battlescribe.data_writer import write_data_zip
from rules_engine.formats.codex import read_codex
from rules_engine.formats.decoding import strict_json
from rules_engine.formats.game_data import compile_file, read_game_data, unpack
from rules_engine.formats.league.reading import read_players, read_results
from rules_engine.formats.rosters import read_roster, write_roster
from rules_engine.rulesets import check
from tests.formats import saving
from tests.fuzz.mutations import as_xml
from tests.fuzz.samples import EXAMPLES, STARTERS
from tests.leagues.world import World, client_of

FACTION = STARTERS / "playtest6" / "lamplighter-companies.yaml"
ARMY = STARTERS / "playtest6" / "armies" / "lamplighter-companies-500.ros"
CODEX = (EXAMPLES / "codex.yaml").read_text().replace("Harbourmaster", "Maître")
ATTACK = (EXAMPLES / "attack.yaml").read_text()
RESULTS = "round,player_a,player_b,score_a,score_b\n1,Chloé,Dev,7,5\n2,Dev,Chloé,5,9\n"
PLAYERS = "Name,Team,Army,First round,Last round\nChloé,A,Orks,1,3\nDev,B,Tau,2,4\n"


def unchanged(read, text, ways):
    clean = read(text.encode())
    for way, save in ways.items():
        assert read(save(text)) == clean, way
    return clean


def indented(document):
    return json.dumps(document, indent=1, ensure_ascii=False)


@cache
def army():
    [data] = read_game_data([(FACTION.name, FACTION.read_bytes())])
    content = ARMY.read_bytes().replace(b"Night Watch", "Veillée".encode())
    return check(read_roster(ARMY.name, content, [data]).roster, data)


@pytest.mark.parametrize("key", ["ros", "json", "txt", "tournament", "md", "bbcode"])
def test_a_roster(key):
    data, text = army().evaluation.data, write_roster(army(), key).decode()

    def read(content):
        reading = read_roster("army", content, [data])
        evaluation = check(reading.roster, data).evaluation
        return reading.roster.name, sorted(each.points for each in evaluation.selections)

    if key == "json":
        text = indented(json.loads(text))
    found = unchanged(read, text, saving.JSON if key == "json" else saving.ANY_TEXT)
    assert found == ("Veillée", [70, 85, 100, 105, 140])
    for way, pack in saving.ARCHIVE.items():
        assert read(pack(f"army.{key}", text.encode())) == found, way


@pytest.mark.parametrize("suffix", ["yaml", "cat", "json"])
def test_game_data(suffix):
    _, source = unpack([("data.zip", write_data_zip(*read_codex("codex.yaml", CODEX.encode())))])
    root, tree = trees.parse(source.name, source.content)
    text, ways = {
        "yaml": (CODEX, saving.YAML),
        "cat": (source.content.decode(), saving.ANY_TEXT),
        "json": (indented({root: tree}), saving.JSON),
    }[suffix]

    def read(content):
        last = unpack([(f"militia.{suffix}", content)])[-1]
        return repr(compile_file(last.name, last.content, last.header.id))

    found = unchanged(read, text, ways)
    assert "Maître" in found
    for way, pack in saving.ARCHIVE.items():
        assert read(pack(f"militia.{suffix}", text.encode())) == found, way


def retyped(tree, keys, change):
    return {
        key: [retyped(item, keys, change) for item in value]
        if isinstance(value, list)
        else (change(value) if key in keys else value)
        for key, value in tree.items()
    }


@pytest.mark.parametrize(
    ("keys", "change"),
    [
        ({"name", "typeName", "$text", "description"}, lambda text: text.replace(" ", "\xa0")),
        ({"type", "hidden", "primary", "value", "scope", "field"}, " {} ".format),
    ],
    ids=["no-break spaces", "spaces around keywords"],
)
def test_data_that_was_pasted_together_prices_and_fights_alike(keys, change):
    def outcome(report):
        combat = report.ruleset.combat
        sides = [combat.side(unit) for unit in report.units]
        plans = [combat.plan(side, sides[0], Situation("shooting")) for side in sides]
        return (
            report.evaluation.points,
            report.legal,
            [(p.not_applied, solve(p).slain) for p in plans],
        )

    sources = unpack(
        [("data.zip", write_data_zip(*read_codex(FACTION.name, FACTION.read_bytes())))]
    )
    parsed = [trees.parse(each.name, each.content) for each in sources]
    [data] = read_game_data(("a.cat", as_xml(r, retyped(t, keys, change))) for r, t in parsed)
    assert outcome(check(army().roster, data)) == outcome(army())


@pytest.mark.parametrize(
    ("text", "ways"),
    [(ATTACK, saving.YAML), (indented(yaml.safe_load(ATTACK)), saving.JSON)],
    ids=["yaml", "json"],
)
def test_an_attack(text, ways):
    assert (
        unchanged(lambda content: read_attack("attack", content), text, ways).attacker.count == 10
    )


def test_results_and_players():
    games = unchanged(lambda content: read_results(content).games, RESULTS, saving.CSV)
    assert [(game.a, game.score_a) for game in games] == [("chloé", 7), ("dev", 5)]
    assert [each.name for each in unchanged(read_players, PLAYERS, saving.CSV)] == ["Chloé", "Dev"]


def test_a_player_called_total_stays_if_the_row_is_a_players():
    assert read_players(f"{PLAYERS}Total,C,Eldar,1,2\n".encode())[-1].name == "Total"


def test_a_nul_inside_a_word_is_not_padding():
    with pytest.raises(UnreadableInput, match="not a text file"):
        read_players(b"Name\nAl\0ice\n")


def test_what_looks_like_a_comment_inside_a_text_is_kept():
    text = r'{"a": "http://b, ] /* \" // c", /* d */ "e": [1, ], }'
    assert json.loads(strict_json(text)) == {"a": 'http://b, ] /* " // c', "e": [1]}


@pytest.mark.one_database
def test_the_upload_pages_read_them_too(starters, make_user):
    world = World(starters, make_user)
    event, client = world.event(names=()), client_of(world.owner.user)

    def upload(path, text, **fields):
        file = SimpleUploadedFile("saved.txt", text.replace("\n", "\r\n").encode("utf-16"))
        return client.post(path, {"file": file, **fields})

    upload("/rosters/import/", write_roster(army(), "txt").decode(), save="1")
    assert Roster.objects.values_list("name", "points").get() == ("Veillée", 500)
    upload("/codices/", CODEX, **{"import": "1"})
    assert "Maître" in str(Draft.objects.get().codex)
    for kind, text in (("results", RESULTS), ("players", PLAYERS)):
        matches = upload(f"/events/{event.pk}/import/", text, kind=kind).context["matches"]
        assert len(matches) == 2
        assert "Chloé" in str(matches)
