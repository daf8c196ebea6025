"""Rollcall's rules: pure functions and values, with no database, files, network or clock."""
