"""The one-time link that creates the administrator. It works only while there is none."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from listbuilder.accounts.models import User


def setup_path() -> str | None:
    """The link's path, or None once an administrator exists."""
    return None if _exists() else reverse("accounts:setup", args=[_token()])


def accepts(token: str) -> bool:
    return constant_time_compare(token, _token()) and not _exists()


def _exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _token() -> str:
    return salted_hmac("rollcall.setup", "administrator", algorithm="sha256").hexdigest()[:32]
