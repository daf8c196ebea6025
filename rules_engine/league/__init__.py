"""Pairing, standings, tie-breakers and ratings, all worked out afresh from players and games."""
