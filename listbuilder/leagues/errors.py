"""How a club or an event says no."""

from rules_engine.errors import RollcallError


class Refused(RollcallError):
    """An action that cannot be done now. The message says why, and can be shown as is."""
