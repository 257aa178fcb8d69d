"""Bots, in plain Python. They are given what a player in their seat would see, and no more."""
