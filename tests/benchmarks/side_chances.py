"""The chances in games that no model was fitted to: python -m tests.benchmarks.side_chances"""

import argparse
from dataclasses import replace
from functools import partial

import numpy as np

from kamchatka.analysis.story import analyze
from kamchatka.bots.arena.match import Match
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.rules import Mode, Rules, Setup
from kamchatka.rules.modes.sides import count_sides

SEED = 3000
TABLES = {
    "two teams of 2": (4, Rules(team_size=2)),
    "three teams of 2, Capitals": (6, Rules(Mode.CAPITALS, team_size=2)),
    "two teams of 3, scored after round 5": (6, Rules(team_size=3, round_limit=5)),
    "four seats, a win at 50%": (4, Rules(win_percent=50)),
    "eight seats": (8, Rules()),
}


def forecasts(table, number):
    """By turn and side: the model's chance, the share of troops, an equal chance and the result."""
    seats, rules = TABLES[table]
    match = Match(("normal",) * seats, replace(rules, setup=Setup.AUTOMATIC), SEED, True)
    *turns, end = analyze(match.play(number).moves).turns
    sides, rows = count_sides(seats, rules.team_size), []
    for turn in turns:
        troops = np.reshape(turn.troops, (-1, sides)).sum(0)
        simple = troops / troops.sum(), (troops > 0) / (troops > 0).sum()
        rows.append([turn.chances[:sides], *simple, end.chances[:sides]])
    return np.array(rows)


def report(table, games, jobs):
    rows = np.concatenate([*in_parallel(partial(forecasts, table), range(1, games + 1), jobs)])
    brier = ((rows[:, :3] - rows[:, 3:]) ** 2).sum(2).mean(0)
    favourite = np.arange(len(rows)), rows[:, 0].argmax(1)
    said, won = (rows[:, column][favourite].mean() for column in (0, 3))
    return f"| {table} | {' | '.join(f'{b:.3f}' for b in brier)} | {said:.0%} | {won:.0%} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    print("| table | model | share of troops | equal chances | favourite's chance | it won |")
    for name in TABLES:
        print(report(name, options.games, options.jobs), flush=True)
