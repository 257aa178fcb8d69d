"""How pupils are shared out among tables."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from games.rules.ruleset import Rules

_T = TypeVar("_T")


def table_sizes(pupils: int, wanted: int, rules: Rules) -> list[int]:
    """As even as can be. A table grows past the size wanted, so that nobody is left alone."""
    count = min(-(-pupils // wanted), max(1, pupils // _fewest(wanted, rules)))
    count = max(count, -(-pupils // rules.max_players))
    return [pupils // count + (table < pupils % count) for table in range(count)]


def arrange(
    by_hand: Sequence[Sequence[_T]], others: Sequence[_T], wanted: int, rules: Rules
) -> list[list[_T]]:
    """The tables made by hand, then tables of the others, with neighbours in that list together."""
    tables = [list(table) for table in by_hand]
    with_room = [table for table in tables if len(table) < rules.max_players]
    if len(others) == 1 and wanted > 1 and with_room:
        min(with_room, key=len).extend(others)
        return tables
    left = list(others)
    for size in table_sizes(len(left), wanted, rules):
        tables.append(left[:size])
        del left[:size]
    return tables


def fit_in(
    sizes: Mapping[str, int], late: Sequence[_T], wanted: int, rules: Rules
) -> tuple[dict[_T, str], list[_T]]:
    """Which latecomer joins which of these tables, and who is left for new ones.

    Short tables are filled first. A full one takes one more rather than leave them alone, and
    grows further only for a game that cannot be played alone.
    """
    sizes, left, joining = dict(sizes), list(late), {}
    while left:
        smallest = min(sizes, key=sizes.__getitem__)
        size = sizes[smallest]
        is_needed = size < wanted + (len(left) < _fewest(wanted, rules))
        if size >= rules.max_players or not (is_needed or len(left) < rules.min_players):
            break
        joining[left.pop(0)] = smallest
        sizes[smallest] += 1
    return joining, left


def _fewest(wanted: int, rules: Rules) -> int:
    return max(rules.min_players, min(wanted, 2))
