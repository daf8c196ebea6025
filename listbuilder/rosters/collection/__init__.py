"""The models that a player owns and has painted."""
