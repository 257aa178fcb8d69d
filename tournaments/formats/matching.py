"""Matching in a graph. It is also a program, which reads the graph and writes the pairs as JSON."""

import json
import subprocess
import sys
from collections.abc import Iterable
from typing import Final

# rustworkx holds the interpreter until it is done, which would stop every game of the process. So
# a graph that takes it more than a few milliseconds goes to another.
_MOST_EDGES_HERE: Final = 4000


def cheapest_pairs(count: int, costs: Iterable[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """Pairs up as many of `range(count)` as possible, at the least cost in all.

    `costs` has a (one, other, cost) for each pair that is allowed.
    """
    edges = list(costs)
    ceiling = 1 + max((cost for *_, cost in edges), default=0)
    weights = [(one, other, ceiling - cost) for one, other, cost in edges]
    match = _heaviest_matching if len(weights) <= _MOST_EDGES_HERE else _in_another_process
    return sorted((min(pair), max(pair)) for pair in match(count, weights))


def _in_another_process(count: int, weights: list[tuple[int, int, int]]) -> set[tuple[int, int]]:
    # -P keeps this folder's modules from hiding those of the standard library.
    program, graph = [sys.executable, "-P", __file__], json.dumps([count, weights])
    answer = subprocess.check_output(program, input=graph, text=True)  # noqa: S603
    return {(one, other) for one, other in json.loads(answer)}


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


if __name__ == "__main__":
    nodes, edges = json.load(sys.stdin)
    json.dump(list(_heaviest_matching(nodes, list(map(tuple, edges)))), sys.stdout)
