"""Setting a battle up: its terms, its seats, and the start once every seat is taken."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from django.db import transaction
from django.utils import timezone

from listbuilder.accounts.models import User
from listbuilder.battles.models import Battle, Seat, Step, new_token
from listbuilder.battles.position import Position, engine_for, rules_of
from listbuilder.battles.services import clock, record, thinking
from listbuilder.battles.services.record import Refused, changing
from listbuilder.leagues.models import Entry, Pairing
from rules_engine.battle import documents
from rules_engine.battle.setup import Setup, told_apart
from rules_engine.battle.tables import ASKING, MEASURING
from rules_engine.rulesets import RULESETS, Report


@dataclass(frozen=True)
class Terms:
    ruleset: str
    mission: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    real_dice: bool = False
    clock_minutes: int = 0
    table: str = ASKING
    layout: Mapping[str, Any] = field(default_factory=dict)
    guided: bool = False


@dataclass(frozen=True)
class Entrant:
    """Who is to sit in a seat, as far as that is known. With no user, the seat waits."""

    name: str = ""
    user: User | None = None
    army: Report | None = None
    entry: Entry | None = None
    by_link: bool = True
    """Whether an invitation may give the seat away."""
    computer: str = ""
    """The level that it plays at, if the seat is the computer's."""


@transaction.atomic
def create(
    terms: Terms, entrants: Sequence[Entrant], pairing: Pairing | None = None, host: int = 0
) -> Battle:
    _check(terms, entrants)
    spent = [0] * len(entrants)
    battle = Battle.objects.create(**asdict(terms), pairing=pairing, clock_spent=spent)
    for number, entrant in enumerate(entrants):
        seat = Seat(battle=battle, number=number, name=entrant.name, entry=entrant.entry)
        seat.user, seat.is_host = entrant.user, number == host
        seat.computer = entrant.computer
        seat.invitation = new_token() if entrant.by_link and not seat.is_taken else ""
        if entrant.army:
            _field(seat, entrant.army)
        seat.save()
    with changing(battle):
        start = _begin_if_ready(battle)
    if start:
        thinking.wake(battle, start)
    return battle


def _check(terms: Terms, entrants: Sequence[Entrant]) -> None:
    rules, on_screen = rules_of(terms.ruleset), terms.table == MEASURING
    mission = next((each for each in rules.missions if each.key == terms.mission), None)
    if mission and len(entrants) not in mission.players:
        raise Refused(f"{mission.name} is not a mission for {len(entrants)} players.")
    if on_screen and rules.tabletop is None:
        raise Refused(f"{RULESETS[terms.ruleset].name} cannot be played on screen.")
    if on_screen and terms.real_dice:
        raise Refused("On screen, Rollcall rolls the dice.")
    if rules.tactics is None and any(each.computer for each in entrants):
        raise Refused(f"The computer cannot play {RULESETS[terms.ruleset].name}.")
    if any(each.computer and not (on_screen and each.army) for each in entrants):
        raise Refused("The computer plays only on screen, and needs an army chosen for it.")


@transaction.atomic
def take(seat: Seat, user: User, name: str = "", army: Report | None = None) -> None:
    """Sit down, unless somebody else has since `seat` was read. Before play, with name and army."""
    battle = seat.battle
    with changing(battle):
        unchanged = Seat.objects.filter(pk=seat.pk, user=seat.user_id, invitation=seat.invitation)
        if not unchanged.update(user=user, invitation=""):
            raise Refused("Somebody else has just taken that seat.")
        seat.refresh_from_db(fields=["user", "invitation", "name", "army", "army_name"])
        if battle.has_begun:
            return
        seat.name = name or seat.name
        if army:
            _field(seat, army)
        seat.save()
        start = _begin_if_ready(battle)
    if start:
        thinking.wake(battle, start)


def give_up(battle: Battle, numbers: Sequence[int]) -> None:
    """Leave a lobby that others still wait in. Each seat is offered again, by a new link."""
    with changing(battle):
        if battle.has_begun:
            raise Refused("The battle has begun. Concede, or end it on time.")
        for number in numbers:
            blank = {"user": None, "name": "", "army": None, "army_name": ""}
            battle.seats.filter(number=number).update(**blank, invitation=new_token())


def offer(seat: Seat) -> None:
    """Make a link that moves a seat to another device. It stays here until the link is used."""
    Seat.objects.filter(pk=seat.pk, user=seat.user_id, invitation="").update(invitation=new_token())
    seat.refresh_from_db(fields=["user", "invitation"])


def may_delete(battle: Battle, user: User | None) -> bool:
    """A record that somebody else shares, a league included, is not one player's to delete."""
    alone = all(user and seat.user_id == user.pk for seat in battle.players if not seat.computer)
    return not battle.has_begun or (alone and not battle.pairing_id)


@transaction.atomic
def delete(battle: Battle, user: User | None) -> None:
    stored = Battle.objects.select_for_update().filter(pk=battle.pk).first()
    if stored and not may_delete(stored, user):
        raise Refused("This battle is your opponent's too. Concede, or end it on time.")
    Battle.objects.filter(pk=battle.pk).delete()


def points_agreed(battle: Battle) -> float:
    """The size of the game so far, going by the armies of those who wait for it to begin."""
    waiting = (documents.load_setup(seat.army) for seat in battle.players if seat.army)
    return max((each.points_limit for each in waiting), default=0)


def _field(seat: Seat, report: Report) -> None:
    ruleset, name = report.ruleset, report.roster.name
    if ruleset.key != seat.battle.ruleset:
        raise Refused(f"{name} is not an army for {RULESETS[seat.battle.ruleset].name}.")
    army = ruleset.army(report, seat.number, "")
    guide = rules_of(ruleset.key).guide if seat.battle.guided else None
    army = guide.detachment(army) if guide else army
    if not army.pieces:
        raise Refused(f"{name} has no units.")
    limit = report.evaluation.points_limit or army.points
    seat.army, seat.army_name = documents.dump_setup(Setup(ruleset.key, (army,), limit)), name


def _begin_if_ready(battle: Battle) -> Position | None:
    seats = battle.players = list(battle.seats.all())
    parts = [documents.load_setup(seat.army) for seat in seats if seat.is_taken and seat.army]
    if len(parts) < len(seats):
        return None
    names = [str(seat).casefold() for seat in seats]
    for seat in seats:
        name = str(seat).casefold()
        if names.index(name) != seat.number or (seat.computer and names.count(name) > 1):
            seat.name = f"{str(seat)[:70]} {seat.number + 1}"
        seat.army = None
        seat.save()
    named = [replace(p.armies[0], player_name=str(s)) for p, s in zip(parts, seats, strict=True)]
    armies = tuple(named) if battle.is_on_screen else told_apart(named)  # A map has colours.
    limit = max(part.points_limit for part in parts)
    setup = Setup(battle.ruleset, armies, limit, battle.mission, battle.options)
    battle.setup = documents.dump_setup(replace(setup, table=battle.table, layout=battle.layout))
    battle.layout = {}
    battle.save(update_fields=["setup", "layout"])
    battle.refresh_from_db(fields=["setup"])  # As every later command will read it.
    engine = engine_for(documents.load_setup(battle.setup))
    dice = None if battle.real_dice else record.fresh_dice()
    guide = engine.rules.guide if battle.guided else None
    step = guide.start(engine, dice) if guide else engine.start(dice)
    position = Position(engine, step.battle)
    record.append(battle, position, step.events, kind=Step.Kind.START, label="The battle begins")
    battle.clock_since = timezone.now() if battle.clock_minutes else None
    clock.follow(battle, position)
    return position
