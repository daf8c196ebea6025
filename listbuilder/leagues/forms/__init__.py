"""What the pages of clubs and events ask for."""
