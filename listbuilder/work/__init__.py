"""Costly work: rate limits, time limits, background tasks and housekeeping (docs/limits.md)."""
