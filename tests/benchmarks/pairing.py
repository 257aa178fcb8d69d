"""The time to pair a Swiss round, with the results of all earlier rounds to go by."""

import random
import time

from tests.support.events import new_event, play_round


def report():
    print("The slowest round to pair, in a whole Swiss event")
    for entries, size in ((1024, 2), (1023, 2), (2048, 2), (1024, 4)):
        event, generator, seconds = new_event("swiss", entries, size), random.Random(0), []
        while len(event.contenders()) > 1:
            start = time.perf_counter()
            paired = event.pair()
            seconds.append(time.perf_counter() - start)
            event = play_round(event, paired, generator)
        print(f"{entries} entries at tables of {size}, {len(seconds)} rounds: {max(seconds):.3f} s")
