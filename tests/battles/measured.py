"""Battles on screen, started without a form. In tests the computer plays at once, in the caller."""

from listbuilder.battles import armies
from listbuilder.battles.services import seating
from listbuilder.battles.services.seating import Entrant, Terms
from rules_engine.battle.geometry.layouts import ready_made
from rules_engine.battle.geometry.maps import dump_map
from rules_engine.rulesets import RULESETS

EXAMPLES = ("lamplighter-companies-500", "drowned-court-500")


def start_measured(*players, mission="", fielded=EXAMPLES, layout=None, guided=False):
    """Each player is a user or a computer's level. It needs the `starters` fixture.

    `fielded` holds examples' keys or `Report`s, and is gone round as often as needed.
    """
    rules, offered = RULESETS["playtest6"].battle, armies.choices(None)
    reports = [offered[each].report() if isinstance(each, str) else each for each in fielded]
    mission = mission or next(m.key for m in rules.missions if len(players) in m.players)
    layout = {"map": dump_map(layout or ready_made(rules.tabletop)["farmland"])}
    entrants = [
        Entrant(army=army, computer=who) if isinstance(who, str) else Entrant("", who, army)
        for who, army in zip(players, reports * len(players), strict=False)
    ]
    terms = Terms("playtest6", mission, table="measuring", layout=layout, guided=guided)
    battle = seating.create(terms, entrants)
    battle.refresh_from_db()
    return battle
