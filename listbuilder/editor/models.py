"""Drafts of codices, and the game data that a club keeps for its own members."""

import json
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse

from listbuilder.codices.models import GameSystem, Revision
from listbuilder.fields import DocumentField
from listbuilder.leagues.models import Club


class Draft(models.Model):
    """A codex being written. Only its owner sees it, and it always compiles."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drafts")
    document = models.TextField(help_text="JSON, as text: PostgreSQL's own type loses its order.")
    version = models.PositiveIntegerField(default=1)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return str(self.codex["codex"])

    def get_absolute_url(self) -> str:
        return reverse("editor:draft", args=[self.pk])

    @property
    def codex(self) -> dict[str, Any]:
        found: dict[str, Any] = json.loads(self.document)
        return found


class DraftVersion(models.Model):
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    label = models.TextField()
    document = models.TextField()
    saved_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["draft", "number"], name="one_draft_version")
        ]

    def __str__(self) -> str:
        return self.label


class ClubGame(models.Model):
    """Opens a private game to a club's members. Without this row, nobody is offered it."""

    system = models.OneToOneField(GameSystem, models.CASCADE, related_name="club_game")
    club = models.ForeignKey(Club, models.CASCADE, related_name="games")

    def __str__(self) -> str:
        return str(self.system)


class Publication(models.Model):
    """A codex as it was last published to a club."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="publications")
    catalogue_id = models.TextField()
    ruleset = models.TextField()
    name = models.TextField()
    source = models.TextField(help_text="Its YAML.")
    draft = models.ForeignKey(Draft, models.SET_NULL, null=True, related_name="publications")
    version = models.PositiveIntegerField(help_text="The draft's.")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="publications"
    )
    published_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["club", "catalogue_id"], name="one_publication")
        ]

    def __str__(self) -> str:
        return self.name


class HouseRules(models.Model):
    """A club's overlay on a game. Organisers edit `document`; members play `revision`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="house_rules")
    base = models.ForeignKey(GameSystem, models.PROTECT, related_name="+")
    key = models.UUIDField(default=uuid4, unique=True)
    document = DocumentField(help_text="The engine's `Overlay`.")
    version = models.PositiveIntegerField(default=1)
    revision = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="+")
    laid_over = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "house rules"

    def __str__(self) -> str:
        return str(self.document["name"])

    def get_absolute_url(self) -> str:
        return reverse("editor:house_rules", args=[self.club.slug, self.pk])
