"""Pairing, brackets and standings, in plain Python. An entry is a number."""
