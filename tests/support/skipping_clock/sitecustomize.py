"""Python runs this at start-up if it is on PYTHONPATH. SIGUSR1 then moves every clock ahead."""

import os
import signal
import sys
import time

import time_machine

STEP_SECONDS = int(os.environ["CLOCK_STEP_SECONDS"])

skipped = 0
monotonic, clock_gettime_ns = time.monotonic, time.clock_gettime_ns


def skip(*signal_and_frame):
    global skipped
    # The wall clock first: were it ever behind the others, the site would take it to be set back.
    time_machine.travel(time.time() + STEP_SECONDS).start()
    skipped += STEP_SECONDS


signal.signal(signal.SIGUSR1, skip)
time.monotonic = lambda: monotonic() + skipped
time.clock_gettime_ns = lambda clock: (
    clock_gettime_ns(clock) + (clock != time.CLOCK_REALTIME) * skipped * 10**9
)
# Its timers run on a clock that Python cannot move, so the server has to use asyncio's own loop.
sys.modules["uvloop"] = None
