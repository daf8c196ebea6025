"""Saved rosters and the builder."""
