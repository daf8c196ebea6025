"""What clubs and events store. Standings and ratings are never stored."""

from listbuilder.leagues.models.clubs import Club, Player, Role
from listbuilder.leagues.models.events import Adjustment, ArmyList, Entry, Event, Round
from listbuilder.leagues.models.games import LogLine, Pairing, Seat

__all__ = [
    "Adjustment",
    "ArmyList",
    "Club",
    "Entry",
    "Event",
    "LogLine",
    "Pairing",
    "Player",
    "Role",
    "Round",
    "Seat",
]
