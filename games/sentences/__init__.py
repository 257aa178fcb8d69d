"""The catalogue of what the rules say to people, in plain Python, with a module for each subject.

The rules choose a sentence and its parameters. `str()` of it gives the reader's language.
"""

# Importing a subject enters its codes in the catalogue, so that a stored sentence finds its words.
from games.sentences import cards, faults, instructions, moves, ratings, records, refusals, verdicts

__all__ = ["cards", "faults", "instructions", "moves", "ratings", "records", "refusals", "verdicts"]
