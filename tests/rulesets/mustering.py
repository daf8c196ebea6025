"""Small steps that the editions' army-building tests share."""

from benchmarks.armies import Army
from rules_engine.formats.battlescribe.roster_reader import read_saved_roster
from rules_engine.formats.game_data import read_game_data
from rules_engine.roster import edits
from rules_engine.roster.relink import relink
from rules_engine.rulesets import check


def said(army, severity="error"):
    return [problem.message for problem in army.report.problems if problem.severity == severity]


def ruled(army, rule):
    return [(p.severity, p.message) for p in army.report.problems if p.rule == rule]


def facts(army):
    return {fact.label: fact.value for fact in army.report.facts}


def unit_facts(army, top_id):
    unit = army.report.units_in(army.node(top_id))[0]
    return {fact.label: fact.value for fact in army.report.unit_facts(unit)}


def setting(army, name):
    return next(top.id for top in army.report.settings if top.name == name)


def set_limit(army, points):
    """Without `start`, as `validate --points` does it."""
    army.apply(edits.set_limit(army.roster, army.data.points_type.id, points))


def saved(shared, name):
    folder = shared / "data" / "rosters" / name
    [data] = read_game_data([("data.zip", (folder / "data.zip").read_bytes())])
    file = next(folder.glob("roster.*"))
    return check(relink(read_saved_roster(file.name, file.read_bytes()).roster, data), data)


def codex_army(ruleset, stats, units, points, force=""):
    """`units` gives each one's slot; all cost 100 points."""
    lines = [
        f"  {name}: {{slot: {slot}, points: 100, stats: {stats}}}" for name, slot in units.items()
    ]
    text = "\n".join(["codex: Home", "format: 1", f"ruleset: {ruleset}", "units:", *lines])
    [data] = read_game_data([("home.yaml", text.encode())])
    return Army(data, "Home", points, force)
