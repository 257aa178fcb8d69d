"""The rules of every game, in plain Python: no Django, no clock and no randomness.

`engine.apply` is the way in, `view.make_view` and `record.make_record` are the ways out.
"""
