"""Someone who looks at a move."""

from dataclasses import dataclass

from kamchatka.rules.board import Board
from kamchatka.rules.seats import side_of
from kamchatka.rules.state import State


@dataclass(slots=True)
class Viewer:
    # 0 for a spectator.
    seat: int
    # The seat and its allies, whose cards and numbers it knows.
    friends: tuple[int, ...]
    board: Board
    # Under fog, the mask of what it saw before the move or sees after it. None without fog.
    sight: int | None

    @classmethod
    def of(cls, seat: int, before: State, after: State) -> "Viewer":
        seen = None
        if after.rules.fog:
            held = _held(before, seat) | _held(after, seat)
            seen = after.board.in_sight_of(held)
        seated = 0 < seat <= len(after.seats) and after.rules.team_size
        friends = (seat, *side_of(after.seats, seat)) if seated else (seat,) if seat else ()
        return cls(seat, friends, after.board, seen)

    def sees(self, territory: str) -> bool:
        return self.sight is None or bool(self.sight >> self.board.index[territory] & 1)


def _held(state: State, seat: int) -> int:
    """In a lobby a seat may be yet to come, or gone."""
    return state.held_by_side(seat) if seat <= len(state.seats) else 0
