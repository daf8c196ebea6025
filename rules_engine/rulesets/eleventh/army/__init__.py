"""Building an 11th-edition army: what the data leaves out, and what players watch."""
