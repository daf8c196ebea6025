"""A private club with an owner and two members, and short ways to run its events."""

from dataclasses import replace

from django.test import Client
from django.urls import reverse

from listbuilder.leagues import loading
from listbuilder.leagues.services import clubs, entries, events, results, rounds
from listbuilder.rosters.starting import examples
from rules_engine.league.escalation import Escalation


def url(route, *arguments):
    return reverse(f"leagues:{route}", args=arguments)


def army(points, name="An army", faction="drowned-court"):
    return replace(examples()[f"{faction}-{points}"].roster, name=name)


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


class World:
    def __init__(self, revision, make_user):
        self.revision, self.make_user = revision, make_user
        self.club = clubs.start(make_user("olga"), "Olga", name="Night Watch")
        self.owner = self.club.players.get()
        self.ann, self.bob = self.member("Ann"), self.member("Bob")

    def member(self, name, **choices):
        user = self.make_user(name.lower(), email=f"{name.lower()}@example.org")
        return clubs.join(self.club, user, name, **choices)

    def event(self, names=("Ann", "Bob"), rounds=3, **settings):
        plan = events.Plan(rounds, Escalation(500, 500))
        settings = {"name": "Winter League", "revision": self.revision, **settings}
        event = events.create(self.club, plan, by=self.owner, **settings)
        entries.enter_by_name(event, list(names), by=self.owner)
        return event

    def publish(self, event, number, **options):
        round_ = rounds.pair(event, number, by=self.owner, **options)
        rounds.publish(round_, by=self.owner)
        return loading.pairings_of(round_)

    def play(self, event, number, **options):
        """The name that is first in the alphabet wins, 10 to 5."""
        games = self.publish(event, number, **options)
        for game in games:
            if game.b:
                scores = (10, 5) if str(game.a) < str(game.b) else (5, 10)
                results.correct(game, game.version, results.Result(*scores), by=self.owner)
        return games


def entry(event, name):
    return event.entries.get(player__name=name)


def points(event):
    return {row.player.name: row.points for row in loading.standings_of(event)}


def order(event):
    return [row.player.name for row in loading.standings_of(event)]
