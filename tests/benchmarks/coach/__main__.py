"""The figures of docs/coach.md: python -m tests.benchmarks.coach [ROW ...]"""

import argparse

from kamchatka.bots.arena.workers import usable_cores
from tests.benchmarks.coach import calibration, levels, planting

ROWS = {"levels": (levels, 32), "planting": (planting, 40), "calibration": (calibration, 80)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=list(ROWS), help=", ".join(ROWS))
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", default="unseen", help='the coach was tuned on "tune"')
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    for name in options.rows:
        row, games = ROWS[name]
        row.report(
            [f"{options.seed}/{name}/{n}" for n in range(options.games or games)], options.jobs
        )
