"""The formats of events, in plain Python: who plays whom, and who is ahead.

Each format is one subclass of `base.EventFormat`, listed in `registry`. Entries are known here by
their ids alone.
"""
