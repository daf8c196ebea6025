"""A map that somebody has drawn."""

import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from listbuilder.fields import DocumentField
from rules_engine.battle.geometry.maps import Map, load_map


class SavedMapQuerySet(models.QuerySet["SavedMap"]):
    def owned_by(self, user: object) -> "SavedMapQuerySet":
        owner_id = getattr(user, "pk", None)
        return self.filter(owner=owner_id) if owner_id else self.none()


class SavedMap(models.Model):
    """A battle takes a copy, so changing or deleting a map touches no game."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="maps")
    ruleset = models.CharField(max_length=40, help_text="Whose kinds of terrain it uses.")
    document = DocumentField()
    version = models.PositiveIntegerField(default=1, help_text="Goes up with every write.")
    updated_at = models.DateTimeField(default=timezone.now)

    objects = SavedMapQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return str(self.document["name"])

    def get_absolute_url(self) -> str:
        return reverse("maps:edit", args=[self.pk])

    @property
    def layout(self) -> Map:
        return load_map(self.document)
