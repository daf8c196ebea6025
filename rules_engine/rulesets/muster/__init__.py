"""What the army-building rules of `ninth`, `eleventh` and `heresy3` have in common."""
