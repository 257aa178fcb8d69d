"""Events: entries, rounds, results and standings."""

from config import moved

moved.install()
