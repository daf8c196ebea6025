"""The playtest ruleset's pages: a roster's stratagem plan, and the Tactical Gambit."""
