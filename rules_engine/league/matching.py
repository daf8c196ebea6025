"""The cheapest way to put everybody in pairs, where costs are compared in order of priority."""

from collections.abc import Iterable, Mapping, Sequence

import rustworkx

Pair = tuple[int, int]


def cheapest_pairs(size: int, costs: Mapping[Pair, Sequence[int]]) -> list[Pair]:
    """As many of the pairs in `costs` as can be made from the nodes 0 to `size` - 1.

    Of all such matchings it is the one with the least total of the first cost, then of the second,
    and so on. The costs are packed into one weight, which must fit rustworkx's 128 bits.
    """
    if not costs:
        return []
    weights = [0] * len(costs)
    for column in zip(*costs.values(), strict=True):
        if worst := max(column):
            room = worst * _most_pairs_paying(costs, column, size) + 1
            weights = [weight * room + cost for weight, cost in zip(weights, column, strict=True)]
    ceiling = max(weights) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(
        [(a, b, ceiling - weight) for (a, b), weight in zip(costs, weights, strict=True)]
    )
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matched)


def _most_pairs_paying(pairs: Iterable[Pair], column: Sequence[int], size: int) -> int:
    """A cost that falls on one node alone, as the bye's do, is paid once and needs little room."""
    ends = {pair[1] for pair, cost in zip(pairs, column, strict=True) if cost}
    return min(len(ends), size // 2)
