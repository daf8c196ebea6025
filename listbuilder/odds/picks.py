"""A unit on the odds page, kept as a snapshot so that an address always means the same."""

import re
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

from django.utils import timezone
from django.utils.crypto import salted_hmac
from pydantic import TypeAdapter

from listbuilder.odds.models import Snapshot
from rules_engine.combat.sides import Side
from rules_engine.errors import LimitExceeded

TYPED = "typed"
LINKED = "link"
"""Stands for a source that the visitor may not see."""

NOTED_EVERY = timedelta(weeks=1)

_DIGEST_LENGTH = 20
_MOST_KB = 256


@dataclass(frozen=True)
class Pick:
    """The stored document. Only `side` is ever shown to someone who cannot open `source`."""

    version: int
    ruleset: str
    side: Side
    source: str = TYPED
    unit: str = ""
    joined_by: str = ""


def new_pick(
    ruleset: str, side: Side, source: str = TYPED, unit: str = "", joined_by: str = ""
) -> Pick:
    return Pick(1, ruleset, side, source, unit, joined_by)


def store(pick: Pick) -> str:
    """Its digest, which is keyed, so that it cannot be guessed from a roster's id."""
    document = _adapter().dump_json(pick, exclude_defaults=True)
    if len(document) > _MOST_KB * 1024:
        raise LimitExceeded(f"{pick.side.name} is past the limit of {_MOST_KB} KB for a unit.")
    digest = salted_hmac(__name__, document, algorithm="sha256").hexdigest()[:_DIGEST_LENGTH]
    kept, _ = Snapshot.objects.get_or_create(pk=digest, defaults={"document": document.decode()})
    _note_use(kept)
    return digest


def load(digest: str) -> Pick | None:
    found = re.fullmatch("[0-9a-f]+", digest) and Snapshot.objects.filter(pk=digest).first()
    if not found:
        return None
    _note_use(found)
    return _adapter().validate_json(found.document)


def _note_use(snapshot: Snapshot) -> None:
    now = timezone.now()
    if snapshot.used_at < now - NOTED_EVERY:
        Snapshot.objects.filter(pk=snapshot.pk).update(used_at=now)


@cache
def _adapter() -> TypeAdapter[Pick]:
    return TypeAdapter(Pick)
