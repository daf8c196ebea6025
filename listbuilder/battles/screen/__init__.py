"""A battle laid out for the templates. Nothing here writes, or knows a rule."""
