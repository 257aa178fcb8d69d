"""The board for each value of a ruleset's `play`."""

from typing import Final

from games.rules.memory import Memory
from games.rules.puzzle import Puzzle
from games.rules.race import Race
from games.rules.step import Board

BOARDS: Final[dict[str, type[Board]]] = {"race": Race, "puzzle": Puzzle, "memory": Memory}
