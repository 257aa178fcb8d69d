"""How pupils are shared out among tables."""

from collections.abc import Sequence
from typing import TypeVar

from games.rules.ruleset import Rules

_T = TypeVar("_T")


def table_sizes(pupils: int, wanted: int, rules: Rules) -> list[int]:
    """As even as can be. A table grows past the size wanted, so that nobody is left alone."""
    fewest = max(rules.min_players, min(wanted, 2))
    count = min(-(-pupils // wanted), max(1, pupils // fewest))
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
