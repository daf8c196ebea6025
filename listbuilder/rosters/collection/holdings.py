"""Reading and writing a player's collection, and setting it against what a roster takes."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db import transaction

from listbuilder.accounts.models import User
from listbuilder.rosters.collection.kinds import Kind
from listbuilder.rosters.models import Holding
from rules_engine.errors import RefusedEdit

MOST_OF_A_KIND = 9999
MOST_KINDS = 5000


@dataclass(frozen=True)
class Line:
    kind: Kind
    owned: int = 0
    painted: int = 0
    needed: int = 0
    note: str = ""

    @property
    def id(self) -> str:
        return "model-" + hashlib.sha256(self.kind.key.encode()).hexdigest()[:12]

    @property
    def missing(self) -> int:
        return max(0, self.needed - self.owned)

    @property
    def unpainted(self) -> int:
        """Of those that the roster takes and the player owns. The painted ones go first."""
        return max(0, min(self.needed, self.owned) - self.painted)


def lines_of(user: User | None) -> dict[Kind, Line]:
    rows = Holding.objects.filter(owner=user) if user else ()
    lines = (Line(Kind(row.key, row.faction, row.name), row.owned, row.painted) for row in rows)
    return {line.kind: line for line in lines}


def owned_counts(user: User) -> dict[Kind, int]:
    return {kind: line.owned for kind, line in lines_of(user).items()}


def against(user: User, needed: Mapping[Kind, int]) -> list[Line]:
    held = lines_of(user)
    pairs = ((kind, held.get(kind, Line(kind))) for kind in needed)
    return [Line(kind, line.owned, line.painted, needed[kind]) for kind, line in pairs]


def totals(lines: Iterable[Line]) -> dict[str, int]:
    listed = list(lines)
    figures = ("owned", "painted", "needed", "missing", "unpainted")
    sums = {name: sum(getattr(line, name) for line in listed) for name in figures}
    return sums | {"ready": sums["needed"] - sums["missing"] - sums["unpainted"]}


@transaction.atomic
def record(owner: User, kind: Kind, owned: int, painted: int) -> None:
    rows = Holding.objects.filter(owner=owner)
    if not owned:
        rows.filter(key=kind.key).delete()
        return
    counts = {"owned": min(owned, MOST_OF_A_KIND), "painted": min(painted, owned, MOST_OF_A_KIND)}
    first = {"faction": kind.faction, "name": kind.name, **counts}
    _, created = rows.update_or_create(
        owner=owner, key=kind.key, defaults=counts, create_defaults=first
    )
    if created and rows.count() > MOST_KINDS:
        raise RefusedEdit(f"A collection holds at most {MOST_KINDS:,} kinds of model.")


@transaction.atomic
def cover(owner: User, needed: Mapping[Kind, int], *, painted: bool) -> None:
    """Raise the collection to what a roster takes. No count falls."""
    for line in against(owner, needed):
        done = max(line.painted, line.needed if painted else 0)
        record(owner, line.kind, max(line.owned, line.needed), done)


def merge(guest: User, user: User) -> None:
    """A guest who logs in has described the same shelf again, so the larger count stands."""
    held = lines_of(user)
    for kind, line in lines_of(guest).items():
        if theirs := held.get(kind):
            record(user, kind, max(line.owned, theirs.owned), max(line.painted, theirs.painted))
