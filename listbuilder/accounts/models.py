"""The user: a guest until they sign up, so that everything owned has an owner from the start."""

import secrets
from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter, so names match in any case."""
        return self.get(username__iexact=username)


class User(auth.AbstractUser):
    """A guest, a member, or (with `is_superuser`) an administrator."""

    is_guest = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now, help_text="For a guest; to within a day.")

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]

    def __str__(self) -> str:
        return "Guest" if self.is_guest else self.username

    @property
    def is_member(self) -> bool:
        return not self.is_guest

    @property
    def is_admin(self) -> bool:
        return self.is_superuser


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Invitation(models.Model):
    """Lets one person sign up where that takes an invitation. Using it deletes it."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    note = models.CharField(max_length=80, blank=True, help_text="Whom it is meant for.")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.note or "Invitation"

    def get_absolute_url(self) -> str:
        return f"{reverse('accounts:signup')}?invitation={self.token}"
