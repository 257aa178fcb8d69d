"""Clubs and classes. A class is a club whose members are teachers and pupils.

- For both: `models`, `access`, `allowances`, `events`, `receivers` and `api/clubs.py`.
- Only for clubs: `clubhouse/` and `admin`. `seasons/` adds up a club's events.
- The rest is only for classes.
"""
