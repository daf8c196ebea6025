"""The units that a roster's selections amount to, inferred where the data leaves them unsaid."""

from rules_engine.roster.units.assembly import DEDICATED_TRANSPORT, units_of
from rules_engine.roster.units.model import Gear, ModelGroup, Unit

__all__ = ["DEDICATED_TRANSPORT", "Gear", "ModelGroup", "Unit", "units_of"]
