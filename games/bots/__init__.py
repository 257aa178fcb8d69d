"""Bots, in plain Python. They are given the public view and its events, and nothing else."""
