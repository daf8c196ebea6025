"""Saved rosters, and the steps that undo and redo move between."""

import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from listbuilder.codices.models import Revision
from rules_engine.roster import model as engine
from rules_engine.roster.document import from_document

NAME_LENGTH = 200


class RosterQuerySet(models.QuerySet["Roster"]):
    def owned_by(self, user: object) -> "RosterQuerySet":
        """A guest's or member's rosters, deleted ones left out. A visitor has none."""
        return self._of(user).filter(deleted_at=None)

    def deleted_by(self, user: object) -> "RosterQuerySet":
        return self._of(user).exclude(deleted_at=None)

    def _of(self, user: object) -> "RosterQuerySet":
        owner_id = getattr(user, "pk", None)
        return self.filter(owner=owner_id) if owner_id else self.none()


class Roster(models.Model):
    """The document is the truth. The columns from `name` to `errors` are its summary for lists."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="rosters")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="rosters")
    document = models.JSONField()
    version = models.PositiveIntegerField(default=1, help_text="Goes up with every write.")
    step = models.PositiveIntegerField(default=1, help_text="Its position in its history.")

    name = models.TextField()
    faction = models.TextField(blank=True)
    catalogue_id = models.TextField(blank=True, help_text="That of its first force.")
    points = models.FloatField(default=0)
    points_limit = models.FloatField(null=True)
    errors = models.PositiveIntegerField(default=0)

    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True)

    objects = RosterQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rosters:builder", args=[self.pk])

    @property
    def legal(self) -> bool:
        return not self.errors

    @property
    def roster(self) -> engine.Roster:
        return from_document(self.document)


class Step(models.Model):
    """A roster as one edit left it."""

    roster = models.ForeignKey(Roster, models.CASCADE, related_name="steps")
    position = models.PositiveIntegerField()
    label = models.TextField(help_text="The edit that led here, such as “Add Line Squad”.")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    document = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["roster", "position"], name="one_step")]

    def __str__(self) -> str:
        return self.label
