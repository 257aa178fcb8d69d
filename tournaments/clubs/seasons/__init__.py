"""Seasons: a club's events that add up to one table."""
