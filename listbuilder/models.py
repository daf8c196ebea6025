"""What belongs to the whole server."""

from django.db import models


class Secret(models.Model):
    """A generated secret that every server on this database must agree on."""

    name = models.CharField(primary_key=True, max_length=40)
    value = models.TextField()

    def __str__(self) -> str:
        return self.name
