"""Many games between the same bots, with the seats rotating."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, replace

from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.bots.arena.seat_names import seat_names
from kamchatka.bots.entrants import make_bot
from kamchatka.rules import BOT_LEVELS, Board, Ending, Move, Rules
from kamchatka.rules.modes.sides import count_sides
from kamchatka.rules.seats import side_of
from kamchatka.rules.turn.order import BOTS_ONLY_ROUND_LIMIT


@dataclass(frozen=True, slots=True)
class GameResult:
    """Its lists are in the order of the match's bots."""

    number: int
    winners: list[int]
    rounds: int
    commands: int
    capped: bool
    turn_seconds: list[list[float]]
    faults: list[list[str]]
    moves: list[Move]
    shared: bool = False
    """Whether the winners are of several sides."""


@dataclass(frozen=True, slots=True)
class Match:
    bots: tuple[str, ...]
    rules: Rules
    seed: int | str
    keep_moves: bool = False
    board: Board | None = None
    """Without one, the built-in board that the rules name."""

    @property
    def teams(self) -> list[int]:
        """Each bot's team, as numbered in game 1. All are 0 without teams."""
        count = count_sides(len(self.bots), self.rules.team_size)
        return [i % count + 1 if self.rules.team_size else 0 for i in range(len(self.bots))]

    def play(self, number: int) -> GameResult:
        """Game 1 seats the bots in their order, and each game moves them on by one seat.

        Teams alternate round the table, so that keeps allies together.
        """
        # What a bot prints must not end up in the arena's JSON.
        with redirect_stdout(sys.stderr):
            return self._play(number)

    def _play(self, number: int) -> GameResult:
        seed = f"{self.seed}/{number}"
        entrants = [
            Entrant(name, make_bot(self.bots[i], f"{seed}/{i}"))
            for i, name in enumerate(seat_names(self.bots))
        ]
        order = [(seat - number + 1) % len(entrants) for seat in range(len(entrants))]
        rules = self.rules
        if not rules.round_limit and not set(self.bots) <= set(BOT_LEVELS):
            # The rules cap only a game of built-in bots.
            rules = replace(rules, round_limit=BOTS_ONLY_ROUND_LIMIT)
        played = play_game([entrants[i] for i in order], rules, seed, board=self.board)
        created, state = next(played)
        moves, commands = [created], 0
        for move, _ in played:
            commands += move.command is not None
            # Keeping them all sets the garbage collector off, which takes a tenth of the time.
            if self.keep_moves:
                moves.append(move)
        return GameResult(
            number,
            winners=[order[seat - 1] for seat in state.winners],
            rounds=state.round,
            commands=commands,
            capped=state.ending in (Ending.ROUND_LIMIT, Ending.MOVE_LIMIT),
            turn_seconds=[[s for r, s in e.seconds_by_round.items() if r] for e in entrants],
            faults=[entrant.faults for entrant in entrants],
            moves=moves if self.keep_moves else [],
            shared=len({side_of(state.seats, seat) for seat in state.winners}) != 1,
        )
