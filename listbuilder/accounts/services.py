"""Writes to accounts."""

from collections.abc import Callable

from django.db import IntegrityError, transaction

from listbuilder.accounts.models import User


class NameTaken(Exception):
    """Somebody else has that username."""


def sign_up(
    *,
    username: str,
    email: str,
    password: str,
    guest: User | None,
    admin: bool = False,
    also: Callable[[], None] = lambda: None,
) -> User:
    """Create a member. A guest is converted in place, and so keeps everything they own.

    `also` runs in the same transaction, which does not wait for the password to be hashed.
    """
    user = User.objects.get(pk=guest.pk) if guest else User()
    user.username, user.email = username, email
    user.is_guest, user.is_superuser = False, admin
    user.set_password(password)
    try:
        with transaction.atomic():
            also()
            user.save()
    except IntegrityError as error:
        raise NameTaken(username) from error
    return user
