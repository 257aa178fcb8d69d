from collections.abc import Iterable


def cheapest_pairs(count: int, costs: Iterable[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """Pairs up as many of `range(count)` as possible, at the least cost in all.

    `costs` has a (one, other, cost) for each pair that is allowed.
    """
    edges = list(costs)
    ceiling = 1 + max((cost for *_, cost in edges), default=0)
    weights = [(one, other, ceiling - cost) for one, other, cost in edges]
    return sorted((min(pair), max(pair)) for pair in _heaviest_matching(count, weights))


def _heaviest_matching(count: int, weights: list[tuple[int, int, int]]) -> set[tuple[int, int]]:
    try:
        import rustworkx
    except ImportError:
        # rustworkx has no build for Windows on ARM. networkx is slower, but plain Python.
        import networkx

        plain = networkx.Graph()
        plain.add_weighted_edges_from(weights)
        return set(networkx.max_weight_matching(plain, maxcardinality=True))
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from(weights)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
