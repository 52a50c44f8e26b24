"""Commands a second through `decide` and `evolve`: python -m tests.benchmarks.rules_speed

The commands are those of whole four-seat Classic games between easy bots, recorded first.
"""

import time

from kamchatka.bots import make_bot
from kamchatka.rules import Phase, Setup, decide, evolve_move
from tests.rules.table import Game

GAMES = 100
RUNS = 5


def recorded(seed):
    game = Game(["bot"] * 4, seed=seed, setup=Setup.AUTOMATIC).start()
    start, bots = game.state.copy(), [make_bot("easy", seed * 4 + i) for i in range(4)]
    while game.phase is not Phase.FINISHED:
        (seat,) = game.waiting_for
        game.play(bots[seat - 1].act(game.view(seat)))
    return start, [(move.seat, move.command) for move in game.moves[start.version :]]


def seconds_for(games):
    began = time.process_time()
    for start, commands in games:
        state = start.copy()
        for seat, command in commands:
            evolve_move(state, seat, decide(state, seat, command))
    return time.process_time() - began


if __name__ == "__main__":
    games = [recorded(seed) for seed in range(GAMES)]
    count = sum(len(commands) for _, commands in games)
    median = sorted(seconds_for(games) for _ in range(RUNS))[RUNS // 2]
    print(f"{count / median:,.0f} commands a second ({count:,} commands, median of {RUNS} runs)")
