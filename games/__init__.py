"""The game itself. `rules` decides, `play` stores, and the other folders build on those."""

from config import moved

moved.install()
