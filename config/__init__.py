import gc

# Looking for garbage as often as Python does slows every start by a fifth, and stalls live games.
gc.set_threshold(50_000, 20, 100)
