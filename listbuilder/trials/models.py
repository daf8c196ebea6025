"""One test of a roster, with the result of each game so far."""

import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from listbuilder.fields import DocumentField
from listbuilder.rosters.models import Roster
from listbuilder.versioned import VersionedJSONField


class Trial(models.Model):
    """It keeps its own copy of both armies. The roster's is the first."""

    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"
        OUT_OF_TIME = "late"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    roster = models.ForeignKey(Roster, models.CASCADE, related_name="trials")
    roster_version = models.PositiveIntegerField()
    opponent = models.TextField()
    setup = DocumentField()
    games = models.PositiveSmallIntegerField(help_text="How many were asked for.")

    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    fault = models.TextField(blank=True)
    runner = models.CharField(max_length=32, blank=True, help_text="The task that may play now.")
    seconds = models.FloatField(default=0, help_text="Spent on playing.")
    skipped = models.PositiveSmallIntegerField(default=0, help_text="Games that did not finish.")
    results = VersionedJSONField(default=list)
    played = models.PositiveSmallIntegerField(default=0)
    win_rate = models.FloatField(null=True, help_text="With `played`, sums `results` up for lists.")
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"Against {self.opponent}"

    def get_absolute_url(self) -> str:
        return reverse("trials:trial", args=[self.pk])

    @property
    def is_running(self) -> bool:
        return self.state == self.State.RUNNING
