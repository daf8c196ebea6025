"""Reading settings from the environment. A bad value stops the start, and says what is wanted."""

import os
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured

_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True)
_SWITCH |= dict.fromkeys(("off", "false", "no", "0"), False)
_ENCODING = "In a password, write marks such as @ / : # ? [ ] as %40 %2F %3A %23 %3F %5B %5D."


def text(name: str, default: str = "") -> str:
    """An empty value counts as none."""
    return os.environ.get(name, "").strip() or default


def names(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def count(name: str, default: int, most: int = 10**9) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or not 0 < float(value) <= most:
        raise _bad(name, f"a whole number from 1 to {most:,}")
    return int(value)


def factor(name: str) -> float:
    value = text(name, "1")
    if not value.replace(".", "", 1).isdecimal() or not 0 < float(value) <= 10_000:
        raise _bad(name, "a number such as 2 or 0.5, at most 10000")
    return float(value)


def switch(name: str, default: bool) -> bool:
    value = text(name, str(default)).lower()
    if value not in _SWITCH:
        raise _bad(name, "on or off")
    return _SWITCH[value]


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise _bad(name, f"{', '.join(choices[:-1])} or {choices[-1]}")
    return value


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(text(name, "UTC")).key
    except (KeyError, ValueError, OSError):
        raise _bad(name, "a name such as Europe/London") from None


def site(name: str) -> str:
    """An origin, as a browser would send it; or nothing."""
    value = text(name).rstrip("/").lower()
    try:
        parts = urlsplit(value)
        is_origin = parts.hostname and value == f"{parts.scheme}://{parts.netloc}"
        is_sound = is_origin and parts.scheme in ("http", "https") and parts.port != 0
    except ValueError:
        is_sound = False
    if value and not is_sound:
        raise _bad(name, "an address with no path, such as https://rollcall.example.org")
    return value.removesuffix(":443" if value.startswith("https") else ":80")


def database(name: str) -> dict[str, Any]:
    """Django's settings for it, or none. No message quotes the value, which holds a password."""
    if not (value := text(name)):
        return {}
    if not value.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured(f"{name} should start with postgres:// or sqlite://.")
    try:
        urlsplit(value).port  # noqa: B018 (a mark in a password leaves some of it in the port)
        return dict(environ.Env.db_url_config(value))
    except ValueError:
        raise ImproperlyConfigured(f"{name} cannot be read. {_ENCODING}") from None


def mail_server(name: str) -> dict[str, Any]:
    try:
        return dict(environ.Env.email_url_config(text(name, "dummymail://")))
    except ImproperlyConfigured:
        message = f"{name} should start with smtp+tls://, smtp+ssl:// or smtp://."
        raise ImproperlyConfigured(message) from None
    except ValueError:
        raise ImproperlyConfigured(f"{name} cannot be read. {_ENCODING}") from None


def _bad(name: str, wanted: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} is {text(name)!r}. It should be {wanted}.")
