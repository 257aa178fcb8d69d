"""`make bench`. See docs/performance.md."""

import argparse

from tests.benchmarks import live, pairing, rules

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", choices=["rules", "pairing", "default", "scaled"])
parser.add_argument("--sockets", type=int, default=2000, help="A multiple of 4, from 600.")
parser.add_argument("--runs", type=int, default=3)
options = parser.parse_args()
if options.sockets % 4 or options.sockets < 600:
    parser.error("With fewer than 600 sockets the games end before the measurement does.")

if options.only in (None, "rules"):
    rules.report()
if options.only in (None, "pairing"):
    pairing.report()
if options.only in (None, "default", "scaled"):
    live.report(
        [options.only] if options.only else ["default", "scaled"], options.sockets, options.runs
    )
