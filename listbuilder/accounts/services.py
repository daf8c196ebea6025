"""Writes to accounts."""

from django.db import IntegrityError, transaction

from listbuilder.accounts.models import User


class NameTaken(Exception):
    """Somebody else has that username."""


def sign_up(
    *, username: str, email: str, password: str, guest: User | None, admin: bool = False
) -> User:
    """Create a member. A guest is converted in place, and so keeps everything they own."""
    user = User.objects.get(pk=guest.pk) if guest else User()
    user.username, user.email = username, email
    user.is_guest, user.is_superuser = False, admin
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError as error:
        raise NameTaken(username) from error
    return user
