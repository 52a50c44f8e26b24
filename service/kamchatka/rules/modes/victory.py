"""Who has won: by the mode's goal, as the last side standing, or on points."""

from kamchatka.rules.events import GameEnded
from kamchatka.rules.modes.catalog import mode_of
from kamchatka.rules.phase import Ending
from kamchatka.rules.state import State


def victory(state: State) -> GameEnded | None:
    """The end that the state calls for, if any. Goals count from the first turn on."""
    if state.round and (ended := mode_of(state.rules).goal_met(state)):
        return ended
    if len(sides := state.sides) == 1:
        return GameEnded(sides[0], Ending.LAST_STANDING)
    return None


def score_of(state: State, side: tuple[int, ...]) -> tuple[int, int, int]:
    """The mode's own points, then territories, then troops."""
    return (
        sum(mode_of(state.rules).points(state, seat) for seat in side),
        sum(state.held[seat].bit_count() for seat in side),
        sum(t for t, o in zip(state.troops, state.owners, strict=True) if o in side),
    )


def scored(state: State, ending: Ending) -> GameEnded:
    """The end in which the best score wins."""
    scores = {side: score_of(state, side) for side in state.sides}
    best = max(scores.values())
    winners = [seat for side, score in scores.items() if score == best for seat in side]
    return GameEnded(tuple(sorted(winners)), ending)
