from collections.abc import Mapping, Sequence


class PairingError(ValueError):
    """What was asked for by hand cannot be."""


def rearranged(
    tables: Mapping[int, Sequence[int]], wishes: Sequence[Sequence[int]]
) -> dict[int, list[int]]:
    """The same tables, with entries swapped until each wish has one. A wish of one is a bye."""
    seating = {number: list(entries) for number, entries in tables.items()}
    where = {entry: number for number, entries in tables.items() for entry in entries}
    free = sorted(tables)
    for wish in wishes:
        near = [where[entry] for entry in wish if where[entry] in free]
        number = next((n for n in (*near, *free) if len(seating[n]) == len(wish)), None)
        if number is None:
            kind = "bye" if len(wish) == 1 else f"table of {len(wish)}"
            raise PairingError(f"This round has no room for another {kind}.")
        free.remove(number)
        displaced = [entry for entry in seating[number] if entry not in wish]
        for entry in (each for each in wish if where[each] != number):
            home = seating[where[entry]]
            other = home[home.index(entry)] = displaced.pop()
            where[other] = where[entry]
        seating[number] = list(wish)
    return seating
