"""A small club with one of everything, made from the starter armies through the services.

Each release's backup in `releases/` holds this, and `test_releases.py` states what is in it, so
add to it and change nothing.
"""

import hashlib
from dataclasses import replace
from datetime import UTC, datetime
from random import Random
from unittest.mock import patch

from django.contrib.sessions.models import Session
from django.test import Client

from listbuilder.accounts.models import User
from listbuilder.api import tokens
from listbuilder.battles.position import Position
from listbuilder.battles.services import league, playing, record, seating
from listbuilder.editor import drafts, publishing
from listbuilder.leagues import loading
from listbuilder.leagues.services import clubs, entries, events, lists, results, rounds
from listbuilder.maps import services as maps
from listbuilder.odds import picks
from listbuilder.rosters import services, starting
from listbuilder.rosters.sharing import links
from listbuilder.trials import services as trials
from rules_engine.battle.commands import Concede
from rules_engine.battle.geometry.layouts import ready_made
from rules_engine.battle.random_play import random_command
from rules_engine.catalogue.house_rules import Overlay
from rules_engine.combat.roller import RandomDice
from rules_engine.league.escalation import Escalation
from rules_engine.rulesets import RULESETS
from tests.conftest import PASSWORD

GUEST_SESSION = "guestsessionguestsessionguestses"
API_TOKEN = "rollcall_" + "0" * 64
NEVER = datetime(2999, 1, 1, tzinfo=UTC)
NAMES = {"ada": "Ada Quill", "bo": "Søren Bo", "cy": "Cy Marlowe", "di": "Di Fenwick"}


def fill(commands=40):
    """The starter armies must be stored. `commands` is how far each battle is played."""
    users = {
        name: User.objects.create_user(name, f"{name}@example.org", PASSWORD) for name in NAMES
    }
    ada, bo = users["ada"], users["bo"]
    own = roster(ada, "lamplighter-companies-500", "First Company")
    theirs = roster(bo, "drowned-court-500", "Low Tide")
    links.share(own)
    tokens.issue(ada, "Club bot", may_write=False)
    ada.api_tokens.update(digest=hashlib.sha256(API_TOKEN.encode()).hexdigest())
    report = services.report_for(own)
    picks.store(picks.new_pick("playtest6", report.ruleset.combat.side(report.units[0])))
    _guest()

    club = clubs.start(ada, NAMES["ada"], name="Night Watch")
    players = [club.players.get(), *(clubs.join(club, users[n], NAMES[n]) for n in list(NAMES)[1:])]
    draft = drafts.fork(ada, drafts.starters()["drowned-court.yaml"], "Salt Barons", "Start")
    publishing.publish(draft, draft.version, players[0])
    club.house_rules.create(base=own.revision.system, document=Overlay("Winter").to_document())
    _season(club, players, own.revision, [own.roster, theirs.roster], commands)
    play(friendly([(ada, "Ada", own), (bo, "Bo", theirs)]), commands // 2)
    return users


def fill_screen(users, commands=12):
    """Ada's map, a battle on it for three, and a test of her list that is yet to be played."""
    ada, farmland = users["ada"], ready_made(RULESETS["playtest6"].battle.tabletop)["farmland"]
    drawn = maps.create(ada, "playtest6", replace(farmland, name="Ada's Acre"))
    own, theirs = (services.report_for(users[name].rosters.get()) for name in ("ada", "bo"))
    armies = {"ada": own, "bo": theirs, "cy": own}
    entrants = [seating.Entrant(NAMES[name], users[name], armies[name]) for name in armies]
    mission = next(each.key for each in own.ruleset.battle.missions if 3 in each.players)
    terms = seating.Terms("playtest6", mission, table="measuring", layout={"map": drawn.document})
    with _dice(1):
        battle = seating.create(terms, entrants)
    play(battle, commands)
    with patch.object(trials.playing, "play"):
        return trials.start(ada.rosters.get(), trials.Plan(own, mission, 2))


def roster(user, example, name):
    made = starting.copy_example(user, starting.examples()[example])
    services.rename(made, made.version, name)
    return made


def friendly(sides):
    entrants = [seating.Entrant(name, user, services.report_for(r)) for user, name, r in sides]
    with _dice(1):
        return seating.create(seating.Terms(entrants[0].army.ruleset.key), entrants)


def play(battle, commands, seed=1):
    generator, position = Random(seed), Position.of(battle)
    with _dice(seed):
        for _ in range(commands):
            if not position.game.over:
                command = random_command(position.engine, position.snapshot, generator)
                position = playing.play(battle, position, command)
    return position


def _dice(seed):
    return patch.object(record, "fresh_dice", return_value=RandomDice(Random(seed)))


def _guest():
    guest, browser = User.objects.create_user("guest-1", is_guest=True, seen_at=NEVER), Client()
    roster(guest, "drowned-court-1000", "Borrowed Tide")
    browser.force_login(guest, backend="django.contrib.auth.backends.ModelBackend")
    made = Session.objects.filter(pk=browser.session.session_key)
    made.update(session_key=GUEST_SESSION, expire_date=NEVER)


def _season(club, players, revision, armies, commands):
    """Ada beats Bo in a battle that he concedes, and Cy draws 7-7 with Di."""
    host = players[0]
    plan = events.Plan(3, Escalation(500, 500))
    event = events.create(club, plan, by=host, name="Winter League", revision=revision)
    entered = [entries.register(event, player, by=host) for player in players]
    first = event.rounds.get(number=1)
    for entry, army in zip(entered, armies * 2, strict=True):
        lists.hand_in(entry, first, replace(army, name=f"{entry.player}'s list"), by=entry.player)
    lists.reveal(first, shown=True, by=host)
    first = rounds.pair(event, 1, by=host)
    [opponent] = {*_game(first, entered[0]).sides} - {entered[0]}
    if opponent != entered[1]:
        rounds.swap(first, opponent, entered[1], by=host)
    rounds.publish(first, by=host)

    game, drawn = _game(first, entered[0]), _game(first, entered[2])
    results.correct(drawn, drawn.version, results.Result(7, 7), by=host)
    entrants = [
        seating.Entrant(str(side), side.player.user, league.handed_in(side, game), side)
        for side in game.sides
    ]
    with _dice(1):
        battle = seating.create(seating.Terms("playtest6", clock_minutes=90), entrants, game)
    loser = Concede(game.sides.index(entered[1]))
    playing.play(battle, play(battle, commands), loser, by=players[1].user)
    game = _game(first, entered[0])
    results.confirm(game, game.version, by=host)
    entries.adjust(entered[2], "painting", 1, f"Painted with {NAMES['bo']}", by=host)


def _game(round_, entry):
    return next(game for game in loading.pairings_of(round_) if entry in game.sides)
