"""What the host and the server do to a game that is under way."""

from dataclasses import replace

from kamchatka.rules import events as ev
from kamchatka.rules import table_commands as cmd
from kamchatka.rules.decision import Decision
from kamchatka.rules.modes.catalog import in_force
from kamchatka.rules.modes.victory import scored
from kamchatka.rules.opening.setup import complete_step, settle_capitals
from kamchatka.rules.phase import Ending, Phase
from kamchatka.rules.refusal import Refusal, check_range
from kamchatka.rules.seats import MOST_DEFENSE_DICE, SeatKind
from kamchatka.rules.state import State
from kamchatka.rules.table.absence import check_admin_edition, mark_away, player_seat
from kamchatka.rules.table.seating import occupants
from kamchatka.rules.turn.battle import fight
from kamchatka.rules.turn.compulsory import compulsory_for
from kamchatka.rules.turn.order import end_game
from kamchatka.rules.turn.plays import IN_TURN

TIME_OUTS_TO_AWAY = 2


def pause(decision: Decision, state: State, player_id: str, command: cmd.Pause) -> None:
    if state.paused:
        raise Refusal("NO_CHANGE", "The game is paused already.")
    if state.overruled_round == state.round:
        detail = "Another player ended your last pause; you can pause again in the next round."
        raise Refusal("PAUSE_OVERRULED", detail)
    decision.emit(ev.GamePaused())


def stand_ins_for_host(state: State) -> set[str]:
    """Who may resume at once: a pause must not outlast a host who is out of the game, or away."""
    present, host = state.present_ids, state.host_player_id
    return present if host not in present and state.seats_of(host) else set()


def may_resume(state: State) -> set[str]:
    """Beside the host, at once or after a wait."""
    if state.edition.guarded_table:
        return {seat.player_id for seat in state.players}
    return stand_ins_for_host(state)


def resume(decision: Decision, state: State, player_id: str, command: cmd.Resume) -> None:
    if not state.paused:
        raise Refusal("NO_CHANGE", "The game is not paused.")
    overruled = state.edition.guarded_table and player_id != state.host_player_id
    decision.emit(ev.GameResumed(overruled))


def set_clock(decision: Decision, state: State, player_id: str, command: cmd.SetClock) -> None:
    rules = replace(state.rules, turn_seconds=command.turn_seconds)
    if rules == state.rules:
        raise Refusal("NO_CHANGE", "The clock is set like that already.")
    decision.emit(ev.RulesChanged(in_force(rules, len(occupants(state)), state.board)))


def hand_over(decision: Decision, state: State, player_id: str, command: cmd.HandOverSeat) -> None:
    if player_seat(state, command.seat).player_id == player_id:
        raise Refusal("NO_CHANGE", f"Seat {command.seat} is yours already.")
    decision.emit(ev.SeatHandedOver(command.seat, player_id, command.program))


def link_rematch(
    decision: Decision, state: State, player_id: str, command: cmd.LinkRematch
) -> None:
    if state.rematch_id != command.replaces:
        raise Refusal("NO_CHANGE", "The game has its rematch already.")
    decision.emit(ev.RematchCreated(command.game_id))


def extend_clock(
    decision: Decision, state: State, player_id: str, command: cmd.ExtendClock
) -> None:
    check_range("seconds", command.seconds, 1)
    decision.emit(ev.ClockExtended(command.seconds))


def abandon(decision: Decision, state: State, player_id: str, command: cmd.Abandon) -> None:
    if not state.deserted:
        raise Refusal("NOT_STALLED", "Not every player is away.", seat=0)
    end_game(decision, scored(state, Ending.ABANDONED))


def stop(decision: Decision, state: State, player_id: str, command: cmd.Stop) -> None:
    check_admin_edition(state)
    if state.phase is Phase.LOBBY:
        end_game(decision, ev.GameEnded((), Ending.CALLED_OFF))
    else:
        end_game(decision, scored(state, Ending.STOPPED))


def time_out(decision: Decision, state: State, player_id: str, command: cmd.TimeOut) -> None:
    if state.paused or not (state.turn_seconds or state.phase is Phase.DEFEND):
        raise Refusal("NOT_STALLED", "No clock is running.", seat=0)
    if state.phase is Phase.DEFEND:
        assert state.battle
        decision.emit(ev.DefenseTimedOut(state.battle.defender_seat))
        fight(decision, state, state.battle, MOST_DEFENSE_DICE)
        return
    for number in state.waiting_for:
        seat = state.seats[number - 1]
        decision.emit(ev.SeatTimedOut(number))
        present = seat.kind is SeatKind.PLAYER and not seat.away
        if present and seat.time_outs + 1 >= TIME_OUTS_TO_AWAY:
            mark_away(decision, number, ev.Absence.TIMED_OUT)
    if state.phase is Phase.CHOOSE_CAPITAL:
        settle_capitals(decision, list(state.waiting_for))
    elif not state.round:
        complete_step(decision)
    else:
        _finish_turn(decision, state.turn_seat)


def _finish_turn(decision: Decision, seat: int) -> None:
    while decision.now().turn_seat == seat:
        # A play reads the state as it was before its own events.
        state = decision.now().copy()
        command = compulsory_for(state, seat)
        IN_TURN[type(command), state.phase](decision, state, seat, command)
