"""The figures of docs/boards.md: python -m tests.benchmarks.board_fairness [BOARD:SEATS ...]

Equal bots play each other, so a lead comes from the turn order or from the board. A continent is
held by whoever begins a turn with all of it. One that is first held late goes to whoever is winning
already, so the games in which it was held early say more of what it is worth.
"""

import argparse
from dataclasses import dataclass
from statistics import median

from kamchatka.boards import load_board
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.bots.arena.standings import wilson
from kamchatka.bots.entrants import make_bot
from kamchatka.rules import Ending, Mode, Rules, Setup

TABLES = ["aegean:2", "world:2", "europe:4", "world:4", "large_world:6", "world:6"]
SEED = 3000
EARLY_ROUNDS = 4


@dataclass(frozen=True)
class Outcome:
    # In the turn order, from 0.
    winning_places: list[int]
    rounds: int
    capped: bool
    # By continent: the round in which it was first held, and whether that holder won.
    first_holds: dict[str, tuple[int, bool]]


def play(board, seats, level, seed):
    entrants = [Entrant(level, make_bot(level, f"{seed}/{i}")) for i in range(seats)]
    rules = Rules(Mode.TWO_PLAYER if seats == 2 else Mode.CLASSIC, Setup.AUTOMATIC)
    order, holders, turn = [], {}, None
    for _, state in play_game(entrants, rules, seed, board=board):
        seat = state.turn_seat
        if not (state.round and seat) or turn == (state.round, seat):
            continue
        turn = state.round, seat
        order = order or [s.number for s in state.in_turn_order(seat) if s.number <= seats]
        for continent in board.continents_within(state.held[seat]):
            holders.setdefault(continent, turn)
    return Outcome(
        [order.index(seat) for seat in state.winners],
        state.round,
        state.ending in (Ending.ROUND_LIMIT, Ending.MOVE_LIMIT),
        {c: (round_, seat in state.winners) for c, (round_, seat) in holders.items()},
    )


def share(wins):
    """With its 95% interval."""
    if not wins:
        return "-"
    low, high = wilson(sum(wins), len(wins))
    return f"{sum(wins) / len(wins):.0%} ({low:.0%} to {high:.0%})"


def report(board, seats, outcomes):
    rounds, capped = median(o.rounds for o in outcomes), sum(o.capped for o in outcomes)
    yield f"\n{board.id}, {seats} seats, {len(outcomes)} games: {rounds:g} rounds, {capped} capped"
    yield "| place | wins |"
    for place in range(seats):
        yield f"| {place + 1} | {share([place in o.winning_places for o in outcomes])} |"
    yield "| continent | bonus | games held | round | first holder wins | held early | and wins |"
    for continent in board.continents:
        holds = [o.first_holds[continent.id] for o in outcomes if continent.id in o.first_holds]
        early = [won for round_, won in holds if round_ <= EARLY_ROUNDS]
        usual = f"{median(round_ for round_, _ in holds):g}" if holds else "-"
        yield (
            f"| {continent.name} | {continent.bonus} | {len(holds)} | {usual}"
            f" | {share([won for _, won in holds])} | {len(early)} | {share(early)} |"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"by default {' '.join(TABLES)}")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--bot", default="normal")
    parser.add_argument("--seed", default=SEED)
    options = parser.parse_args()
    for table in options.tables or TABLES:
        name, _, count = table.partition(":")
        board, seats = load_board(name), int(count or 4)
        seeds = [f"{options.seed}/{number}" for number in range(options.games)]
        outcomes = [play(board, seats, options.bot, seed) for seed in seeds]
        print("\n".join(report(board, seats, outcomes)), flush=True)
