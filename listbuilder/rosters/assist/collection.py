"""The owner's collection, as the generator takes it."""

from collections.abc import Iterable

from listbuilder.rosters.collection import holdings, kinds
from listbuilder.rosters.models import Roster
from rules_engine.assist.owned import Owned
from rules_engine.roster.units import Unit


def of(record: Roster) -> Owned | None:
    """None if its owner has recorded no models."""
    labels: dict[kinds.Kind, str] = {}

    def label(kind: kinds.Kind) -> str:
        """The generator quotes its keys to the player, so each kind goes by its first spelling."""
        return labels.setdefault(kind, f"{kind.name} ({kind.faction})")

    def needs(units: Iterable[Unit]) -> dict[str, int]:
        return {label(kind): count for kind, count in kinds.needed(units).items()}

    counts = {label(kind): count for kind, count in holdings.owned_counts(record.owner).items()}
    return Owned(counts, needs) if counts else None
