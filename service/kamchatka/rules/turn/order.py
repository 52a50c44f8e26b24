"""From one turn to the next, and to the end of the game."""

from kamchatka.rules import events as ev
from kamchatka.rules.decision import Decision
from kamchatka.rules.modes.catalog import mode_of
from kamchatka.rules.modes.victory import scored, victory
from kamchatka.rules.phase import Ending, Phase
from kamchatka.rules.seats import SeatKind
from kamchatka.rules.state import State

# The round in which a game reaches MOVE_LIMIT is its last, and LAST_MOVE cuts that round short.
MOVE_LIMIT = 50_000
LAST_MOVE = 52_000
BOTS_ONLY_ROUND_LIMIT = 500


def end_game(decision: Decision, ended: ev.GameEnded) -> None:
    decision.emit(ev.PhaseChanged(Phase.FINISHED), ended)


def end_if_won(decision: Decision) -> bool:
    ended = victory(decision.now())
    if ended:
        end_game(decision, ended)
    return ended is not None


def end_if_goal_met(decision: Decision, state: State) -> bool:
    """For commands that put no seat out, which in most modes cannot end the game."""
    has_goal = mode_of(state.rules).has_goal or state.rules.win_percent > 0
    return has_goal and end_if_won(decision)


def start_turn(decision: Decision, state: State, seat: int, round_: int) -> None:
    """`state` need only be current in who holds what, and in the seats."""
    held = state.held[seat]
    board = state.board
    decision.emit(
        ev.TurnStarted(seat, round_, board.income(held), board.continents_within(held)),
        ev.PhaseChanged(Phase.REINFORCE),
    )
    announce_if_last(decision, state, round_)


def pass_turn(decision: Decision, state: State) -> None:
    round_ = state.round
    for seat in state.in_turn_order(state.turn_seat + 1):
        round_ += seat.number == state.first_seat
        if seat.can_win:
            break
    if state.last_round and round_ > state.last_round:
        end_game(decision, scored(decision.now(), state.ending))
    else:
        start_turn(decision, state, seat.number, round_)


def announce_if_last(decision: Decision, state: State, round_: int) -> None:
    if not state.last_round and (ending := _reason_to_stop(state, round_)):
        decision.emit(ev.LastRoundAnnounced(round_, ending))


def _reason_to_stop(state: State, round_: int) -> Ending | None:
    if 0 < state.rules.round_limit <= round_:
        return Ending.ROUND_LIMIT
    if state.counted_moves >= MOVE_LIMIT:
        return Ending.MOVE_LIMIT
    if round_ >= BOTS_ONLY_ROUND_LIMIT and not state.players:
        return Ending.ROUND_LIMIT
    if (needed := end_voters(state)) and needed <= wanting_end(state):
        return Ending.AGREEMENT
    return None


def wanting_end(state: State) -> set[str]:
    """One player may hold several seats, and speaks for them all."""
    return {s.player_id for s in state.seats if s.wants_end and s.kind is SeatKind.PLAYER}


def end_voters(state: State) -> set[str]:
    """Those whom a vote to end needs. Empty while there is no such vote."""
    if state.end_vote_round is None or state.last_round or not wanting_end(state):
        return set()
    if state.edition.guarded_table and not state.among_strangers:
        return state.present_ids
    return {seat.player_id for seat in state.players}
