"""The guided first game: two of the smallest example armies, cut down, and the easy computer."""

from listbuilder.accounts.models import User
from listbuilder.battles import armies
from listbuilder.battles.models import Battle, Seat
from listbuilder.battles.position import rules_of
from listbuilder.battles.services import seating
from listbuilder.battles.services.record import Refused
from listbuilder.battles.services.seating import Entrant, Terms
from rules_engine.battle.geometry.maps import dump_map
from rules_engine.battle.tables import MEASURING


def in_progress(user: User | None) -> Battle | None:
    unfinished = Battle.objects.filter(guided=True, finished_at=None).only("key")
    return unfinished.filter(seats__user=user).first() if user else None


def start(user: User, name: str) -> Battle:
    offered = armies.on_screen(None).values()
    taught = [army for army in offered if rules_of(army.ruleset).guide]
    if not taught:
        raise Refused("The starter armies are not on this server.")
    own = min(taught, key=lambda army: army.points)
    guide = rules_of(own.ruleset).guide
    assert guide is not None
    layout = {"map": dump_map(guide.layout())}
    terms = Terms(
        own.ruleset, guide.mission, guide.options, table=MEASURING, layout=layout, guided=True
    )
    computer = Entrant(army=armies.rival_of(own, taught).report(), computer=Seat.Level.EASY)
    return seating.create(terms, [Entrant(name, user, own.report()), computer])
