"""Ladders: ratings and their rankings."""
