"""Each parser, with what the product goes on to do with whatever it accepts.

To fuzz another, add a `Target` to `TARGETS`. Its `use` gives JSON values or raises `RollcallError`.
"""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from rules_engine import api
from rules_engine.battle.computer.trials import engine_for
from rules_engine.battle.geometry.drawing import check_drawn
from rules_engine.battle.geometry.maps import dump_map, load_map
from rules_engine.battle.measuring.scene import scene
from rules_engine.battle.random_play import random_command
from rules_engine.combat import printed
from rules_engine.combat.roller import RandomDice
from rules_engine.combat.sides import Situation
from rules_engine.combat.solver import solve
from rules_engine.errors import RefusedEdit, UnreadableInput
from rules_engine.formats.attack import read_attack
from rules_engine.formats.decoding import decode
from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.league import reading, writing
from rules_engine.formats.rosters import FORMATS, read_roster, write_roster
from rules_engine.roster import edits
from rules_engine.roster.document import from_document, to_document
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.offers import force_offers, offers
from rules_engine.rulesets import RULESETS, check, ruleset_for
from tests.fuzz import samples
from tests.fuzz.samples import Sample

MAP_COMMANDS = 40


@dataclass(frozen=True)
class Target:
    samples: Callable[[bool], list[Sample]]
    """Given whether to take real files from `../shared` too."""
    use: Callable[[Sample, Random], object]


def _only(sample):
    [(name, content)] = sample.files.items()
    return name, content


def _shown(roster, data, dice):
    """What the pages, an export and the odds make of a roster."""
    report = check(roster, data)
    evaluation = report.evaluation
    write_roster(report, dice.choice(list(FORMATS)))
    slots = [slot for force in evaluation.forces for slot in report.slots(force)]
    report.ruleset.reference(report)
    if (combat := report.ruleset.combat) and report.units:
        sides = [combat.side(dice.choice(report.units)) for _ in range(2)]
        with suppress(UnreadableInput):
            combat.plan(*sides, Situation(dice.choice(("shooting", "melee"))))
    return {
        "document": to_document(roster),
        "costs": evaluation.costs,
        "problems": [problem.message for problem in report.problems],
        "slots": [(slot.name, slot.minimum, slot.maximum) for slot in slots],
        "summary": repr((report.facts, report.sections)),
    }


def _on_offer(found):
    for offer in found:
        yield from _on_offer(offer.children) if offer.option.is_group else [offer]


def _built(data, catalogue_id, dice):
    """Links are followed only as a roster takes things, so this takes some."""
    roster = edits.new_roster(data, "Army", 1000)
    for kind in force_offers(evaluate(roster, data).root, catalogue_id)[:1]:
        roster, force_id = edits.add_force(roster, data, kind.option.entry_id, catalogue_id)
        for inner in force_offers(evaluate(roster, data).node(force_id), catalogue_id)[:1]:
            roster, _ = edits.add_force(roster, data, inner.option.entry_id, catalogue_id, force_id)
    roster = ruleset_for(data).start(roster, data)
    for step in range(10):
        evaluation = evaluate(roster, data)
        nodes = evaluation.forces if step < 5 else evaluation.root.walk()[1:]
        nodes = dice.sample(nodes, min(4, len(nodes)))
        if found := [offer for node in nodes for offer in _on_offer(offers(node))]:
            offer = dice.choice(found)
            with suppress(RefusedEdit):
                amount = offer.amount + 1
                roster = edits.set_amount(roster, data, offer.parent.id, offer.key, amount)
    return roster


def _game_data(sample, dice):
    shown = []
    for data in read_game_data(sample.files.items()):
        shown.append(data.check())
        for faction in dice.sample(data.factions, min(1, len(data.factions))):
            shown.append(_shown(_built(data, faction.id, dice), data, dice))
    return shown


def _roster(sample, dice):
    read = read_roster(*_only(sample), [sample.data])
    unread = [problem.message for problem in read.problems]
    return _shown(read.roster, read.data, dice), read.notes, read.stated_total, unread


def _document(sample, dice):
    try:
        document = json.loads(_only(sample)[1])
    except ValueError:
        return None  # the database holds nothing but JSON
    if not isinstance(document, dict):
        return None
    return _shown(from_document(document), sample.data, dice)["costs"]


def _results(sample, dice):
    content = _only(sample)[1]
    league = reading.read_results(content)
    assert len(reading.read_results(writing.write_results(league)).games) == len(league.games)
    writing.write_standings(league)
    return [(row.player, row.points) for row in api.standings(content)], api.next_round(content)


def _players(sample, dice):
    return [(each.name, each.team, each.faction) for each in reading.read_players(_only(sample)[1])]


def _attack(sample, dice):
    odds = solve(read_attack(*_only(sample)).plan(), trials=200)
    assert math.isclose(sum(odds.slain), 1, abs_tol=1e-6)
    assert min(odds.slain) > -1e-9
    return odds.slain, odds.mean_lost, odds.marks, odds.figures, odds.plan.not_applied


def _printed_value(sample, dice):
    text = decode(_only(sample)[1])
    found = [printed.split_rules(text), printed.invulnerable_save(text)]
    with suppress(printed.Special, UnreadableInput):
        found.append(printed.change(text).of(4))
    with suppress(printed.Special, UnreadableInput):
        found.append(printed.number(text))
    with suppress(printed.Special, UnreadableInput):
        if roll := printed.dice(text):
            assert math.isclose(sum(roll.chances().values()), 1)
    return found[1:]


def _map(sample, dice):
    """Whatever is accepted can be deployed on and drawn."""
    try:
        document = json.loads(_only(sample)[1])
    except ValueError:
        return None  # the editor's page refuses what is not JSON
    drawn = load_map(document)
    check_drawn(drawn, RULESETS["playtest6"].battle.tabletop)
    layout = {"map": dump_map(drawn)}
    engine = engine_for(replace(samples.skirmish(), layout=layout), RULESETS["playtest6"].battle, 0)
    battle = engine.start(RandomDice(dice)).battle
    for _ in range(MAP_COMMANDS):
        if not engine.game(battle).over:
            command = random_command(engine, battle, dice)
            battle = engine.execute(battle, command, RandomDice(dice)).battle
    return layout, scene(engine.game(battle))


TARGETS = {
    "game-data": Target(samples.game_data, _game_data),
    "data-zip": Target(samples.data_zips, _game_data),
    "codex": Target(samples.codices, _game_data),
    "roster": Target(samples.rosters, _roster),
    "document": Target(samples.documents, _document),
    "text-list": Target(samples.text_lists, _roster),
    "results": Target(samples.results, _results),
    "players": Target(samples.players, _players),
    "attack": Target(samples.attacks, _attack),
    "map": Target(samples.maps, _map),
    "printed-value": Target(samples.printed_values, _printed_value),
}
