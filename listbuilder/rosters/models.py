"""Saved rosters with their steps, kept versions and links, and the models that players own."""

import secrets
import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from listbuilder.codices.models import Revision
from listbuilder.fields import DocumentField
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
    document = DocumentField()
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
    document = DocumentField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["roster", "position"], name="one_step")]

    def __str__(self) -> str:
        return self.label


class KeptVersion(models.Model):
    """A roster as it once stood. One without a name was kept automatically, and gives way first."""

    roster = models.ForeignKey(Roster, models.CASCADE, related_name="kept_versions")
    name = models.TextField(blank=True)
    reason = models.TextField(blank=True, help_text="Why it was kept automatically.")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    document = DocumentField()
    points = models.FloatField()
    errors = models.PositiveIntegerField()
    edited_at = models.DateTimeField(help_text="When the roster came to be so.")

    class Meta:
        ordering = ["-edited_at", "-pk"]

    def __str__(self) -> str:
        return self.name or self.reason


def new_token() -> str:
    return secrets.token_urlsafe(16)


class ShareLink(models.Model):
    """Lets whoever has its token read a roster as it now stands. Revoking it deletes it."""

    roster = models.OneToOneField(Roster, models.CASCADE, related_name="share_link")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Link to {self.roster}"

    def get_absolute_url(self) -> str:
        return reverse("shared:page", args=[self.token])


class Holding(models.Model):
    """How many of one kind of model a player owns, and how many of those are painted."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holdings")
    key = models.TextField(help_text="See collection.kinds.Kind.key.")
    faction = models.TextField()
    name = models.TextField()
    owned = models.PositiveIntegerField()
    painted = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["faction", "name"]
        constraints = [models.UniqueConstraint(fields=["owner", "key"], name="one_holding")]

    def __str__(self) -> str:
        return f"{self.owned}× {self.name}"
