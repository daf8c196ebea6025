"""Building a Crusade army: what the data leaves out, and what players watch."""
