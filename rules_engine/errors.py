"""The faults the engine raises. Each message is written for the player and can be shown as is."""


class RollcallError(Exception):
    """Base of every fault that is the input's and not the program's."""


class UnreadableInput(RollcallError):
    """A file or text cannot be understood."""


class LimitExceeded(UnreadableInput):
    """An input is past one of the limits in `rules_engine.limits`."""


class MissingData(UnreadableInput):
    """A roster or catalogue needs game data that is not there."""


class RefusedEdit(RollcallError):
    """An edit names something that the roster or its data does not have."""
