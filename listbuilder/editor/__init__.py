"""The codex editor, and what a club publishes: its codices and house rules."""
