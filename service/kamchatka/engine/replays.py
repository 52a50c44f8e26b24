"""The decisions of a saved game, to learn from."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import BinaryIO, NamedTuple

from kamchatka import gamefile
from kamchatka.boards import shared
from kamchatka.gamefile.archive import unreadable
from kamchatka.gamefile.verification import altered, edition_of
from kamchatka.rules import Actor, Command, Move, State, View, evolve_move, view
from kamchatka.rules.events import GameEnded
from kamchatka.rules.table.absence import AT_ANY_TIME


class Decision(NamedTuple):
    view: View
    """What the seat saw when it chose. `view.viewer_seat` is that seat."""
    command: Command


class Replay(Iterator[Decision]):
    """The decisions in order, and how the game ended."""

    def __init__(self, moves: Sequence[Move]) -> None:
        edition_of(moves[0])
        endings = [event for move in moves for event in move.events if type(event) is GameEnded]
        if not endings:
            raise unreadable("The file is cut short: the game has not ended at its last move.")
        self.winners: tuple[int, ...] = endings[-1].winners
        self._decisions = _decisions(moves)

    def __next__(self) -> Decision:
        return next(self._decisions)


def replay(file: str | PathLike[str] | bytes | BinaryIO, *, verify: bool = False) -> Replay:
    """Reads a game file, given as a path, as its bytes or open in binary mode.

    A damaged file raises a `Refusal`. `verify` also checks every move against the rules and the
    dice. What a seat may do at any time, such as resigning or voting, is not a decision here.
    """
    moves = gamefile.read_game(_contents(file))
    if verify:
        gamefile.verify(moves)
    return Replay(moves)


def _contents(file: str | PathLike[str] | bytes | BinaryIO) -> bytes:
    """One byte past the limit is enough to refuse a file by."""
    if isinstance(file, str | PathLike):
        with Path(file).open("rb") as opened:
            return _contents(opened)
    data = file.read(gamefile.MAX_FILE_BYTES + 1) if hasattr(file, "read") else file
    if not isinstance(data, bytes):
        raise TypeError("Give a game file as a path, as bytes, or open in binary mode ('rb').")
    return data


def _decisions(moves: Sequence[Move]) -> Iterator[Decision]:
    state = State()
    for number, move in enumerate(moves, 1):
        try:
            decision = _decision(state, move)
            evolve_move(state, move.seat, move.events, move.player_id)
        except Exception as error:
            raise altered(number, "it does not fit the moves before it") from error
        if not state.first_seat:
            # Every file brings a board of its own, whose tables would be worked out anew.
            state.board = shared(state.board)
        if decision:
            yield decision


def _decision(state: State, move: Move) -> Decision | None:
    if not move.command or type(move.command) in AT_ANY_TIME:
        return None
    return Decision(view(state, move.seat, stand_in=move.actor is Actor.STAND_IN), move.command)
