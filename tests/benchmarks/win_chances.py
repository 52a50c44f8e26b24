"""The figures of docs/analysis.md: python -m tests.benchmarks.win_chances"""

import argparse
import time

import numpy as np

from kamchatka.analysis.story import analyze
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.rules.modes.catalog import MODES
from scripts.fit_win_chances import any_game


def forecasts(seed):
    """For each turn before the end: each live seat's three forecasts, and whether it won."""
    played = list(any_game(seed))
    began = time.process_time()
    *turns, end = analyze([move for move, _ in played]).turns
    seconds = time.process_time() - began
    tables = []
    for turn in turns:
        # Whoever cannot win has no income. The simple forecasts are spared such seats too.
        live = np.array(turn.income) > 0
        troops = np.array(turn.troops)[live]
        equal = np.full(len(troops), 1 / len(troops))
        model, won = np.array(turn.win_chances)[live], np.array(end.win_chances)[live]
        tables.append(np.column_stack([model, troops / troops.sum(), equal, won]))
    return played[-1][1].rules.mode, np.concatenate(tables), len(turns), seconds


def brier_row(name, games):
    rows = np.concatenate([rows for _, rows, _, _ in games])
    turns = sum(turns for _, _, turns, _ in games)
    scores = ((rows[:, :3] - rows[:, 3:]) ** 2).sum(0) / turns
    return f"| {name} | {len(games):,} | " + " | ".join(f"{score:.3f}" for score in scores) + " |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    seeds = [f"unseen/{number}" for number in range(options.games)]
    games = list(in_parallel(forecasts, seeds, options.jobs))
    print("| mode | games | model | share of troops | equal chances |")
    print(brier_row("all", games))
    for mode, rules in MODES.items():
        print(brier_row(rules.name, [game for game in games if game[0] is mode]))
    print("\n| forecast | forecasts | mean | won |")
    rows = np.concatenate([rows for _, rows, _, _ in games])
    tenths = np.minimum(rows[:, 0] * 10, 9).astype(int)
    for tenth in range(10):
        within = rows[tenths == tenth]
        said, won = within[:, 0].mean(), within[:, 3].mean()
        print(f"| {tenth * 10} to {tenth * 10 + 10}% | {len(within):,} | {said:.1%} | {won:.1%} |")
    seconds = [seconds for *_, seconds in games]
    print(f"\nA game took {np.median(seconds):.3f} s at the median, {max(seconds):.2f} s at most.")
