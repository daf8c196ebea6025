"""Building a 9th-edition army: what the data leaves out, and what players watch."""
