"""Small rosters to print, from a codex whose every figure is in view here."""

from dataclasses import replace

from rules_engine.rulesets import check
from tests.formats.codex.building import Army

CODEX = """\
codex: Quay Watch
format: 1
ruleset: playtest6
rules:
  Night Eyes: |
    Sees in the dark.
    Never trips on a rope.
weapons:
  Pistol: 12" 3 - Pistol
  Rifle: 24" 3 - Rapid Fire 1
  Burner: Template 4 5 Assault 1
units:
  Warden:
    slot: HQ
    points: 40
    stats: 5 4 3 3 3 4 3 9 4+
    gear: [Pistol]
    rules: [Night Eyes]
  Patrol:
    slot: Troops
    rules: [Night Eyes]
    models:
      Sergeant: {points: 12, stats: 3 3 3 3 1 3 2 8 5+, gear: [Pistol]}
      Constable:
        count: 4-9
        points: 6
        stats: 3 3 3 3 1 3 1 7 5+
        gear: [Rifle]
        options:
          - {who: 1 per 5, swap: Rifle, for: {Burner: 5}}
"""


def watch(patrols=2, name="Night Shift", points=500):
    """A Warden (40) and Patrols (12 + 4 × 6), the first with a Burner man (6 + 5): 123 for two."""
    army = Army(CODEX, name=name, points=points)
    army.add("Warden")
    for place in range(patrols):
        patrol = army.add("Patrol")
        if not place:
            army.set(patrol, "Constable with Burner")
    return check(army.roster, army.data)


def written_on(report, *labels):
    """The report with a name and notes on each of its first selections."""
    (force,) = report.roster.forces
    changed = [
        replace(selection, custom_name=name, notes=notes)
        for selection, (name, notes) in zip(force.selections, labels, strict=False)
    ]
    force = replace(force, selections=(*changed, *force.selections[len(changed) :]))
    return check(replace(report.roster, forces=(force,)), report.evaluation.data)
