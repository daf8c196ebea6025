"""A small codex in two editions, and a list for it whose prices are added up by hand."""

from functools import cache

from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.rosters import read_roster
from rules_engine.rulesets import check

CODEX = """\
codex: Quay Watch
format: 1
ruleset: playtest6
weapons:
  Pistol: 12" 3 - Pistol
  Rifle: 24" 3 - Rapid Fire 1
  Burner: Template 4 5 Assault 1
  Slug gun: 36" 5 4 Heavy 3
  Hook, line and sinker: 12" 4 - Assault 1
wargear:
  Watcher's lamp: {text: Bright.}
units:
  Reeve:
    slot: HQ
    points: 40
    stats: 4 4 3 3 3 3 3 9 5+
    gear: [Pistol]
    options:
      - add: {Watcher's lamp: 15, "Hook, line and sinker": 7}
  Patrol:
    slot: Troops
    models:
      Sergeant:
        points: 12
        stats: 3 3 3 3 1 3 2 8 5+
        gear: [Pistol]
      Constable:
        count: 4-9
        points: 6
        stats: 3 3 3 3 1 3 1 7 5+
        gear: [Rifle]
        options:
          - {who: 1 per 5, swap: Rifle, for: {Burner: 5, Slug gun: 10}}
  Lookout:
    slot: Elites
    points: 20
    stats: 3 4 3 3 1 3 1 7 5+
    gear: [Rifle]
"""

NEWER = (
    CODEX[: CODEX.index("  Lookout:")]
    .replace("points: 6", "points: 7")
    .replace("Watcher's lamp: 15, ", "")
    .replace('Rifle: 24" 3', 'Rifle: 30" 3')
)

LIST = """\
Night Shift (215 points)

Quay Watch

Reeve (62 points)
  • 1x Pistol
  • 1x Watcher's lamp
  • 1x Hook, line and sinker

Patrol (81 points)
  • 1x Sergeant
     ◦ 1x Pistol
  • 9x Constable
     ◦ 7x Rifle
     ◦ 1x Burner
     ◦ 1x Slug gun

Patrol (36 points)

Lookout (20 points)
"""
PRICES = [
    ("Reeve", 40 + 15 + 7),
    ("Patrol", 12 + 9 * 6 + 5 + 10),
    ("Patrol", 12 + 4 * 6),
    ("Lookout", 20),
]


@cache
def data(codex=CODEX):
    return read_game_data([("quay-watch.yaml", codex.encode())])[0]


def read(text=LIST, choices=None, games=None):
    content = text if isinstance(text, bytes) else text.encode()
    return read_roster("list.txt", content, games or [data()], choices)


def judged(reading):
    return check(reading.roster, reading.data)


def prices(reading):
    return [(top.name, top.points) for top in judged(reading).evaluation.selections if top.points]


def store(codex=CODEX):
    from listbuilder.codices.importing import import_files

    return import_files([("quay-watch.yaml", codex.encode())], origin="quay-watch.yaml")[0].revision


def saved(owner, text=LIST):
    from listbuilder.rosters import services

    return services.create(owner, read(text).roster, store())
