"""Every write to a battle. Nothing here needs a request."""
