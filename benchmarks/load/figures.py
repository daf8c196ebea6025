"""Percentiles and Markdown tables."""

import math


def percentile(values, share):
    """By nearest rank: the least value that `share` percent of them do not exceed."""
    return sorted(values)[math.ceil(len(values) * share / 100) - 1]


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
