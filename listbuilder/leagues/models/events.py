"""Events, their rounds, who takes part, and the lists they hand in."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from listbuilder.codices.models import Revision
from listbuilder.fields import DocumentField
from listbuilder.leagues.models.clubs import NAME_LENGTH, Club, Player
from listbuilder.versioned import VersionedJSONField


def new_seed() -> int:
    return secrets.randbits(31)


def new_stamp() -> int:
    return secrets.randbits(63)


class Event(models.Model):
    class Format(models.TextChoices):
        SWISS = "swiss"
        ROUND_ROBIN = "round_robin", "Round robin"
        KNOCKOUT = "knockout"
        LADDER = "ladder", "Open ladder"

    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    name = models.CharField(max_length=NAME_LENGTH)
    about = models.TextField(blank=True)
    venue = models.CharField(max_length=200, blank=True)
    format = models.CharField(max_length=12, choices=Format, default=Format.SWISS)

    revision = models.ForeignKey(Revision, models.PROTECT, related_name="events")
    ruleset = models.CharField(max_length=40, blank=True)
    house_rules = VersionedJSONField(default=dict, help_text="The ruleset's switches, by key.")
    scoring = DocumentField(help_text="Versioned; see `scoring.py`.")

    capacity = models.PositiveIntegerField(null=True, blank=True)
    registration_open = models.BooleanField(default=True)
    check_in_open = models.BooleanField(
        default=False, help_text="While it is, only those who have checked in are paired."
    )
    round_minutes = models.PositiveSmallIntegerField(default=150)

    teams_apart = models.BooleanField(default=False)
    factions_apart = models.BooleanField(default=False)
    vary_tables = models.BooleanField(default=False)
    ladder_reach = models.PositiveSmallIntegerField(default=3)
    knockout_from = models.PositiveSmallIntegerField(
        null=True, help_text="The first round of the knockout or top cut, once that is drawn."
    )
    seed = models.PositiveIntegerField(default=new_seed)
    stamp = models.BigIntegerField(
        default=new_stamp, help_text="Drawn anew with every change to the event or what it holds."
    )

    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:event", args=[self.pk])

    @property
    def is_ladder(self) -> bool:
        return self.format == self.Format.LADDER

    def is_knockout_in(self, number: int) -> bool:
        return self.knockout_from is not None and number >= self.knockout_from


class Round(models.Model):
    """A round exists from the moment it is planned, so that pairing it is one change of state."""

    class State(models.TextChoices):
        PLANNED = "planned"
        PREVIEW = "preview"
        PUBLISHED = "published"

    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.PLANNED)
    points_limit = models.PositiveIntegerField(null=True, blank=True)
    mission = models.CharField(max_length=120, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)

    takes_lists = models.BooleanField(
        default=False, help_text="If not, the lists of the last round that did still stand."
    )
    lists_due = models.DateTimeField(null=True, blank=True)
    lists_revealed = models.BooleanField(default=False)

    clock_ends_at = models.DateTimeField(null=True)
    clock_paused_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_round_of_a_number"),
            models.UniqueConstraint(
                fields=["event"], condition=models.Q(state="preview"), name="one_preview"
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("leagues:round", args=[self.event_id, self.number])

    @property
    def terms(self) -> str:
        """Such as “750 points · Seize Ground”."""
        limit = f"{self.points_limit:,} points" if self.points_limit else ""
        return " · ".join(filter(None, (limit, self.mission)))

    @property
    def is_planned(self) -> bool:
        return self.state == self.State.PLANNED

    @property
    def is_preview(self) -> bool:
        return self.state == self.State.PREVIEW

    @property
    def is_published(self) -> bool:
        return self.state == self.State.PUBLISHED

    @property
    def lists_are_due(self) -> bool:
        return self.lists_due is not None and self.lists_due <= timezone.now()

    @property
    def lists_are_shown(self) -> bool:
        return self.lists_revealed or self.lists_are_due

    @property
    def seconds_left(self) -> int | None:
        """None until the clock is started; negative once time is up."""
        if self.clock_ends_at is None:
            return None
        return round(
            (self.clock_ends_at - (self.clock_paused_at or timezone.now())).total_seconds()
        )


class Entry(models.Model):
    """A player's place in an event."""

    class State(models.TextChoices):
        PLAYING = "playing"
        WAITING = "waiting"
        DROPPED = "dropped"

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entries")
    state = models.CharField(max_length=10, choices=State, default=State.PLAYING)
    checked_in = models.BooleanField(default=False)
    team = models.CharField(max_length=NAME_LENGTH, blank=True)
    faction = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="As declared; never read from a hidden list."
    )
    seed = models.PositiveSmallIntegerField(
        null=True, help_text="Its place in the knockout's draw."
    )

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_entry")]

    def __str__(self) -> str:
        return self.player.name

    @property
    def is_playing(self) -> bool:
        return self.state == self.State.PLAYING

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING

    @property
    def is_dropped(self) -> bool:
        return self.state == self.State.DROPPED


class Adjustment(models.Model):
    """Points added to a player's total, or taken from it."""

    class Kind(models.TextChoices):
        PAINTING = "painting"
        SPORTSMANSHIP = "sportsmanship"
        BONUS = "bonus", "Other bonus"
        PENALTY = "penalty"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adjustments")
    kind = models.CharField(max_length=15, choices=Kind)
    points = models.FloatField()
    reason = models.CharField(max_length=200)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.points:+g} ({self.get_kind_display().lower()})"


class ArmyList(models.Model):
    """A roster as it was handed in. The columns from `name` to `errors` are its summary."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="lists")
    round = models.ForeignKey(Round, models.CASCADE, related_name="lists")
    version = models.PositiveIntegerField()
    is_current = models.BooleanField(default=True)
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    document = DocumentField()

    name = models.TextField()
    faction = models.TextField(blank=True)
    points = models.FloatField()
    errors = models.PositiveIntegerField()

    accepted_because = models.CharField(max_length=200, blank=True)
    is_late = models.BooleanField(default=False)
    handed_in_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-version"]
        constraints = [
            models.UniqueConstraint(fields=["entry", "round", "version"], name="one_list_version"),
            models.UniqueConstraint(
                fields=["entry", "round"],
                condition=models.Q(is_current=True),
                name="one_current_list",
            ),
        ]

    def __str__(self) -> str:
        return f"Version {self.version}"

    @property
    def stands(self) -> bool:
        """Legal, or accepted all the same."""
        return not self.errors or bool(self.accepted_because)
