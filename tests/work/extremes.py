"""Inputs of any size for each limit, and a way to run `rollcall` on one under caps.

The limits are written out here as the design states them, not read from the code.
"""

import json
import os
import random
import resource
import subprocess
import sys
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tests.codices import data
from tests.conftest import command_environment

MB = 1024 * 1024


@dataclass(frozen=True)
class Case:
    name: str
    limit: int
    words: str
    """Of the refusal."""
    write: Callable[[Path, int], list]
    """Writes an input of that size into a folder, and gives the command's arguments."""


@dataclass(frozen=True)
class Outcome:
    status: int
    errors: str
    seconds: float
    megabytes: float


def run(case, size, folder, *, seconds, megabytes):
    """Run the real command with at most so much processor time and address space."""

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * MB, megabytes * MB))

    command = [sys.executable, "-m", "listbuilder", *map(str, case.write(folder, size))]
    with (folder / "errors").open("w") as errors:
        options = {"stdout": subprocess.DEVNULL, "stderr": errors, "preexec_fn": cap}
        process = subprocess.Popen(command, env=command_environment(folder / "home"), **options)
        _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    spent, said = used.ru_utime + used.ru_stime, (folder / "errors").read_text()
    return Outcome(process.returncode, said, spent, used.ru_maxrss / 1024)


def _file(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def _filled(size, start, part, end="", blank=" "):
    """Exactly `size` bytes: as many parts as fit, and a few blanks."""
    parts, left = [start], size - len(start) - len(end)
    while len(next_part := part(len(parts))) <= left:
        parts.append(next_part)
        left -= len(next_part)
    return "".join([*parts, blank * left, end]).encode()


def _unit(number, prefix=""):
    """About 13 KB, with twenty options that each have a price, a limit and a profile."""
    options = "".join(
        f'<selectionEntry id="{prefix}{number}-{n}" name="Weapon {n}" type="upgrade"><costs>'
        f'<cost typeId="pts" value="{n}"/></costs><constraints><constraint id="m{number}-{n}" '
        'type="max" value="1" field="selections" scope="parent"/></constraints><profiles>'
        f'<profile id="p{number}-{n}" name="Weapon {n}" typeName="Weapon"><characteristics>'
        f'<characteristic name="Range">{n}</characteristic><characteristic name="Notes">'
        f"{f'It reaches {number} yards. ' * 8}</characteristic></characteristics></profile>"
        "</profiles></selectionEntry>"
        for n in range(20)
    )
    return (
        f'<selectionEntry id="{prefix}{number}" name="Unit {number}" type="unit"><categoryLinks>'
        f'<categoryLink id="r{number}" targetId="line" primary="true"/></categoryLinks>'
        f"<selectionEntries>{options}</selectionEntries></selectionEntry>"
    )


def _catalogue(name, size):
    start = f'<catalogue id="{name}" name="{name}" gameSystemId="game" revision="1" '
    start += 'battleScribeVersion="2.03"><selectionEntries>'
    return _filled(size, start, lambda n: _unit(n, name), "</selectionEntries></catalogue>")


def _zip(folder, files):
    with zipfile.ZipFile(folder / "game.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as made:
        made.writestr("game.gst", data.system())
        for name, content in files:
            made.writestr(name, content)
    return ["import", folder / "game.zip"]


def packed(folder, size):
    """A repository whose pictures make up the weight."""

    def write(weight):
        with zipfile.ZipFile(folder / "game.zip", "w") as made:
            for name, content in [*data.game(), ("art.png", random.Random(0).randbytes(weight))]:
                made.writestr(name, content)
        return (folder / "game.zip").stat().st_size

    write(size - write(0))
    return ["import", folder / "game.zip"]


def unpacked(folder, size):
    each, rest = divmod(size - len(data.system()), 100)
    sizes = [each + rest, *[each] * 99]
    return _zip(folder, ((f"{n}.cat", _catalogue(f"c{n}-", s)) for n, s in enumerate(sizes)))


def one_file(folder, size):
    return _zip(folder, [("big.cat", _catalogue("big", size))])


def many_files(folder, size):
    return _zip(folder, ((f"{n}.cat", data.catalogue(f"Army {n}")) for n in range(size - 1)))


def nested_xml(folder, size):
    """Levels are counted below the catalogue, of which its unit is the first."""
    opening = '<selectionEntries><selectionEntry id="e{}" name="E" type="upgrade">'
    inside = "".join(map(opening.format, range(size - 1)))
    inside += "</selectionEntry></selectionEntries>" * (size - 1)
    return _zip(folder, [("deep.cat", data.catalogue(inside=inside))])


def nested_json(folder, size):
    inside = []
    for n in range(size):
        inside = [{"id": f"e{n}", "name": "E", "type": "upgrade", "selectionEntries": inside}]
    root = {"id": "deep", "name": "Deep", "gameSystemId": "game", "selectionEntries": inside}
    return _zip(folder, [("deep.json", json.dumps({"catalogue": root}))])


def nested_links(folder, size):
    """Levels are counted below the unit."""

    def entry(n):
        link = f'<entryLink id="l{n}" targetId="e{n + 1}" type="selectionEntry"/>'
        inside = f"<entryLinks>{link}</entryLinks>" if n < size else ""
        return f'<selectionEntry id="e{n}" name="E{n}" type="upgrade">{inside}</selectionEntry>'

    shared = "".join(map(entry, range(1, size + 1)))
    first = '<entryLinks><entryLink id="l0" targetId="e1" type="selectionEntry"/></entryLinks>'
    extra = f"<sharedSelectionEntries>{shared}</sharedSelectionEntries>"
    return _zip(folder, [("deep.cat", data.catalogue(inside=first, extra=extra))])


_ROSTER = (
    '<roster name="Big" gameSystemId="game" battleScribeVersion="2.03"><forces>'
    '<force id="f" entryId="host" catalogueId="Wardens"><selections>'
)
_ROSTER_END = "</selections></force></forces></roster>"


def _selection(number, inside=""):
    return f'<selection id="s{number}" name="Pikes" entryId="Wardens-unit">{inside}</selection>'


def _validate(folder, name, content):
    game = _file(folder, "game.zip", data.zipped(data.game()))
    return ["validate", _file(folder, name, content), "--data", game, "--json"]


def roster_bytes(folder, size):
    notes = f"<customNotes>{'They hold the bridge. ' * 50}</customNotes>"
    content = _filled(size, _ROSTER, lambda n: _selection(n, notes), _ROSTER_END)
    return _validate(folder, "big.rosz", data.zipped([("big.ros", content)]))


def selections(folder, size):
    return _validate(folder, "a.ros", _ROSTER + "".join(map(_selection, range(size))) + _ROSTER_END)


def pasted(folder, size):
    """Units, each followed by a remark that matches nothing."""
    remark = "They have held the bridge since the spring. " * 14
    text = _filled(size, "Wardens\n\n", lambda n: f"Pikes (35 points)\n{remark}{n}\n\n")
    return _validate(folder, "list.txt", text)


def codex(folder, size):
    start = 'codex: Big\nformat: 1\nruleset: playtest6\nweapons:\n  Rifle: 24" 3 - Heavy 1\n'
    start += "  Burner: Template 4 5 Assault 1\nunits:\n"

    def unit(n):
        return (
            f"  Patrol {n}:\n    slot: Troops\n    models:\n      Constable {n}:\n"
            "        count: 4-9\n        points: 6\n        stats: 3 3 3 3 1 3 1 7 5+\n"
            "        gear: [Rifle]\n        options:\n"
            "          - {who: 1 per 5, swap: Rifle, for: {Burner: 5}}\n"
        )

    return ["import", _file(folder, "big.yaml", _filled(size, start, unit, blank="\n"))]


_COLUMNS = "round,player_a,player_b,score_a,score_b\n"


def _game(number, players):
    """Every round seats everybody, and no two meet twice."""
    round_, table = divmod(number - 1, players // 2)
    a, b = table, players // 2 + (table + round_) % (players // 2)
    return f"{round_ + 1},Player number {a},Player number {b},{a * b % 97},{(a + number) % 89}\n"


def csv(folder, size):
    content = _filled(size, _COLUMNS, lambda n: _game(n, 1024), blank="\n")
    return ["league", _file(folder, "results.csv", content), "--json"]


def players(folder, size):
    rows = [_game(n + 1, size - size % 2) for n in range(5 * (size // 2))]
    rows += ["1,The odd one,,,\n"] * (size % 2)
    return ["league", _file(folder, "results.csv", _COLUMNS + "".join(rows)), "--json"]


def _attack(folder, dice, models):
    weapon = {"A": 1, "S": 4, "AP": -1, "D": "D3", "rules": ["Sustained Hits 1"]}
    attack = {
        "ruleset": "eleventh",
        "attackers": [{"count": dice, "BS": "3+", "weapon": weapon}],
        "target": [{"count": models, "T": 4, "W": 3, "Sv": "3+", "rules": ["Feel No Pain 5+"]}],
    }
    return ["odds", _file(folder, "attack.json", json.dumps(attack)), "--json"]


CASES = [
    Case("data-packed", 100 * MB, "100 MB packed", packed),
    Case("data-unpacked", 500 * MB, "500 MB unpacked", unpacked),
    Case("data-file", 64 * MB, "64 MB a file", one_file),
    Case("data-files", 2_000, "2,000 files", many_files),
    Case("nested-xml", 100, "100 deep", nested_xml),
    Case("nested-json", 100, "100 deep", nested_json),
    Case("nested-links", 100, "100 deep", nested_links),
    Case("roster-bytes", 20 * MB, "20 MB", roster_bytes),
    Case("selections", 20_000, "20,000 selections", selections),
    Case("pasted-list", 5 * MB, "5 MB", pasted),
    Case("codex", 5 * MB, "5 MB", codex),
    Case("csv", 5 * MB, "5 MB", csv),
    Case("dice", 5_000, "5,000", lambda folder, size: _attack(folder, size, 500)),
    Case("models", 500, "500", lambda folder, size: _attack(folder, 5_000, size)),
    Case("players", 2_048, "2,048", players),
]
