"""How the four games differ in who has won. Their setups differ by `Rules.setup` and by data."""

from collections.abc import Callable

from kamchatka.rules.events import GameEnded
from kamchatka.rules.missions import is_fulfilled
from kamchatka.rules.options import Mode
from kamchatka.rules.phase import Ending
from kamchatka.rules.state import State


def capitals_to_win(state: State) -> int:
    if state.rules.mode is not Mode.CAPITALS:
        return 0
    seats = len(state.seats)
    return min(seats - 1, 4) if state.rules.short_game else seats


def capitals_held(state: State, seat: int) -> int:
    return sum(state.owners[state.board.index[capital]] == seat for capital in state.capitals)


def _mission_victory(state: State) -> GameEnded | None:
    for seat in state.in_turn_order(state.turn_seat):
        mission = seat.mission
        if (
            mission
            and seat.can_win
            and is_fulfilled(mission, seat.number, state.board, state.held, state.troops)
        ):
            return GameEnded((seat.number,), Ending.MISSION, mission)
    return None


def _capitals_victory(state: State) -> GameEnded | None:
    for seat in state.contenders:
        at_home = state.owners[state.board.index[seat.capital]] == seat.number
        if at_home and capitals_held(state, seat.number) >= capitals_to_win(state):
            return GameEnded((seat.number,), Ending.CAPITALS)
    return None


# The ways to win other than by being the last seat standing.
GOALS: dict[Mode, Callable[[State], GameEnded | None]] = {
    Mode.SECRET_MISSION: _mission_victory,
    Mode.CAPITALS: _capitals_victory,
}


def victory(state: State) -> GameEnded | None:
    """The end that the state calls for, if any. Goals count from the first turn on."""
    goal = GOALS.get(state.rules.mode)
    if goal and state.round and (ended := goal(state)):
        return ended
    contenders = state.contenders
    if len(contenders) == 1:
        return GameEnded((contenders[0].number,), Ending.LAST_STANDING)
    return None


def scored(state: State, ending: Ending) -> GameEnded:
    """The end by most capitals, then most territories, then most troops."""
    scores = {
        seat.number: (
            capitals_held(state, seat.number),
            state.held[seat.number].bit_count(),
            sum(t for t, o in zip(state.troops, state.owners, strict=True) if o == seat.number),
        )
        for seat in state.contenders
    }
    best = max(scores.values())
    return GameEnded(tuple(seat for seat, score in scores.items() if score == best), ending)
