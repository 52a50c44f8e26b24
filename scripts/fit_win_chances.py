"""Fits the analysis's model of win chances to bots' games, starting from the hard bot's model.

Unlike that one it sees every mission, and is not told how well anyone plays.
"""

import argparse
from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from kamchatka.analysis import chances
from kamchatka.analysis.model import Model
from kamchatka.bots import make_bot
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.bots.hard import player
from kamchatka.rules import Board, Move, State
from scripts.self_play import MOST_SEATS, Learner, Lessons, Record, any_table, record

# How often each level fills the table. Otherwise each seat's level is drawn on its own.
TABLES = {"normal": 0.8, "easy": 0.07, "hard": 0.06, "": 0.07}


def any_bots(random: Random, seats: int, tables: Mapping[str, float]) -> list[Entrant]:
    (level,) = random.choices(list(tables), list(tables.values()))
    levels = [level or random.choice(("easy", "normal", "hard")) for _ in range(seats)]
    return [Entrant(level, make_bot(level, random.getrandbits(64))) for level in levels]


def any_game(
    seed: str,
    round_limit: int = 0,
    tables: Mapping[str, float] = TABLES,
    board: Board | None = None,
) -> Iterator[tuple[Move, State]]:
    random = Random(seed)
    rules, seats = any_table(random)
    rules = replace(rules, round_limit=round_limit)
    return play_game(any_bots(random, seats, tables), rules, seed, board=board)


def play(seed: str) -> Record:
    return record(any_game(seed), [0] * MOST_SEATS, reveal=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    seeds = [f"fitting/{number}" for number in range(options.games)]
    lessons = Lessons(list(in_parallel(play, seeds, options.jobs)))
    learner = Learner(Model.load(player.MODEL_FILE), seed=1)
    for _ in range(10):
        learner.study(lessons, trace=0.9, rate=0.001, decay=0.001)
    learner.model.save(chances.MODEL_FILE)


if __name__ == "__main__":
    main()
