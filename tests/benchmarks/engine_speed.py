"""The engine's speed, in CPU time: python -m tests.benchmarks.engine_speed"""

import gc
import json
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from random import Random
from statistics import median
from time import process_time

from kamchatka.bots import make_bot
from kamchatka.bots.arena.match import Match
from kamchatka.engine import Simulation, legal_commands, replay
from kamchatka.gamefile import write_game
from kamchatka.rules import Rules, Setup
from tests.releases.release import RELEASE_1, installed

RULES = Rules(setup=Setup.AUTOMATIC)
ROUNDS = 7
GAMES_A_ROUND = 30
# For each game number that it reads, this writes that game's commands and the time that it took.
ARENA = """
import sys, time
from kamchatka.bots.arena.match import Match
from kamchatka.rules import Rules, Setup
match = Match(("easy",) * 4, Rules(setup=Setup.AUTOMATIC), 1)
match.play(0)
for line in sys.stdin:
    began = time.process_time()
    print(match.play(int(line)).commands, time.process_time() - began, flush=True)
"""


def spread(values, form):
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def seconds_for(work, items):
    # Or a full collection of all that was made before would fall on one measure by chance.
    gc.freeze()
    began = process_time()
    for item in items:
        work(item)
    return process_time() - began


def game_in(arena, number):
    print(number, file=arena.stdin, flush=True)
    commands, seconds = arena.stdout.readline().split()
    return int(commands), float(seconds)


def whole_games():
    """The two take turns game by game, since a machine's speed wanders."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    rates, ratios = [], []
    with ExitStack() as stack:
        today, release = (
            stack.enter_context(subprocess.Popen([python, "-I", "-c", ARENA], **pipes))
            for python in (sys.executable, installed(RELEASE_1).python)
        )
        for first in range(1, ROUNDS * GAMES_A_ROUND, GAMES_A_ROUND):
            numbers = range(first, first + GAMES_A_ROUND)
            games = [(game_in(today, number), game_in(release, number)) for number in numbers]
            assert all(ours[0] == theirs[0] for ours, theirs in games), "The games differ."
            ours, theirs = (
                sum(seconds for _, seconds in side) for side in zip(*games, strict=True)
            )
            rates.append(GAMES_A_ROUND / ours)
            ratios.append(theirs / ours)
    yield "games of four easy bots a second", spread(rates, ".0f")
    yield "that, in times release 1", spread(ratios, ".2f")


def moments():
    for seed in range(5):
        game, bot = Simulation.new(4, RULES, seed), make_bot("easy", seed)
        while not game.finished:
            seen = game.view(game.waiting_for[0])
            command = bot.act(seen)
            yield game.copy(), seen, command
            game.play(seen.viewer_seat, command)


def searching():
    played, random = list(moments()), Random(1)
    for name, work in {
        "copy and play one move": lambda m: m[0].copy().play(m[1].viewer_seat, m[2]),
        "copy": lambda m: m[0].copy(),
        "view": lambda m: m[0].view(m[1].viewer_seat),
        "view and legal_commands": lambda m: legal_commands(m[0].view(m[1].viewer_seat)),
        "from_view": lambda m: Simulation.from_view(m[1], random),
    }.items():
        rates = [len(played) / seconds_for(work, played) for _ in range(ROUNDS)]
        yield f"{name}, a second", spread(rates, ",.0f")


def reading():
    match = Match(("easy", "normal") * 2, RULES, 1, keep_moves=True)
    games = (match.play(number).moves for number in range(1, 16))
    # The arena's moves have no time, and a saved game's do.
    files = [write_game([replace(m, time=10**12 + m.version) for m in moves]) for moves in games]
    for name, work in {
        "opening a file": replay,
        "that, and every view and command": lambda file: sum(1 for _ in replay(file)),
        "opening and verifying a file": lambda file: replay(file, verify=True),
    }.items():
        ratios = [seconds_for(work, files) / seconds_for(json.loads, files) for _ in range(ROUNDS)]
        yield f"{name}, in times json.loads", spread(ratios, ".1f")


if __name__ == "__main__":
    print("| measure | median (range) |\n|---|---|")
    for measure in (whole_games, reading, searching):
        for name, figure in measure():
            print(f"| {name} | {figure} |", flush=True)
