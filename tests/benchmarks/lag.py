"""Who takes the sets when two players are 150 ms apart. See docs/lag.md."""

from tests.benchmarks.sites import site
from tests.support.distance import CAP_MS, race, simulate

ROUND_TRIPS_MS = (10, 160)
SETS = 100


def report(mode, _options):
    with site(mode) as server:
        for quicker, thinking_ms in (("far", (240, 200)), ("near", (200, 240))):
            for echoes in (True, False):
                near, far = race(server, ROUND_TRIPS_MS, thinking_ms, sets=SETS, echoes=echoes)
                print(
                    f"  the {quicker} player thinks 40 ms faster, "
                    f"{'with' if echoes else 'without'} echoes: near {near}, far {far}",
                    flush=True,
                )


def report_simulation():
    print("\nfairness: the far player's share against an equal, with holds and without")
    cases = {
        "no jitter": {},
        "20 ms of jitter for both": {"jitter_ms": (20, 20)},
        "5 ms of jitter for the near, 20 ms for the far": {"jitter_ms": (5, 20)},
        "5 ms of jitter for the near, 50 ms for the far": {"jitter_ms": (5, 50)},
        "the far player stalls every echo by a second": {"stalling_ms": (0, 1000)},
        "the near player stalls every echo by a second": {"stalling_ms": (1000, 0)},
    }
    for name, case in cases.items():
        shares = [simulate(ROUND_TRIPS_MS, cap_ms=cap, **case) for cap in (CAP_MS, 0)]
        print(f"  {name}: {shares[0]:.1%}, {shares[1]:.1%}")
