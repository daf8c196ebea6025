"""The battle engine: state, commands, events and the table. Nothing here knows a ruleset."""
