"""A server with one of everything, nearly all of it the owner's, and the people who come to it."""

from dataclasses import replace
from datetime import timedelta
from random import Random
from unittest.mock import patch

from django.test import Client
from django.utils import timezone

from listbuilder.accounts import admission
from listbuilder.accounts.models import User
from listbuilder.api import tokens
from listbuilder.battles.position import Position
from listbuilder.battles.services import league, playing, record, seating
from listbuilder.battles.services.seating import Entrant, Terms
from listbuilder.codices import library
from listbuilder.codices.models import Job
from listbuilder.editor import drafts, publishing
from listbuilder.leagues import calendars, loading
from listbuilder.leagues.models import Role
from listbuilder.leagues.services import clubs, entries, events, lists, passwords, results, rounds
from listbuilder.maps import services as maps
from listbuilder.rosters import services, starting
from listbuilder.rosters.collection import holdings
from listbuilder.rosters.collection.kinds import Kind
from listbuilder.rosters.history import keeping
from listbuilder.rosters.sharing import links
from listbuilder.trials import services as trials
from rules_engine.battle.geometry.maps import Map
from rules_engine.battle.random_play import random_command
from rules_engine.catalogue.house_rules import Overlay, Ruling
from rules_engine.combat.roller import RandomDice
from rules_engine.formats.codex.documents import read_document
from rules_engine.formats.rosters import write_roster
from rules_engine.league.escalation import Escalation
from rules_engine.roster import edits
from tests.battles.measured import start_measured
from tests.conftest import PASSWORD, PROJECT

PEOPLE = {
    "owner": "a member of the club, whose rosters, codex, map, battles and entry these are",
    "clubmate": "another member, who plays in the event",
    "organiser": "an organiser who plays in the event",
    "founder": "the club's owner, who does not play",
    "former": "somebody who has left the club",
    "stranger": "the owner of another club",
    "administrator": "the server's, who is in no club",
    "guest": "somebody with a session and no account",
    "visitor": "somebody with no session",
}
CODEX = (PROJECT / "examples" / "codex.yaml").read_bytes()
CODEX_WORDS = {
    "Harbour Militia": "codex",
    "Harbourmaster": "unit",
    "Patrol": "squad",
    "Constable": "model",
    "Rifle": "weapon",
    "Scooter": "wargear",
    "Borrowed.": "wargear text",
    "Local Knowledge": "rule",
    "Re-rolls its first dangerous terrain test of the game.": "rule text",
    "Lock-up": "armoury",
}


class Scene:
    """`name(label)` gives the text for each thing that a person names or writes."""

    def __init__(self, revision, name):
        self.revision, self.name = revision, name
        self._people()
        self._club()
        self._codex()
        self._rosters()
        self._event()
        self._ladder()
        with patch.object(record, "fresh_dice", return_value=RandomDice(Random(1))):
            self._battles()
        self._trial()
        self._newer_data()
        self._elsewhere()

    def _people(self):
        self.users = {
            who: User.objects.create_user(
                who,
                f"{who}@private.example",
                PASSWORD,
                is_guest=who == "guest",
                is_superuser=who == "administrator",
            )
            for who in (*PEOPLE, "opponent")
            if who != "visitor"
        }
        self.owner, self.sessions, self.bearers = self.users["owner"], {}, {}
        for who, user in self.users.items():
            client = Client()
            client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
            self.sessions[who] = client.session.session_key
            if user.is_member:
                label = self.name("token") if who == "owner" else "Bot"
                self.bearers[who] = tokens.issue(user, label, may_write=True)
        self.token = self.owner.api_tokens.get()
        self.invitation = admission.invite(self.name("invitation note"))
        self.reset = passwords.issue(self.users["administrator"], self.users["opponent"])
        self.job = Job.objects.create(kind="upload", subject=self.name("upload"), state="done")

    def _club(self):
        name = self.name
        self.club = clubs.start(
            self.users["founder"], name("founder"), name=name("club"), about=name("club note")
        )
        self.host = self.club.players.get()
        self.players = {
            who: clubs.join(self.club, self.users[who], name(who))
            for who in ("owner", "opponent", "clubmate", "organiser", "former")
        }
        clubs.set_role(self.players["organiser"], Role.ORGANISER, by=self.host)
        clubs.set_role(self.players["former"], Role.FORMER, by=self.host)
        self.player = self.players["owner"]
        self.walk_in = clubs.add_player(self.club, name("walk-in"), by=self.host)
        self.calendar_key = calendars.key_for(self.player)

    def _codex(self):
        words = {old: self.name(label) for old, label in CODEX_WORDS.items()}
        codex = _reworded(read_document("codex.yaml", CODEX), words) | {"id": "militia"}
        self.draft = drafts.create(self.owner, codex, self.name("codex file"))
        self.publication = publishing.publish(self.draft, 1, self.player)
        self.faction = publishing.faction_of(self.publication)
        self.codex_entry = self.faction.entries.get(name=self.name("unit"))

        data = library.game_data(self.faction.revision_id)
        self.ruled = data.faction(self.faction.catalogue_id).roots.entries[0].target_id
        ruling = Ruling(self.ruled, self.name("unit"), self.faction.catalogue_id, 5)
        overlay = Overlay(self.name("house rules"), (ruling,))
        self.rules = self.club.house_rules.create(
            base=self.faction.revision.system, document=overlay.to_document()
        )
        publishing.publish_house_rules(self.rules, 1)
        self.unpublished = self.club.house_rules.create(
            base=self.revision.system, document=Overlay(self.name("unpublished")).to_document()
        )

    def _rosters(self):
        self.roster = self.army(self.faction, "roster")
        self.selection = self.roster.roster.forces[0].selections[0].id
        self.exported = write_roster(services.report_for(self.roster), "ros").decode()
        keeping.name_current(self.roster, self.name("version"))
        self.kept, self.step = self.roster.kept_versions.get(), self.roster.steps.first()
        self.deleted = self.army(self.faction, "deleted")
        services.delete(self.deleted)
        self.link = links.share(self.army(self.faction, "shared"))
        holdings.record(self.owner, Kind.named(self.name("shelf"), self.name("holding")), 3, 1)
        self.map = maps.create(self.owner, "playtest6", Map(self.name("map")))

    def army(self, faction, label):
        """The owner's roster of all that a faction offers, with a name and a note on every part."""
        data = library.game_data(faction.revision_id)
        [(kind, _), *_] = starting.kinds_of_force(data, faction.catalogue_id)
        made = starting.start(self.owner, faction, kind, self.name(label), 500)

        def fill(roster, data):
            parts = [force := roster.forces[0].id]
            for entry in faction.entries.filter(is_hidden=False)[:3]:
                roster, added = edits.select(roster, data, force, entry.key)
                parts.append(added)
            for part in parts:
                own = {"name": self.name(f"{label} part"), "notes": self.name(f"{label} remark")}
                roster = edits.customise(roster, data, part, **own)
            return replace(roster, notes=self.name(f"{label} note"))

        services.apply_edit(made, made.version, fill, label="Add units")
        return made

    def _event(self):
        """Round one is out, and its lists are hidden. The owner's opponent has reported a win."""
        name, host = self.name, self.host
        plan = events.Plan(2, Escalation(400), timezone.now(), missions=(name("mission"),))
        details = {"name": name("event"), "about": name("event note"), "venue": name("venue")}
        self.event = events.create(self.club, plan, by=host, revision=self.revision, **details)
        self.event.rounds.filter(number=1).update(lists_due=timezone.now() + timedelta(days=1))
        self.entry, theirs, *_ = (
            entries.register(self.event, player, by=host, team=name("team"), faction=name("side"))
            for who, player in self.players.items()
            if who != "former"
        )
        first, example = self.event.rounds.first(), starting.examples()["drowned-court-500"].roster
        self.list, _ = (
            lists.hand_in(entry, first, replace(example, name=name(label)), by=entry.player)
            for entry, label in ((self.entry, "hidden list"), (theirs, "other list"))
        )
        lists.accept(self.list, name("acceptance"), by=host)
        entries.adjust(self.entry, "painting", 1, name("bonus"), by=host)
        first = rounds.pair(self.event, 1, by=host)
        [drawn] = {*self._game(first).sides} - {self.entry}
        if drawn != theirs:
            rounds.swap(first, drawn, theirs, by=host)
        rounds.publish(first, by=host)
        self.game = self._game(first)
        results.report(self.game, results.Result(9, 4), by=theirs.player)
        results.dispute(self.game, self.game.version, name("dispute"), by=self.player)

    def _game(self, round_):
        return next(game for game in loading.pairings_of(round_) if self.entry in game.sides)

    def _ladder(self):
        plan, settings = events.Plan(1, None), {"revision": self.revision, "format": "ladder"}
        self.ladder = events.create(self.club, plan, by=self.host, name="Ladder", **settings)
        self.defender, self.challenger = (
            entries.register(self.ladder, player, by=self.host)
            for player in (self.walk_in, self.player)
        )
        rounds.pair(self.ladder, 1, by=self.host)
        self.planned = events.create(
            self.club, events.Plan(1, None), by=self.host, name="Next", revision=self.revision
        )
        entries.enter_by_name(self.planned, [self.host.name, self.walk_in.name], by=self.host)

    def _battles(self):
        """`battle` waits for the owner, who plays both sides, to roll an attack."""
        own, terms = services.report_for(self.army(self.faction, "army")), Terms("playtest6")
        sides = [Entrant(self.name(side), self.owner, own) for side in ("player", "rival")]
        self.battle = seating.create(replace(terms, clock_minutes=60), sides)
        position = _play_until(self.battle, "preview")
        self.piece = position.game.setup.armies[0].pieces[0].id

        self.lobby = seating.create(terms, [Entrant(self.name("host"), self.owner, own), Entrant()])
        self.seat = self.lobby.players[1]
        self.on_screen = start_measured(self.owner, self.owner, fielded=[own])
        self.placer = _play_until(self.on_screen, "sketch").prompt.player
        paired = [
            Entrant(str(side), side.player.user, league.handed_in(side, self.game), side)
            for side in self.game.sides
        ]
        self.league_battle = seating.create(terms, paired, self.game)

    def _trial(self):
        """Stopped after one game."""
        plan = trials.Plan(services.report_for(self.link.roster), "annihilation", 1)
        self.trial = trials.start(self.roster, plan)
        self.roster.trials.update(state="stopped", games=10)

    def _newer_data(self):
        """The codex is published again with a price changed, and its draft then renamed."""
        codex = self.draft.codex
        codex["units"][self.name("unit")]["points"] = "45"
        drafts.store(self.draft, codex, "Edit")
        self.newer = publishing.faction_of(publishing.publish(self.draft, 2, self.player)).revision
        self.offered = self.newer.factions.get(catalogue_id=self.faction.catalogue_id)
        drafts.store(self.draft, codex | {"codex": self.name("draft")}, "Rename")

    def _elsewhere(self):
        """What the stranger runs, and so may try to reach other people's things through."""
        stranger = self.users["stranger"]
        self.other_club = clubs.start(stranger, "Otto", name="Day Watch")
        self.other_event = events.create(
            self.other_club,
            events.Plan(1, None),
            by=self.other_club.players.get(),
            name="Elsewhere",
            revision=self.revision,
        )
        self.other_roster = starting.copy_example(
            stranger, starting.examples()["drowned-court-500"]
        )


def _play_until(battle, wanted):
    generator, position = Random(1), Position.of(battle)
    while not getattr(position.prompt, wanted, None):
        command = random_command(position.engine, position.snapshot, generator)
        position = playing.play(battle, position, command)
    return position


def _reworded(value, words):
    if isinstance(value, dict):
        return {words.get(key, key): _reworded(each, words) for key, each in value.items()}
    if isinstance(value, list):
        return [_reworded(each, words) for each in value]
    return words.get(value, value)
