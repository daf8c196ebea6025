"""What happens before the first turn: the roll-off and the Tactical Gambit."""
