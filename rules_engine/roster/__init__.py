"""The roster, its edits and its evaluation."""
