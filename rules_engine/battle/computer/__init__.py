"""The computer player. It knows no ruleset: each supplies its `Tactics`."""
