"""Game data as immutable, indexed values."""
