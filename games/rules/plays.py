"""The board for each value of a ruleset's `play`."""

from typing import Final

from games.rules.blind import BlindRace
from games.rules.memory import Memory
from games.rules.puzzle import Puzzle
from games.rules.race import Race
from games.rules.ruleset import Rules
from games.rules.step import Board

BOARDS: Final[dict[str, type[Board]]] = {"race": Race, "puzzle": Puzzle, "memory": Memory}


def board_for(rules: Rules) -> type[Board]:
    return BlindRace if rules.face_down else BOARDS[rules.play]
