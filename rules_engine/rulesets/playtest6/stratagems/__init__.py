"""The stratagems, and the rules for buying them with Strategy Points (SP)."""
