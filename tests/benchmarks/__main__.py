"""`make bench`. See docs/performance.md."""

import argparse
import resource

from tests.benchmarks import (
    beside,
    classes,
    crowds,
    events,
    frames,
    lag,
    limits,
    lists,
    live,
    pairing,
    people,
    ratings,
    rules,
    sizing,
    soak,
    storage,
    stored,
    targets,
)
from tests.support.services import MissingProgramError

ALONE = {
    "rules": rules.report,
    "pairing": pairing.report,
    "frames": frames.report,
    "ratings": ratings.report,
    "fairness": lag.report_simulation,
}
ON_A_SITE = {
    "live": live.report,
    "lag": lag.report,
    "sizing": sizing.report,
    "crowds": crowds.report,
    "people": people.report,
    "classes": classes.report,
    "beside": beside.report,
    "events": events.report,
    "stored": stored.report,
    "lists": lists.report,
    "storage": storage.report,
    "limits": limits.report,
}
# Too long to run unless it is asked for.
ON_REQUEST = {"soak": soak.report}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument(
    "--only", nargs="+", choices=[*ALONE, *ON_A_SITE, *ON_REQUEST], help="Parts to run."
)
parser.add_argument("--mode", choices=["default", "scaled"], help="Otherwise both.")
parser.add_argument("--runs", type=int, default=3, help="Of the part “live”.")
parser.add_argument("--rated", action="store_true", help="Makes the games of “live” rated.")
parser.add_argument("--people", type=int, default=2000, help="Online in the part “people”.")
parser.add_argument("--minutes", type=float, default=60, help="Of the part “soak”.")
parser.add_argument("--tables", type=int, default=10, help="In play in the part “soak”.")
parser.add_argument("--limits", nargs="+", default=[], help="Words in the cases of “limits”.")
parser.add_argument("--flat-out", action="store_true", help="Saturates the writer in “beside”.")
parser.add_argument("--jobs", default="", help="A pattern for the names of jobs in “beside”.")
parser.add_argument("--event", choices=events.EVENTS, help="Only this of the part “events”.")
parser.add_argument("--entries", type=int, help="Of each event in “events”.")
options = parser.parse_args()

hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (crowds.MOST_SOCKETS + 1000, hard))

for part in options.only or [*ALONE, *ON_A_SITE]:
    if part in ALONE:
        ALONE[part]()
        continue
    for mode in [options.mode] if options.mode else ["default", "scaled"]:
        print(f"\n{part}, in the {mode} mode", flush=True)
        try:
            (ON_A_SITE | ON_REQUEST)[part](mode, options)
        except MissingProgramError as error:
            print(f"Skipped. {error}")
print(f"\n{targets.table()}")
