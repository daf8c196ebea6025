"""A whole game of the Horus Heresy, 3rd edition. `rules.BATTLE` is its entry point."""
