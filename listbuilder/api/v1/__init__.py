"""Version 1. Keys and routes may be added to it; none is removed or changes its meaning."""
