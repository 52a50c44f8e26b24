"""The figures of docs/analysis.md: python -m tests.benchmarks.win_chances"""

import argparse
import time
from dataclasses import dataclass, replace
from functools import partial
from random import Random

import numpy as np

from kamchatka.analysis.chances import win_chances
from kamchatka.analysis.story import analyze, turning_points
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.mapmaking.generating import generate
from kamchatka.rules import Ending, Mode, view
from kamchatka.rules.events import TurnStarted
from kamchatka.rules.modes.catalog import MODES
from scripts.fit_win_chances import TABLES, any_game

ROUND_LIMITS = (3, 5, 7, 10, 15)


def forecasts(board, seed):
    """For each turn before the end: each live seat's three forecasts, and whether it won."""
    played = list(any_game(seed, board=board))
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


def tenths(said, won):
    """For each tenth of the forecasts: their number, their mean, and how often those seats won."""
    bands = np.minimum(said * 10, 9).astype(int)
    return [
        f"{within.sum():,} | {said[within].mean():.1%} | {won[within].mean():.1%}"
        for within in (bands == tenth for tenth in range(10))
    ]


def print_calibration(*columns):
    print("\n| forecast |" + " forecasts | mean | won |" * len(columns))
    for tenth, cells in enumerate(zip(*columns, strict=True)):
        print(f"| {tenth * 10} to {tenth * 10 + 10}% | {' | '.join(cells)} |")


def report_unlimited(board, count, jobs):
    seeds = [f"unseen/{number}" for number in range(count)]
    games = list(in_parallel(partial(forecasts, board), seeds, jobs))
    print("| mode | games | model | share of troops | equal chances |")
    print(brier_row("all", games))
    for mode, rules in MODES.items():
        print(brier_row(rules.name, [game for game in games if game[0] is mode]))
    rows = np.concatenate([rows for _, rows, _, _ in games])
    print_calibration(tenths(rows[:, 0], rows[:, 3]))
    print_times([seconds for *_, seconds in games])


def print_times(seconds):
    print(f"\nA game took {np.median(seconds):.3f} s at the median, {max(seconds):.2f} s at most.")


@dataclass
class Limited:
    """A game with a round limit, forecast with the limit and as if there were none."""

    mode: Mode
    all_hard: bool
    scored: bool
    rounds_left: np.ndarray
    chances: np.ndarray
    """By forecast (without, with), turn and seat."""
    live: np.ndarray
    result: np.ndarray
    last_turn_turned: list[bool]
    """Without the limit; with it, by the size of the swing alone; and as the analysis has it."""
    seconds: float


def limited_forecasts(board, number):
    seed, all_hard = f"unseen-limited/{number}", number % 6 == 0
    limit = Random(f"{seed}/limit").choice(ROUND_LIMITS)
    moves, blind, rounds_left = [], [], []
    for move, state in any_game(seed, limit, {"hard": 1} if all_hard else TABLES, board):
        moves.append(move)
        if any(isinstance(event, TurnStarted) for event in move.events):
            seen, rules = view(state, 0, reveal=True), replace(state.rules, round_limit=0)
            blind.append(win_chances(replace(seen, last_round=0, rules=rules)))
            rounds_left.append(limit - state.round)
    began = time.process_time()
    analysis = analyze(moves)
    seconds = time.process_time() - began
    *turns, end = analysis.turns
    blind_turns = [replace(turn, win_chances=c) for turn, c in zip(turns, blind, strict=True)]
    points = (
        turning_points([*blind_turns, end]),
        turning_points(analysis.turns),
        analysis.turning_points,
    )
    return Limited(
        state.rules.mode,
        all_hard,
        state.ending is Ending.ROUND_LIMIT,
        np.array(rounds_left),
        np.array([blind, [turn.win_chances for turn in turns]]),
        np.array([turn.income for turn in turns]) > 0,
        np.array(end.win_chances),
        [any(point.version == end.version for point in found) for found in points],
        seconds,
    )


def limited_row(name, games, turns=lambda game: slice(None)):
    errors = np.hstack([((g.chances - g.result) ** 2).sum(2)[:, turns(g)] for g in games])
    without, with_ = errors.mean(1)
    return f"| {name} | {errors.shape[1]:,} | {without:.3f} | {with_:.3f} |"


def report_limited(board, count, jobs):
    games = list(in_parallel(partial(limited_forecasts, board), range(count), jobs))
    scored = [game for game in games if game.scored]
    print("\n| turns | number | without the limit | with it |")
    print(limited_row("all", games))
    for mode, rules in MODES.items():
        print(limited_row(rules.name, [game for game in games if game.mode is mode]))
    print(limited_row("between hard bots", [game for game in games if game.all_hard]))
    print(limited_row("five or more rounds before the last", games, lambda g: g.rounds_left >= 5))
    print(limited_row("in the round before the last", games, lambda g: g.rounds_left == 1))
    print(limited_row("in the last round", games, lambda g: g.rounds_left == 0))
    print(limited_row("the last of a scored game", scored, lambda g: [-1]))
    said = np.hstack([game.chances[:, game.live] for game in games])
    won = np.hstack([(game.live * game.result)[game.live] for game in games])
    print_calibration(*(tenths(forecast, won) for forecast in said))
    print(f"\n{(said[1] == 0).sum():,} forecasts were 0; {won[said[1] == 0].sum():.0f} won.")
    without, by_size, shown = np.sum([game.last_turn_turned for game in scored], axis=0)
    print(f"Of {len(scored)} scored games, the last turn is a turning point in {shown}.")
    print(f"It is among the largest swings in {by_size}, and in {without} without the limit.")
    print_times([game.seconds for game in games])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="without a round limit")
    parser.add_argument("--limited-games", type=int, default=600)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    parser.add_argument("--territories", type=int, help="of a generated board, 18 or more")
    options = parser.parse_args()
    board = generate(options.territories, "unseen").board if options.territories else None
    if options.games:
        report_unlimited(board, options.games, options.jobs)
    if options.limited_games:
        report_limited(board, options.limited_games, options.jobs)
