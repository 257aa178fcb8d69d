from typing import Final, NamedTuple


class Level(NamedTuple):
    """How well a bot plays."""

    # The mean time that it takes to find a set in the classic pack.
    seconds: float
    # The share of its claims that are wrong.
    errs: float
    # In memory, the chances that it remembers a card that is turned up, that it forgets a card
    # in each turn, and that it notices on its turn that no set is left.
    learns: float
    forgets: float
    notices: float


LEVELS: Final = {
    1: Level(seconds=30, errs=0.15, learns=0.45, forgets=0.08, notices=0.25),
    2: Level(seconds=14, errs=0.07, learns=0.6, forgets=0.04, notices=0.45),
    3: Level(seconds=7, errs=0.02, learns=0.8, forgets=0.015, notices=0.7),
    4: Level(seconds=3, errs=0, learns=0.97, forgets=0.002, notices=0.95),
}
