"""Playing a turn of a finished game again."""

from hashlib import sha256

from kamchatka.coach.played import ends_turn
from kamchatka.referee import Game
from kamchatka.rules import Command, Move, Refusal, State, evolve_move
from kamchatka.rules.table.absence import AT_ANY_TIME


def at_the_board(start: State) -> State:
    """The start of a turn, with its seat free to move and no defender to wait for."""
    state = start.copy()
    state.paused = False
    state.seats = tuple([seat._replace(away=False) for seat in state.seats])
    state.not_asked = tuple([seat.number for seat in state.seats])
    return state


class Attempt:
    """It has no clock."""

    def __init__(self, start: State, seed: str) -> None:
        self.seat, self.start = start.turn_seat, at_the_board(start)
        self.start.seed = sha256(seed.encode()).hexdigest()
        self.game = self.before = Game(self.start)
        self.moves: list[Move] = []

    @property
    def is_over(self) -> bool:
        return bool(self.moves) and ends_turn(self.moves[-1])

    def play(self, command: Command) -> None:
        if self.is_over or type(command) in AT_ANY_TIME:
            raise Refusal("INVALID_FIELD", "That is no part of this turn.")
        move = self.game.decide(self.seat, command)
        self.before, self.game = self.game, self.game.copy()
        evolve_move(self.game.state, move.seat, move.events, move.player_id)
        self.moves.append(move)
