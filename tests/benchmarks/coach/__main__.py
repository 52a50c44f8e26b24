"""The figures of docs/coach.md: python -m tests.benchmarks.coach [ROW ...]"""

import argparse
from functools import partial

from kamchatka.bots.arena.workers import usable_cores
from tests.benchmarks.coach import calibration, levels, planting

ROWS = {
    "levels": (partial(levels.report, runs=32), 32),
    "fog": (partial(levels.report, fog=True), 12),
    "teams": (partial(levels.report, team_size=2), 8),
    "planting": (planting.report, 40),
    "calibration": (calibration.report, 60),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=list(ROWS), help=", ".join(ROWS))
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", default="measured", help="not one that the coach was tuned on")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    for name in options.rows:
        report, games = ROWS[name]
        report([f"{options.seed}/{name}/{n}" for n in range(options.games or games)], options.jobs)
