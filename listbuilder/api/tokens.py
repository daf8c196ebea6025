"""Making and recognising tokens. A secret is 256 random bits, so a plain hash protects it."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from listbuilder.accounts.models import User
from listbuilder.api.models import Token

PREFIX = "rollcall_"
MOST_TOKENS = 20
_USE_IS_NOTED_EVERY = timedelta(minutes=1)


def issue(owner: User, name: str, *, may_write: bool) -> str:
    """The new token's secret, which is stored nowhere."""
    secret = PREFIX + secrets.token_hex(32)
    Token.objects.create(
        owner=owner, name=name, digest=_digest(secret), ending=secret[-4:], may_write=may_write
    )
    return secret


def recognise(secret: str) -> Token | None:
    """The token with this secret, if its owner can still log in. Its use is noted."""
    tokens = Token.objects.filter(digest=_digest(secret), owner__is_active=True)
    token, now = tokens.select_related("owner").first(), timezone.now()
    if token and (token.used_at is None or now - token.used_at > _USE_IS_NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
