"""An example club with a season in progress. It is public, and none of its players has an account.

Everything is made through the services, so it is what a real club's season would leave behind.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from listbuilder.codices.models import Faction
from listbuilder.leagues import loading
from listbuilder.leagues.models import Adjustment, Club, Event, Pairing, Player, Role, Round
from listbuilder.leagues.services import clubs, entries, events, ladder, lists, results, rounds
from listbuilder.rosters.starting import examples
from rules_engine.league import ladder as rungs
from rules_engine.league.escalation import Escalation
from rules_engine.league.scoring import Scoring, System

NAMES = (
    "Maren Oakhollow", "Tobias Quill", "Ines Varga-Reed", "Callum Thistlewood", "Priya Lanthorn",
    "Dov Ashgrove", "Wren Halloway", "Søren Pike", "Amara Fenwick", "Jory Blackmoor",
    "Lucía Marlowe", "Edwin Tarrow", "Noor Hartigan",
)  # fmt: skip
MISSIONS = ("Seize Ground", "Annihilation")
WEEK = timedelta(weeks=1)
SYSTEM = "rollcall-playtest6"


@transaction.atomic
def ensure() -> tuple[Club, bool]:
    """The example club, and whether this call made it."""
    if club := Club.objects.filter(is_example=True).first():
        return club, False
    club = clubs.create(
        name="Lantern Street Wargamers",
        about="An example club: its players and their games are invented. Look around.",
        is_public=True,
        is_example=True,
        time_zone=settings.TIME_ZONE,
    )
    season = _Season(club)
    season.tournament()
    season.ladder()
    season.league()
    return club, True


class _Season:
    def __init__(self, club: Club) -> None:
        self.club, self.luck = club, Random(6)
        self.players = [clubs.add_player(club, name, by=None) for name in NAMES]
        self.host = self.players[0]
        self.host.role = Role.OWNER
        self.host.save()
        club.players.update(claim="")
        self.skill = {player.pk: self.luck.gauss(0, 2.5) for player in self.players}
        self.armies = [each for each in examples().values() if each.roster.system_id == SYSTEM]
        first = self.armies[0].roster.forces[0].catalogue_id
        self.revision = Faction.objects.current().filter(catalogue_id=first)[0].revision
        self.factions = list(self.revision.factions.values_list("name", flat=True))
        evening = timezone.localtime(timezone=club.zone).replace(hour=19, minute=0, second=0)
        self.yesterday = evening.replace(microsecond=0) - timedelta(days=1)

    def tournament(self) -> None:
        start = self.yesterday.replace(hour=9) - 10 * WEEK
        plan = events.Plan(5, Escalation(1500), start, timedelta(hours=2), missions=MISSIONS)
        scoring = Scoring(System.MARGIN, margins=(0, 2, 4, 6, 8, 10, 12, 14, 16, 18))
        event = self._event("Lantern Open", plan, self.players[:12], scoring=scoring)
        for number in range(1, 6):
            self._play(self._publish(event, number, cut=4 if number == 4 else 0))
        events.finish(event, by=self.host)
        Event.objects.filter(pk=event.pk).update(finished_at=start + timedelta(hours=11))

    def ladder(self) -> None:
        plan = events.Plan(1, Escalation(1000), self.yesterday - 8 * WEEK, takes_lists=False)
        event = self._event("Club Ladder", plan, self.players[4:], format=Event.Format.LADDER)
        rounds.pair(event, 1, by=self.host)
        for days_ago in range(52, 0, -5):
            league = loading.league_of(event)
            open_to = [(a, b) for a in league.names for b in rungs.targets(league, a)]
            a, b = (event.entries.get(pk=one) for one in self.luck.choice(open_to))
            game = ladder.challenge(a, b, by=a.player)
            if days_ago > 5:
                self._settle(game, self.yesterday - timedelta(days=days_ago))

    def league(self) -> None:
        start = self.yesterday - 5 * WEEK
        plan = events.Plan(12, Escalation(500, 500, every=4), start, missions=MISSIONS)
        event = self._event("Escalation League", plan, self.players, capacity=16)
        for number in range(1, 6):
            self._play(self._publish(event, number))
        painter, tardy = event.entries.all()[2], event.entries.all()[7]
        entries.adjust(
            painter, Adjustment.Kind.PAINTING, 1, "Fully painted by week 4", by=self.host
        )
        entries.adjust(tardy, Adjustment.Kind.PENALTY, 1, "List handed in late", by=self.host)
        done, also_done, reported, disputed, *_ = loading.pairings_of(self._publish(event, 6))
        for game in (done, also_done):
            self._settle(game, self.yesterday)
        for game in (reported, disputed):
            results.report(game, self._result(game), by=game.a.player)
        reason = "I held the ruin in the last cycle."
        results.dispute(disputed, disputed.version, reason, by=disputed.sides[1].player)

    def _event(self, name: str, plan: events.Plan, players: list[Player], **more: object) -> Event:
        more |= {"name": name, "revision": self.revision, "venue": "Lantern Street Hall", "seed": 6}
        event = events.create(self.club, plan, by=self.host, **more)
        for player in players:
            faction = self.factions[self.players.index(player) % len(self.factions)]
            entries.register(event, player, by=self.host, faction=faction)
        return event

    def _publish(self, event: Event, number: int, cut: int = 0) -> Round:
        round_ = event.rounds.get(number=number)
        if round_.takes_lists:
            fitting = [each for each in self.armies if each.limit == round_.points_limit]
            for entry in event.entries.select_related("player"):
                for army in (each for each in fitting if each.faction == entry.faction):
                    roster = replace(army.roster, name=f"{entry.player.name.split()[0]}'s army")
                    lists.hand_in(entry, round_, roster, by=entry.player)
            round_.lists.update(handed_in_at=(round_.starts_at or self.yesterday) - WEEK / 3)
            lists.reveal(round_, shown=True, by=self.host)
        round_ = rounds.pair(event, number, by=self.host, cut=cut)
        rounds.publish(round_, by=self.host)
        return round_

    def _play(self, round_: Round) -> None:
        for game in loading.pairings_of(round_):
            if game.b:
                self._settle(game, round_.starts_at or self.yesterday)

    def _settle(self, game: Pairing, when: datetime) -> None:
        results.report(game, self._result(game), by=game.a.player)
        results.confirm(game, game.version, by=game.sides[1].player)
        Pairing.objects.filter(pk=game.pk).update(played_at=when)
        game.log.update(at=when)

    def _result(self, game: Pairing) -> results.Result:
        a, b = (
            max(round(self.luck.gauss(11 + self.skill[side.player_id], 4)), 0)
            for side in game.sides
        )
        return results.Result(a, b, self.luck.randint(1, 9), self.luck.randint(1, 9))
