"""Games of the four levels at one table: luck, loss, time, and whether a better plan is better."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from random import Random
from time import process_time

import numpy as np

from kamchatka.bots import make_bot
from kamchatka.bots.arena.workers import in_parallel
from kamchatka.coach.grading import grade
from kamchatka.coach.records import Verdict
from kamchatka.coach.review import summed_up
from kamchatka.rules import BOT_LEVELS, Refusal
from tests.coach.blunders import Replay
from tests.coach.following import follow, follow_exactly
from tests.coach.games import CLASSIC, played, turns_of

# From each game.
SHARED_POSITIONS, PLAYED_OUT = 3, 5


def wins_after(turn, steps, runs):
    """How often the seat wins when normal bots play on for all."""
    won = 0
    for run in range(runs):
        game, bot = follow(turn.start, steps, f"{turn.start.seed}/{run}"), make_bot("normal", run)
        while not game.finished and game.state.held_by_side(turn.seat) and game.state.round < 80:
            seat = game.state.waiting_for[0]
            game.apply(game.decide(seat, bot.act(game.view(seat))))
        won += turn.seat in game.state.winners
    return won / runs


def is_legal(turn, review):
    try:
        follow_exactly(turn.start, review.better)
    except Refusal:
        return False
    return True


def measure(rules, runs, seed):
    random, found, graded = Random(seed), defaultdict(list), []
    levels = random.sample(BOT_LEVELS, len(BOT_LEVELS))
    moves = played(levels, seed, rules)
    for seat, level in enumerate(levels, 1):
        began, turns = process_time(), turns_of(moves, seat)
        found[level] = [grade(turn.start, turn.moves) for turn in turns]
        found["seconds"].append(process_time() - began)
        graded += zip(turns, found[level], strict=True)
    found["legal"] = [is_legal(*pair) for pair in graded]
    undecided = [turn for turn, review in graded if 0.03 < review.chance_before < 0.97]
    for turn in random.sample(undecided, SHARED_POSITIONS):
        for level in BOT_LEVELS:
            (again := Replay(turn, level)).bot_until()
            found["same", level].append(grade(turn.start, again.moves).loss)
    faulty = [(turn, review) for turn, review in graded if review.verdict > Verdict.GOOD]
    for turn, review in random.sample(faulty, min(len(faulty), PLAYED_OUT)):
        outcomes = [wins_after(turn, steps, runs) for steps in (review.played, review.better)]
        found["played out"].append((*outcomes, review.loss))
    return found


def points(values):
    """The mean and its 95% interval."""
    margin = 1.96 * np.std(values) / np.sqrt(len(values))
    return f"{100 * np.mean(values):.2f} ± {100 * margin:.2f}"


def report(seeds, jobs, runs=8, **options):
    found = defaultdict(list)
    for game in in_parallel(partial(measure, replace(CLASSIC, **options), runs), seeds, jobs):
        for name, values in game.items():
            found[name] += values
    print(
        "| level | turns | luck | defending | loss | in the same positions | accuracy | verdicts |"
    )
    for level in BOT_LEVELS:
        turns = found[level]
        means = [points([getattr(t, n) for t in turns]) for n in ("luck", "defense_luck", "loss")]
        verdicts = np.bincount([turn.verdict for turn in turns], minlength=5)[1:] / len(turns)
        print(
            f"| {level} | {len(turns)} | {' | '.join(means)} | {points(found['same', level])} "
            f"| {summed_up(turns, 0, 0).accuracy:.1%} | {(100 * verdicts).round(1)} |"
        )
    print(f"{sum(found['legal'])} of {len(found['legal'])} better plans were legal.")
    as_played, better, loss = np.array(found["played out"]).T
    print(
        f"{len(loss)} faulty turns, with a loss of {loss.mean():.1%}, won {as_played.mean():.1%}."
    )
    print(f"Their better plans won {better.mean():.1%}: {points(better - as_played)} points more.")
    median, most = np.quantile(found["seconds"], [0.5, 1])
    within = np.mean(np.array(found["seconds"]) <= 10)
    print(f"A review took {median:.1f} s of CPU, {most:.1f} at most; {within:.0%} at most 10.")
