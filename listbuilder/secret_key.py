"""The generated key that signs sessions and links, for servers without `ROLLCALL_SECRET_KEY`.

With SQLite it is a file beside the database. With PostgreSQL it is a row, since servers on
several machines share nothing else.
"""

import secrets
from functools import cache

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from listbuilder import home

NAME = "secret-key"


def when_needed() -> str:
    """A stand-in for the settings, so that a command which signs nothing reads nothing."""
    return lazy(read, str)()


@cache
def read() -> str:
    from django.db import ProgrammingError, connection  # The settings import this module.

    if connection.vendor == "sqlite":
        return home.secret_key(settings.ROLLCALL_HOME)
    from listbuilder.models import Secret

    try:
        return Secret.objects.get_or_create(name=NAME, defaults={"value": _first})[0].value
    except ProgrammingError as error:
        message = "The database in DATABASE_URL is not ready. Run `rollcall prepare` first."
        raise ImproperlyConfigured(message) from error


def _first() -> str:
    """A key that this data folder has signed with stays in use."""
    path = settings.ROLLCALL_HOME / NAME
    return path.read_text().strip() if path.exists() else secrets.token_urlsafe(50)
