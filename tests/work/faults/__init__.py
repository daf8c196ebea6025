"""Faults done to a real server while people use it. `scripts/faults.py` makes the long runs."""
