"""Ladders: ratings, their rankings, and finding a rated game."""
