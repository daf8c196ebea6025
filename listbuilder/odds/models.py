"""The units that addresses of the odds page name."""

from django.db import models
from django.utils import timezone


class Snapshot(models.Model):
    """A unit as it was when it was picked, named by the hash of its document. Never edited."""

    digest = models.CharField(primary_key=True, max_length=32)
    document = models.TextField(help_text="JSON, as text so that its stats keep their order.")
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(default=timezone.now, help_text="To within a week.")

    def __str__(self) -> str:
        return self.digest
