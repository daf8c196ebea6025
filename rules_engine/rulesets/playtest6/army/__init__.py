"""The rules for building an army that game data does not express."""
