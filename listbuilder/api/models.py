"""Personal tokens."""

from django.conf import settings
from django.db import models

NAME_LENGTH = 60


class Token(models.Model):
    """Lets a program act as its owner. Revoking it deletes it."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True, help_text="The secret's SHA-256.")
    ending = models.CharField(max_length=4, help_text="Of the secret, to tell tokens apart.")
    may_write = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
