"""The owner's collection, as the generator takes it."""

from listbuilder.rosters.models import Roster
from rules_engine.assist.owned import Owned


def of(record: Roster) -> Owned | None:
    """None if its owner has recorded no models."""
    return None
