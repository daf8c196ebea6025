"""Rosters in and out: import, export, and moving a roster to newer data."""
