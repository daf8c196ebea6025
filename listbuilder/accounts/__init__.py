"""Users: guests, members and the administrator."""
