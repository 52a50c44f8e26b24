"""The table of what applies each event, and the changes that several of them make."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from kamchatka.rules.state import State

APPLY: dict[type, Callable[[State, Any], None]] = {}
_Apply = TypeVar("_Apply", bound=Callable[[State, Any], None])


def applies(function: _Apply) -> _Apply:
    APPLY[get_type_hints(function)["event"]] = function
    return function


def change_seat(state: State, number: int, **changes: Any) -> None:
    seats = state.seats
    state.seats = (*seats[: number - 1], seats[number - 1]._replace(**changes), *seats[number:])


def put_out(state: State, number: int, **changes: Any) -> None:
    version = state.seats[number - 1].out_version or state.version + 1
    change_seat(state, number, away=False, out_version=version, **changes)


def count_draws(state: State, purpose: str, results: int) -> None:
    state.counters[purpose] = state.counters.get(purpose, 0) + results


def give(state: State, territory: int, seat: int) -> None:
    bit = 1 << territory
    state.held[state.owners[territory]] ^= bit
    state.held[seat] |= bit
    state.owners[territory] = seat
