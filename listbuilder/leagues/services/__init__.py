"""Every write to a club or an event. Each refuses with `Refused`, and logs what it changed."""
