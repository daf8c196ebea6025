"""Attack plans, the exact solver and the dice roller. Nothing here knows a ruleset."""
