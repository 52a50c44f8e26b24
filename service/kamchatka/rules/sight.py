"""Which territories a viewer can see."""

from kamchatka.rules.phase import Phase
from kamchatka.rules.state import State


def is_foggy(state: State) -> bool:
    """A lobby has nothing to hide, and the end lifts the fog."""
    return state.rules.fog and Phase.LOBBY < state.phase < Phase.FINISHED


def sight(state: State, seat: int) -> int:
    """A mask. Seat 0 is a spectator."""
    if not is_foggy(state):
        return (1 << len(state.owners)) - 1
    return state.board.in_sight_of(state.held_by_side(seat))
