"""Installing Rollcall on a phone, and reading rosters with no signal."""
