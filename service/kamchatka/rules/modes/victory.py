"""Who has won: by the mode's goal, as the last seat standing, or on points."""

from kamchatka.rules.events import GameEnded
from kamchatka.rules.modes.catalog import mode_of
from kamchatka.rules.phase import Ending
from kamchatka.rules.state import State


def victory(state: State) -> GameEnded | None:
    """The end that the state calls for, if any. Goals count from the first turn on."""
    if state.round and (ended := mode_of(state.rules).goal_met(state)):
        return ended
    contenders = state.contenders
    if len(contenders) == 1:
        return GameEnded((contenders[0].number,), Ending.LAST_STANDING)
    return None


def scored(state: State, ending: Ending) -> GameEnded:
    """The end by the mode's own points, then most territories, then most troops."""
    scores = {
        seat.number: (
            mode_of(state.rules).points(state, seat.number),
            state.held[seat.number].bit_count(),
            sum(t for t, o in zip(state.troops, state.owners, strict=True) if o == seat.number),
        )
        for seat in state.contenders
    }
    best = max(scores.values())
    return GameEnded(tuple(seat for seat, score in scores.items() if score == best), ending)
