"""The user: a guest until they sign up, so that everything owned has an owner from the start."""

from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter, so names match in any case."""
        return self.get(username__iexact=username)


class User(auth.AbstractUser):
    """A guest, a member, or (with `is_superuser`) an administrator."""

    is_guest = models.BooleanField(default=False)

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
