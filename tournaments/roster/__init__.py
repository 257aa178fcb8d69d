"""Reads the names from a roster, however people typed or saved it.

`text` and `workbook` turn a file into a `Sheet`, `layout` guesses where its names are, and
`reading` takes them out. Whatever is assumed or left out on the way gets a note.
"""

from typing import TypeAlias

from tournaments.roster.entering import Fault, Roster
from tournaments.roster.names import clean_name
from tournaments.roster.reading import read_roster
from tournaments.roster.sheets import LARGEST_FILE, Choices, Note, RosterError

# Rows of cells, each with its number in the file.
Rows: TypeAlias = list[tuple[int, list[str]]]

__all__ = [
    "LARGEST_FILE",
    "Choices",
    "Fault",
    "Note",
    "Roster",
    "RosterError",
    "Rows",
    "clean_name",
    "read_roster",
]
