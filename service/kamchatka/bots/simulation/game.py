"""A game that its holder can step, copy and view."""

from hashlib import sha256
from random import Random
from secrets import token_hex

from kamchatka.boards import load_board, shared
from kamchatka.bots.simulation.guess import guessed_state
from kamchatka.referee import Game, first_move
from kamchatka.referee.guard import fraction_in
from kamchatka.rules import (
    Board,
    Command,
    Event,
    Occupant,
    Phase,
    Position,
    Refusal,
    Rules,
    SeatKind,
    State,
    View,
    decide,
    evolve_move,
    view,
)
from kamchatka.rules.modes.catalog import in_force
from kamchatka.rules.table.absence import AT_ANY_TIME
from kamchatka.rules.table_commands import Create, Start

_HOST = "simulation"
_COMMANDS = frozenset(Command.__args__)


class Simulation:
    """Make one with `new` or `from_view`. Seats are numbered from 1."""

    __slots__ = ("_copies", "state")

    def __init__(self, state: State) -> None:
        # For the built-in bots. Its fields may change from one release to the next.
        self.state = state
        self._copies = 0

    @classmethod
    def new(
        cls,
        seats: int = 4,
        rules: Rules | None = None,
        seed: int | str | None = None,
        *,
        board: Board | None = None,
        position: Position | None = None,
    ) -> "Simulation":
        """A game that has just started. Without a seed, each is different.

        Without a board, it is on the built-in one that the rules name.
        """
        rules = rules or Rules()
        board = shared(board) if board else load_board(rules.board_id)
        # Refuses a huge number of seats before they are made.
        in_force(rules, seats, board)
        occupants = tuple(
            Occupant(SeatKind.PLAYER, name=f"Seat {n}", player_id=f"{_HOST}-{n}", program=True)
            for n in range(1, seats + 1)
        )
        secret = bytes.fromhex(_hashed(token_hex() if seed is None else seed))
        game = Game()
        game.apply(first_move(_HOST, Create(rules, occupants, position), board, secret))
        game.apply(game.decide_table(_HOST, Start()))
        return cls(game.state)

    @classmethod
    def from_view(cls, view: View, random: Random | None = None) -> "Simulation":
        """A game that could lie behind the view. All that it hides is drawn from `random`."""
        return cls(guessed_state(view, random or Random()))

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that must move: one, or several while capitals are chosen. None at the end."""
        return self.state.waiting_for

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the end."""
        return self.state.winners

    @property
    def finished(self) -> bool:
        return self.state.phase is Phase.FINISHED

    def view(self, seat: int, *, reveal: bool = False) -> View:
        """What that seat sees now; later moves leave it as it is. Seat 0 is a spectator.

        `reveal` lifts the fog and shows every hand and mission.
        """
        state = self.state
        return view(state, seat, stand_in=seat != 0 and state.seat(seat).away, reveal=reveal)

    def play(self, seat: int, command: Command) -> tuple[Event, ...]:
        """Gives all that followed, secrets included. A `Refusal` leaves the game as it was."""
        state = self.state
        if type(command) not in _COMMANDS:
            raise TypeError(f"{command!r} is not one of the commands in kamchatka.rules.commands.")
        if flaw := fraction_in(command):
            raise Refusal("INVALID_FIELD", f"In {command!r}, {flaw}.")
        stand_in = state.seat(seat).away and type(command) not in AT_ANY_TIME
        try:
            events = decide(state, seat, command, stand_in=stand_in)
        except (TypeError, AttributeError) as error:
            raise Refusal("INVALID_FIELD", f"{command!r} has a field of the wrong type.") from error
        evolve_move(state, seat, events)
        return events

    def copy(self, seed: int | str | None = None) -> "Simulation":
        """The same position, with dice and draws of its own.

        Copies with the same seed roll alike. Without one, the seed follows from this game's seed
        and from how many such copies it has made, so a program repeats from run to run.
        """
        state = self.state.copy()
        if seed is None:
            self._copies += 1
            seed = f"{state.seed} {self._copies}"
        state.seed = _hashed(seed)
        return Simulation(state)

    def __copy__(self) -> "Simulation":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Simulation":
        return self.copy()


def _hashed(seed: int | str) -> str:
    return sha256(str(seed).encode()).hexdigest()
