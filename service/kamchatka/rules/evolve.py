"""Applying events. Nothing here checks or rolls, and a rule comes only from the edition."""

from collections.abc import Sequence

from kamchatka.rules import events as ev
from kamchatka.rules.fold import lobby, opening, table, turn  # noqa: F401 (they fill APPLY)
from kamchatka.rules.fold.changes import APPLY
from kamchatka.rules.side_moves import count_advance, count_side_move, is_side_move
from kamchatka.rules.state import State

# What can happen between a seat's look at the game and its command without making that stale.
_OUT_OF_TURN = {
    ev.DefenseSet,
    ev.SeatWentAway,
    ev.SeatCameBack,
    ev.SeatResponded,
    ev.SeatHandedOver,
    ev.SeatHelped,
    ev.CapitalChosen,
    ev.SetupDelegated,
    ev.AwayVoted,
    ev.EndVoted,
    ev.LastRoundAnnounced,
    ev.GamePaused,
    ev.GameResumed,
    ev.ClockExtended,
    ev.RulesChanged,
}


def evolve(state: State, event: ev.Event) -> None:
    APPLY[type(event)](state, event)


def evolve_move(state: State, seat: int, events: Sequence[ev.Event], player_id: str = "") -> None:
    """Applies all the events of one move, and counts it."""
    for event in events:
        APPLY[type(event)](state, event)
    state.version += 1
    if is_side_move(state, events):
        count_side_move(state, seat, player_id, events)
    elif state.side_moves.total:
        count_advance(state, events)
    if _OUT_OF_TURN.issuperset(map(type, events)):
        others = (move for move in state.out_of_turn_moves if move[0] != seat)
        state.out_of_turn_moves = (*others, (seat, state.version))
    else:
        state.played_version = state.version
        state.out_of_turn_moves = ()


def moved_on(state: State, seat: int, version: int) -> bool:
    """Whether a command that the seat made against that version is stale."""
    return not state.played_version <= version <= state.version or any(
        by == seat and at > version for by, at in state.out_of_turn_moves
    )
