from collections.abc import Iterable

import rustworkx


def cheapest_pairs(count: int, costs: Iterable[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """As many pairs of 0 to `count` as the (one, other, cost) allow, at the least cost in all."""
    edges = list(costs)
    ceiling = 1 + max((cost for *_, cost in edges), default=0)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from([(one, other, ceiling - cost) for one, other, cost in edges])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matched)
