"""Seeded random armies, made through the same edits as a player's."""

import random
from functools import cache
from pathlib import Path

from rules_engine.formats.game_data import read_game_data
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.offers import force_offers, offers
from rules_engine.rulesets import check, ruleset_for


@cache
def game(path: Path):
    return read_game_data([(path.name, path.read_bytes())])[0]


def random_army(data, catalogue_id, seed, points=2000):
    """Units up to `points`, each with a few options that were on offer, and leaders attached."""
    dice = random.Random(seed)
    ruleset = ruleset_for(data)
    roster = edits.new_roster(data, f"Army {seed}", points)
    kind = force_offers(evaluate(roster, data).root, catalogue_id)[0]
    roster, force_id = edits.add_force(roster, data, kind.option.entry_id, catalogue_id)
    roster = ruleset.start(roster, data)
    for top in evaluate(roster, data).selections:
        if not top.children:
            roster = _changed(roster, data, top.id, dice)
    for _ in range(40):
        evaluation = evaluate(roster, data)
        if evaluation.points > points - 60:
            break
        choices = [
            (force, offer)
            for force in evaluation.forces
            for offer in offers(force)
            if not ruleset.is_setting(offer.carrier) and offer.option.type != "upgrade"
        ]
        if not choices:
            inner = force_offers(evaluation.node(force_id), catalogue_id)
            if not inner:
                break
            entry_id = dice.choice(inner).option.entry_id
            roster, _ = edits.add_force(roster, data, entry_id, catalogue_id, force_id)
            continue
        force, offer = dice.choice(choices)
        if offer.points > 600:
            continue
        roster, top_id = edits.select(roster, data, force.id, offer.key)
        for _ in range(dice.randint(1, 6)):
            roster = _changed(roster, data, top_id, dice)
    return _with_leaders(roster, data, dice)


def _entries(found):
    for offer in found:
        yield from _entries(offer.children) if offer.option.is_group else [offer]


def _changed(roster, data, top_id, dice):
    able = [
        offer
        for node in evaluate(roster, data).node(top_id).walk()
        for offer in _entries(offers(node))
        if offer.control != "fixed" and not offer.blocked
    ]
    if not able:
        return roster
    offer = dice.choices(able, [4 if each.option.prices else 1 for each in able])[0]
    return edits.set_amount(roster, data, offer.parent.id, offer.key, offer.amount + 1)


def _with_leaders(roster, data, dice):
    report = check(roster, data)
    for top in report.evaluation.selections:
        for attachment in report.ruleset.attachments(report, top):
            if attachment.candidates:
                target = dice.choice(attachment.candidates)
                roster = edits.associate(
                    roster, data, top.id, attachment.association_id, [target.id]
                )
    return roster
