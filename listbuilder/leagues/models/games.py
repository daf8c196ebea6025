"""Pairings with their results, and the log."""

from string import Template

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from listbuilder.leagues.models.clubs import Club, Player
from listbuilder.leagues.models.events import Entry, Event, Round


class Pairing(models.Model):
    """One game, or with no `b` a bye. Only a confirmed result in a published round counts."""

    class State(models.TextChoices):
        OPEN = "open", "To play"
        REPORTED = "reported", "To confirm"
        DISPUTED = "disputed"
        CONFIRMED = "confirmed"

    class Side(models.TextChoices):
        A = "a"
        B = "b"
        BOTH = "both"

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    table = models.PositiveIntegerField(null=True, help_text="A bye has none.")
    a = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    b = models.ForeignKey(Entry, models.RESTRICT, related_name="+", null=True)

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    score_a = models.FloatField(null=True)
    score_b = models.FloatField(null=True)
    kills_a = models.FloatField(null=True)
    kills_b = models.FloatField(null=True)
    forfeit = models.CharField(max_length=4, choices=Side, blank=True, help_text="Who gave it up.")
    winner = models.CharField(
        max_length=4,
        choices=Side,
        blank=True,
        help_text="Overrides the scores, as a concession does.",
    )
    reported_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    played_at = models.DateTimeField(null=True)
    version = models.PositiveIntegerField(default=1, help_text="Goes up with every change.")

    class Meta:
        ordering = [F("table").asc(nulls_last=True), "pk"]
        constraints = [
            models.UniqueConstraint(fields=["round", "table"], name="one_game_at_a_table"),
            models.CheckConstraint(condition=~Q(a=F("b")), name="two_players"),
        ]

    def __str__(self) -> str:
        return f"{self.a} v {self.b}" if self.b_id else f"{self.a} (bye)"

    def get_absolute_url(self) -> str:
        return reverse("leagues:game", args=[self.round.event_id, self.pk])

    @property
    def sides(self) -> list[Entry]:
        return [self.a, self.b] if self.b else [self.a]

    @property
    def is_confirmed(self) -> bool:
        return self.state == self.State.CONFIRMED

    @property
    def has_result(self) -> bool:
        return self.b_id is not None and self.state != self.State.OPEN


class Seat(models.Model):
    """Lets the database itself refuse a player two games in a round. A ladder has no seats."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="seats")
    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="one_seat")]

    def __str__(self) -> str:
        return f"{self.entry} in {self.round}"


class LogLine(models.Model):
    """Who changed what, and when. People are keys and not words, so that a name can be removed."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="log")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="log")
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, related_name="log")
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    action = models.TextField(help_text="$a and $b stand for the two players below.")
    a = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    b = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        action = Template(self.action).safe_substitute(
            a=self.a or "a player", b=self.b or "a player"
        )
        return f"{self.actor or 'Rollcall'} {action}"
