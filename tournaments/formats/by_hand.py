"""Fits the tables that an organiser asks for into a round whose shape is given."""

from collections.abc import Mapping, Sequence
from typing import Final

from tournaments.formats.messages import gettext_noop

NO_ROOM_FOR_A_BYE: Final = gettext_noop("This round has no room for another bye.")


class PairingError(ValueError):
    """The round cannot be paired as the organiser asked.

    `str` gives the reason in English. To translate it, use `message` and `params`.
    """

    def __init__(self, message: str = "", **params: int) -> None:
        super().__init__(message % params if params else message)
        self.message, self.params = message, params


def rearranged(
    tables: Mapping[int, Sequence[int]], wishes: Sequence[Sequence[int]]
) -> dict[int, list[int]]:
    """Swaps entries between the tables until each wish is one of them. No table changes its size.

    A wish lists the entries that should sit together. A single entry wishes for a bye.
    """
    seating = {number: list(entries) for number, entries in tables.items()}
    where = {entry: number for number, entries in tables.items() for entry in entries}
    free = sorted(tables)
    for wish in wishes:
        near = [where[entry] for entry in wish if where[entry] in free]
        number = next((n for n in (*near, *free) if len(seating[n]) == len(wish)), None)
        if number is None and len(wish) == 1:
            raise PairingError(NO_ROOM_FOR_A_BYE)
        if number is None:
            message = gettext_noop("This round has no room for another table of %(size)d.")
            raise PairingError(message, size=len(wish))
        free.remove(number)
        displaced = [entry for entry in seating[number] if entry not in wish]
        for entry in (each for each in wish if where[each] != number):
            home = seating[where[entry]]
            other = home[home.index(entry)] = displaced.pop()
            where[other] = where[entry]
        seating[number] = list(wish)
    return seating
