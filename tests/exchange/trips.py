"""One roster's trip through an export and back."""

from collections import Counter

from rules_engine.formats.rosters import read_roster, write_roster
from rules_engine.roster.compare import loadout
from rules_engine.rulesets import check


def essence(report):
    """Forces, units, options, prices, names and leaders; no ids and no order."""
    evaluation = report.evaluation
    tops = {top.id: loadout(top) for top in evaluation.selections}
    return Counter(
        (
            tuple((f.option.target_id, f.option.faction.id) for f in top.ancestors()),
            top.name,
            " ".join(top.source.custom_name.split()),
            top.points,
            loadout(top),
            frozenset(tops[to] for _, to in top.source.associations if to in tops),
        )
        for top in evaluation.selections
    )


def lost_on_the_way(report, key):
    data = report.evaluation.data
    reading = read_roster("export", write_roster(report, key), [data])
    back = check(reading.roster, data)
    lost = [unit[1] for unit in essence(report) - essence(back)]
    lost += [f"extra {unit[1]}" for unit in essence(back) - essence(report)]
    lost += [f"unmatched {line.text}" for line in reading.unmatched]
    for name, read in (
        ("name", lambda each: " ".join(each.roster.name.split())),
        ("costs", lambda each: each.evaluation.costs),
        ("limit", lambda each: each.evaluation.points_limit),
        ("forces", lambda each: len(each.evaluation.forces)),
    ):
        lost += [name] if read(report) != read(back) else []
    return lost
