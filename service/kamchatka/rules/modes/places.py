"""The order in which the seats of a finished game came in."""

from kamchatka.rules.modes.victory import score_of
from kamchatka.rules.seats import SeatKind, SeatState, side_of
from kamchatka.rules.state import State

_WON, _STANDING, _OUT = 2, 1, 0

# A side, or a seat that has left its side, and what it is ranked by. More is better.
_Finish = tuple[tuple[int, ...], tuple[int, ...]]


def places(state: State) -> tuple[int, ...]:
    """By seat, from 1. It is 0 for the neutral army, and for all until someone has won."""
    return _places(state, {s.number: s.out_version for s in state.seats if s.resigned})


def rated_places(state: State) -> tuple[int, ...]:
    """The same, had each seat that never came back resigned when it left."""
    left = {s.number: s.out_version for s in state.seats if s.resigned}
    return _places(state, left | {s.number: s.away_version for s in state.seats if s.away_version})


def _places(state: State, left: dict[int, int]) -> tuple[int, ...]:
    if not state.winners:
        return (0,) * len(state.seats)
    finishes = {
        seat.number: _finish(state, seat, left)
        for seat in state.seats
        if seat.kind is not SeatKind.NEUTRAL
    }
    merits = dict(finishes.values()).values()
    place_of = {
        number: 1 + sum(other > merit for other in merits)
        for number, (_, merit) in finishes.items()
    }
    return tuple([place_of.get(seat.number, 0) for seat in state.seats])


def _finish(state: State, seat: SeatState, left: dict[int, int]) -> _Finish:
    if seat.number in left:
        return (-seat.number,), (_OUT, left[seat.number], 0)
    side = side_of(state.seats, seat.number)
    if seat.number in state.winners:
        return side, (_WON,)
    if side in state.sides:
        return side, (_STANDING, *score_of(state, side))
    # A team is out with its last seat, and goes ahead of that seat if it resigned.
    team = [s for s in state.seats if s.team == seat.team] if seat.team else [seat]
    return side, (_OUT, max(s.out_version for s in team), int(bool(seat.team)))
