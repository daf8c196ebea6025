"""Unit cards on screen, and the page where a player corrects what was inferred."""
