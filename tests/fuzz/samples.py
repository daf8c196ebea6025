"""Sound files to start from: the starters and examples, and real ones from `../shared`."""

import json
from dataclasses import dataclass
from functools import cache, partial
from random import Random

import yaml

from rules_engine.battle.geometry.layouts import ready_made
from rules_engine.battle.geometry.maps import dump_map
from rules_engine.battle.setup import Setup
from rules_engine.catalogue.game_data import GameData
from rules_engine.formats.battlescribe import tree as trees
from rules_engine.formats.battlescribe.data_writer import write_data_zip
from rules_engine.formats.codex import read_codex
from rules_engine.formats.game_data import read_game_data, unpack
from rules_engine.formats.rosters import read_roster, write_roster
from rules_engine.roster.document import to_document
from rules_engine.rulesets import RULESETS, check
from tests.conftest import PROJECT
from tests.exchange.armies import game
from tests.fuzz.mutations import as_xml

REAL = PROJECT.parent / "shared" / "data"
STARTERS = PROJECT / "rules_engine" / "starters"
EXAMPLES = PROJECT / "examples"

_ATTACK = ("phase", "attackers", "target", "situation")
_ROOTS = ("selectionEntries", "entryLinks")
_REAL_ARMIES = (
    *("7e-necrons-1845", "8e-necrons-785", "9e-necrons-480", "10e-necrons-1205"),
    *("10e-tyranids-420", "heresy-3e-daemons-of-the-ruinstorm-2998"),
)


@dataclass(frozen=True)
class Sample:
    files: dict[str, bytes]
    """A case damages one of them."""
    data: GameData | None = None
    """What a roster is read with."""


def _of(path, data=None):
    return Sample({path.name: path.read_bytes()}, data)


def codices(real):
    return [_of(path) for path in (EXAMPLES / "codex.yaml", *sorted(STARTERS.glob("*/*.yaml")))]


def data_zips(real):
    compiled = (read_codex(*next(iter(each.files.items()))) for each in codices(real)[:2])
    return [Sample({"data.zip": write_data_zip(*files)}) for files in compiled]


@cache
def game_data(real):
    """Each game as XML and as JSON."""
    games = [unpack(each.files.items()) for each in data_zips(real)]
    found = [[trees.parse(s.name, s.content) for s in sources] for sources in games]
    for army in _REAL_ARMIES if real else ():
        found += map(partial(_cut_down, REAL / "rosters" / army / "data.zip"), range(2))
    return [
        Sample({f"{n}.{suffix}": write(*file) for n, file in enumerate(files)})
        for files in found
        for suffix, write in (("cat", as_xml), ("json", _as_json))
    ]


def _as_json(root, tree):
    return json.dumps({root: {k: v for k, v in tree.items() if k != "$json"}}).encode()


def _cut_down(path, seed):
    """A few entries of real data and all that they link to, which compile far faster."""
    files = [trees.parse(s.name, s.content) for s in unpack([(path.name, path.read_bytes())])]
    pools, pending = [], []
    for _, tree in files:
        for key in _ROOTS:
            roots = trees.items(tree, key)
            tree[key] = Random(seed).sample(roots, min(2, len(roots)))
        tree["forceEntries"] = trees.items(tree, "forceEntries")[:1]
        pending += (item for key in (*_ROOTS, "forceEntries") for item in tree[key])
        pools += ((tree, k) for k in tree if k.startswith("shared") or k == "categoryEntries")
    unused = {item["id"]: item for tree, key in pools for item in trees.items(tree, key)}
    while pending:
        item = pending.pop(0)
        if len(pending) < 150 and item.get("targetId") in unused:
            pending.append(unused.pop(item["targetId"]))
        pending += (child for key in item for child in trees.items(item, key))
    for tree, key in pools:
        tree[key] = [item for item in trees.items(tree, key) if item["id"] not in unused]
    return files


@cache
def _starter_armies():
    reports = []
    for folder in sorted(path.parent for path in STARTERS.glob("*/armies")):
        [data] = read_game_data((p.name, p.read_bytes()) for p in sorted(folder.glob("*.yaml")))
        path = min(folder.glob("armies/*.ros"), key=lambda path: path.stat().st_size)
        reports.append(check(read_roster(path.name, path.read_bytes(), [data]).roster, data))
    return reports


def _exports(*keys):
    return [
        Sample({f"army.{key}": write_roster(report, key)}, report.evaluation.data)
        for report in _starter_armies()
        for key in keys
    ]


def rosters(real):
    folders = [REAL / "rosters" / army for army in _REAL_ARMIES if real]
    saved = [_of(next(each.glob("roster.*")), game(each / "data.zip")) for each in folders]
    return _exports("ros", "rosz", "json") + saved


def documents(real):
    return [
        Sample({"army.json": json.dumps(to_document(each.roster)).encode()}, each.evaluation.data)
        for each in _starter_armies()
    ]


def text_lists(real):
    systems = {"heresy": "heresy-3e"}
    pasted = [
        _of(path, game(REAL / "systems" / f"{systems.get(edition, f'wh40k-{edition}')}.zip"))
        for path in (sorted(REAL.glob("text-lists/*.txt")) if real else ())
        for edition in [path.name.split("-")[1]]
        if edition != "11e" or "necrons-a" in path.name
    ]
    return _exports("txt", "tournament", "md", "bbcode") + pasted


def results(real):
    full = (
        "sep=;\nRound;Table;Player 1;Army;Player 2;Army;VP;VP;KP;KP;Forfeit;Winner;Status\n"
        '1;1;Zoë;Orks;"Bo; Al";Tau;12,5;3;1;2;;Zoë;\n1;;Cy;;BYE\nR2;2;Cy;;Zoë;;;;;;both;;\n'
        "3;1;Cy;;Di;;;;;;;;unreported\n"
    )
    return [_of(EXAMPLES / "results.csv"), Sample({"results.csv": full.encode()})]


def players(real):
    sheet = "First name,Surname,Team,Army,First round,Last round\nZoë,Ng,A,Orks,1,3\nAl,Bo,,,2,\n"
    return [Sample({"players.csv": sheet.encode()}), Sample({"players.csv": b"Name\nAl\nCy\n"})]


def attacks(real):
    worked = PROJECT / "tests" / "rulesets" / "strikes" / "worked_cases.yaml"
    cases = [
        {"ruleset": ruleset} | {key: value for key, value in case.items() if key in _ATTACK}
        for ruleset, listed in yaml.safe_load(worked.read_text()).items()
        for case in listed
    ]
    gun = {"range": 24, "type": "Heavy 2, Blast", "S": 7, "AP": 4, "rules": ["Rending (6+)"]}
    fighter = {"count": 3, "WS": 4, "BS": 4, "S": 4, "T": 4, "W": 2, "I": 4, "A": 2, "Ld": 8}
    fighter |= {"Sv": "3+", "Inv": "5+", "rules": ["Feel No Pain (5+)"]}
    tank = {"AV": 12, "HP": 3, "keywords": ["Tank"]}
    cases += [
        {"ruleset": ruleset, "phase": phase, "attackers": [fighter | {"weapon": weapon}]}
        | {"target": [target], "situation": {"distance": 9, "cover": "5+", "charged": True}}
        for ruleset in ("playtest6", "heresy3")
        for phase, weapon in (("shooting", gun), ("melee", {"S": "+1", "AP": 3}))
        for target in (fighter, tank)
    ]
    written = [Sample({"attack.json": json.dumps(case).encode()}) for case in cases]
    return [*map(_of, sorted(EXAMPLES.glob("attack*.yaml"))), *written]


def maps(real):
    made = ready_made(RULESETS["playtest6"].battle.tabletop).values()
    return [Sample({"map.json": json.dumps(dump_map(each)).encode()}) for each in made]


@cache
def skirmish():
    """Two small armies, to play on a map."""
    [report] = (each for each in _starter_armies() if each.ruleset.key == "playtest6")
    return Setup("playtest6", tuple(report.ruleset.army(report, n, "AB"[n]) for n in (0, 1)), 500)


def printed_values(real):
    values = ("3", "D6", "2D3+1", "1+D6", "d6 − 1", "3+", '12"', "4(5)", "Sx2", "User", "2x", "/2")
    prose = ("Heavy 2, Breaching (6+), Hatred (Orks, Eldar)", "has a 4+ invulnerable save")
    return [Sample({"value": value.encode()}) for value in (*values, *prose)]
