"""The figures of docs/bots.md: python -m tests.benchmarks.bot_strength [ROW ...]"""

import argparse
import time
from dataclasses import replace

from kamchatka.bots.arena.match import Match
from kamchatka.bots.arena.standings import Standings
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.mapmaking.generating import generate
from kamchatka.rules import Mode, Rules, Setup

SEED = 2000
AGAINST_NORMAL = ("hard", "normal", "normal", "normal")
AGAINST_HARD = ("master", "hard", "hard", "hard")
PAIRS = ("hard", "normal", "hard", "normal")
MATCHES = {
    "normal": (("normal", "easy", "easy", "easy"), Rules(Mode.CLASSIC)),
    "classic": (AGAINST_NORMAL, Rules(Mode.CLASSIC)),
    "two-player": (("hard", "normal"), Rules(Mode.TWO_PLAYER)),
    "mission": (AGAINST_NORMAL, Rules(Mode.SECRET_MISSION)),
    "capitals": (AGAINST_NORMAL, Rules(Mode.CAPITALS)),
    "fog": (AGAINST_NORMAL, Rules(Mode.CLASSIC, fog=True)),
    "teams": (PAIRS, Rules(Mode.CLASSIC, team_size=2)),
    "fog-teams": (PAIRS, Rules(Mode.CLASSIC, fog=True, team_size=2)),
    "share": (AGAINST_NORMAL, Rules(Mode.CLASSIC, win_percent=70)),
    "master": (AGAINST_HARD, Rules(Mode.CLASSIC)),
    "master-normal": (("master", *AGAINST_NORMAL[1:]), Rules(Mode.CLASSIC)),
    "master-generated": (AGAINST_HARD, Rules(Mode.CLASSIC)),
    "master-fog": (AGAINST_HARD, Rules(Mode.CLASSIC, fog=True)),
}


def played(row, games, jobs):
    bots, rules = MATCHES[row]
    standings = Standings(bots)
    board = generate(42, "strength").board if row.endswith("generated") else None
    match = Match(bots, replace(rules, setup=Setup.AUTOMATIC), SEED, board=board)
    for game in in_parallel(match.play, range(1, games + 1), jobs):
        standings.add(game)
    return standings


def strength(row, games, jobs):
    standings = played(row, games, jobs)
    first = standings.bots[0]
    low, high = standings.interval(first)
    return (
        f"| {row} | {first.wins / games:.1%} | {low:.1%} to {high:.1%}"
        f" | {standings.rounds / games:.1f} | {standings.capped}"
        f" | {first.median_turn_ms:.1f} ms | {first.longest_turn_ms:.0f} ms |"
    )


def speed(games):
    match = Match(("easy",) * 4, Rules(Mode.CLASSIC, Setup.AUTOMATIC), SEED)
    began = time.process_time()
    commands = sum(match.play(number).commands for number in range(1, games + 1))
    seconds = time.process_time() - began
    return f"{games / seconds:.0f} games of easy bots a second, of {commands / games:.0f} commands"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"of {', '.join(MATCHES)} and speed")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    print("| match | wins | 95% interval | rounds | capped | median turn | longest turn |")
    for row in options.rows or [*MATCHES, "speed"]:
        line = (
            speed(options.games) if row == "speed" else strength(row, options.games, options.jobs)
        )
        print(line, flush=True)
