"""A battle, who sits at it, and its record: one step for each command."""

import secrets
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from listbuilder.fields import DocumentField
from listbuilder.versioned import VersionedJSONField
from rules_engine.battle.tables import ASKING, MEASURING

NAME_LENGTH = 80


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Battle(models.Model):
    """The steps are the truth. `standing`, `scores` and `finished_at` sum them up for lists."""

    key = models.CharField(max_length=32, unique=True, default=new_token)
    watch_key = models.CharField(max_length=32, unique=True, default=new_token)
    pairing = models.OneToOneField(
        "leagues.Pairing", models.SET_NULL, null=True, related_name="battle"
    )
    league_fault = models.TextField(blank=True, help_text="Why the league refused the result.")

    ruleset = models.CharField(max_length=40)
    mission = models.CharField(max_length=80, blank=True)
    options = VersionedJSONField(default=dict)
    real_dice = models.BooleanField(default=False)
    table = models.CharField(max_length=20, default=ASKING, help_text="The engine's name for it.")
    layout = VersionedJSONField(default=dict, help_text="The table's own, until play begins.")
    guided = models.BooleanField(default=False, help_text="A first game, with a guide beside it.")
    setup = DocumentField(null=True, help_text="Written once, when all seats are taken.")

    last_step = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=1, help_text="Goes up with all that pages show.")
    undo_asker = models.PositiveSmallIntegerField(null=True)
    undo_from = models.PositiveIntegerField(null=True, help_text="The first step to take back.")
    undo_agreed = VersionedJSONField(default=list, help_text="Who has agreed to that so far.")

    thinker = models.CharField(max_length=32, blank=True, help_text="The task that may play now.")
    computer_fault = models.TextField(blank=True, help_text="Why the computer has stopped.")

    clock_minutes = models.PositiveSmallIntegerField(default=0, help_text="For each; 0 for none.")
    clock_spent = VersionedJSONField(default=list, help_text="Seconds by player, to `clock_since`.")
    clock_player = models.PositiveSmallIntegerField(default=0)
    clock_since = models.DateTimeField(null=True, help_text="Empty while it is stopped.")

    standing = models.TextField(blank=True)
    scores = VersionedJSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return " v ".join(map(str, self.players))

    def get_absolute_url(self) -> str:
        return reverse("battles:battle", args=[self.key])

    @property
    def has_begun(self) -> bool:
        return self.last_step > 0

    @property
    def is_on_screen(self) -> bool:
        return self.table == MEASURING

    @cached_property
    def players(self) -> list["Seat"]:
        return list(self.seats.all())

    @property
    def host(self) -> int:
        return next((seat.number for seat in self.players if seat.is_host), 0)

    @property
    def cache_key(self) -> tuple[str, ...]:
        """The setup and the steps change only when a player's name is taken out of them."""
        return (self.key, *(seat.name for seat in self.players))


class Seat(models.Model):
    """One player's place. A user who holds several plays them all from one device."""

    class Level(models.TextChoices):
        EASY = "easy"
        HARD = "hard"

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField(help_text="The engine's number for the player.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    entry = models.ForeignKey("leagues.Entry", models.SET_NULL, null=True, related_name="+")
    computer = models.CharField(
        max_length=10, blank=True, choices=Level, help_text="Empty for a person."
    )
    is_host = models.BooleanField(default=False)
    invitation = models.CharField(
        max_length=32, blank=True, db_index=True, help_text="Gives the seat away, once."
    )
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    army = DocumentField(null=True, help_text="A setup of this army alone, until play begins.")
    army_name = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="one_battle_seat")]

    def __str__(self) -> str:
        return self.name or ("Computer" if self.computer else f"Player {self.number + 1}")

    @property
    def is_taken(self) -> bool:
        return bool(self.user_id or self.computer)


class Step(models.Model):
    """What one command did, and the battle as it left it. Read `snapshot` with `snapshots.load`."""

    class Kind(models.TextChoices):
        START = "start"
        ACTION = "action"
        ANSWER = "answer"
        BY_HAND = "by_hand"
        UNDO = "undo"

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    player = models.PositiveSmallIntegerField(null=True)
    label = models.TextField()
    moment = models.TextField(help_text="The round, turn and phase that it led to.")
    fingerprint = models.CharField(
        max_length=64, blank=True, help_text="Of the request, to know it if it comes again."
    )
    rolled = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    events = DocumentField()
    snapshot = DocumentField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="one_battle_step")]

    def __str__(self) -> str:
        return self.label

    @property
    def stands(self) -> bool:
        return not self.undone and self.kind != self.Kind.UNDO


def standing_steps(battle: Battle) -> models.QuerySet[Step]:
    """The game as it went in the end: no step that was undone, and no undo."""
    return battle.steps.filter(undone=False).exclude(kind=Step.Kind.UNDO)
