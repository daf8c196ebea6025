"""Help with a list: repair, fill and generate, each a search with the real evaluator."""
