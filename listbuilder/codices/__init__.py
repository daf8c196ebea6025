"""Stored game data: systems, revisions, factions and their import."""
