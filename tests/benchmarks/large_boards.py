"""Hard's thinking and strength on large boards: python -m tests.benchmarks.large_boards"""

import argparse
import time
from itertools import islice
from random import Random

import numpy as np

from kamchatka.bots import make_bot
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.bots.arena.match import Match
from kamchatka.bots.arena.standings import Standings
from kamchatka.bots.arena.workers import in_parallel
from kamchatka.mapmaking.generating import generate
from kamchatka.rules import MOST_POSITION_TROOPS, Mode, Position, Rules, Setup
from tests.benchmarks.bot_strength import AGAINST_NORMAL, SEED
from tests.benchmarks.plan import FULL, Measure
from tests.boards.random_boards import random_board

_BOARDS = 4
_ON_150 = "hard on 150 territories"
MEDIAN = Measure(f"{_ON_150}: a turn, median CPU ms", "under 150")
P99 = Measure(f"{_ON_150}: a turn, p99 CPU ms", "under 150")
WORST = Measure(f"{_ON_150}: the longest turn, CPU ms")
WINS = Measure(f"{_ON_150}: games won against three normal, %", "over 25")
WINS_FROM = Measure("its 95% interval: from", "over 25")
WINS_TO = Measure("its 95% interval: to")
_WITHIN_LIMIT = "under the server's 5,000"
ON_LARGEST = Measure("hard on 255 territories: the longest move, CPU ms", _WITHIN_LIMIT)
ON_DENSEST = Measure("the same with 4,000 borders", _WITHIN_LIMIT)


def against_normal(games):
    standings, turns = Standings(AGAINST_NORMAL), []
    each = -(-games // _BOARDS)
    for number in range(_BOARDS):
        board = generate(150, f"benchmark {number}").board
        match = Match(AGAINST_NORMAL, Rules(Mode.CLASSIC, Setup.AUTOMATIC), SEED, board=board)
        for game in map(match.play, range(number * each, (number + 1) * each)):
            standings.add(game)
            turns += game.turn_seconds[0]
    hard = standings.bots[0]
    shares = np.array([hard.wins / standings.games, *standings.interval(hard)])
    figures = [*np.percentile(turns, [50, 99, 100]) * 1000, *shares * 100]
    return dict(zip((MEDIAN, P99, WORST, WINS, WINS_FROM, WINS_TO), figures, strict=True))


def longest_move(board, moves):
    """In ms, of six hard bots: from the usual start, and from the largest armies there can be."""
    size, random = len(board.territories), Random(SEED)
    armies = Position(
        tuple(random.randint(1, 6) for _ in range(size)),
        tuple(random.choice((1, 1, 20, MOST_POSITION_TROOPS)) for _ in range(size)),
    )
    longest = 0
    for position in (None, armies):
        entrants = [Entrant("hard", make_bot("hard", seat)) for seat in range(6)]
        rules, began = Rules(setup=Setup.AUTOMATIC), time.process_time()
        for _ in islice(play_game(entrants, rules, "longest", position, board), moves):
            longest, began = max(longest, time.process_time() - began), time.process_time()
    return longest * 1000


def measure(part):
    match part:
        case "largest":
            return {ON_LARGEST: longest_move(generate(255, "benchmark").board, 600)}
        case "densest":
            board = random_board("benchmark", 255, 255, "dense", 0.2)
            return {ON_DENSEST: longest_move(board, 300)}
    return against_normal(part)


def figures_of(games):
    # In workers, whose matrix library has one thread as the server's has.
    parts = in_parallel(measure, [games, "largest", "densest"], jobs=2)
    return {name: figure for part in parts for name, figure in part.items()}


def hard_on_large_boards(_serve, length):
    yield figures_of(length.arena_games)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=FULL.arena_games)
    for name, figure in figures_of(parser.parse_args().games).items():
        print(f"| {name.name} | {figure:,.0f} | {name.target} |")
