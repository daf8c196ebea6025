"""What the computer needs to know of the playtest game."""
