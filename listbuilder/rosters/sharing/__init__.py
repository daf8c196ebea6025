"""Read-only links to rosters."""
