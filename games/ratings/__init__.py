"""Ratings and their rankings. A ladder is a ruleset in which games can be rated."""
