"""Personal tokens, and the count of requests that the rate limit goes by."""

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


class Usage(models.Model):
    """The requests of one token, account or address in one minute."""

    caller = models.CharField(max_length=80)
    minute = models.PositiveIntegerField(db_index=True, help_text="Counted from 1970.")
    requests = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["caller", "minute"], name="one_usage")]

    def __str__(self) -> str:
        return f"{self.caller}: {self.requests}"
