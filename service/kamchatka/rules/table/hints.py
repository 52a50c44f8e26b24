"""Who may have a hint, and the mark that it leaves."""

from kamchatka.rules import events as ev
from kamchatka.rules.decision import Decision
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import SeatKind
from kamchatka.rules.state import State
from kamchatka.rules.table_commands import MarkHelped


def mark_helped(decision: Decision, state: State, player_id: str, command: MarkHelped) -> None:
    """`NO_CHANGE` is for a seat that may have a hint, and has had one."""
    people = [seat for seat in state.seats if seat.kind is SeatKind.PLAYER]
    if not state.seats_of(player_id):
        raise Refusal("NOT_IN_GAME", "You have no seat in this game.")
    # One player's several seats are several people around one phone.
    if len(people) > 1:
        raise Refusal("NOT_BOTS_ALONE", "Hints are only for a game against built-in bots alone.")
    if not state.edition.hints:
        raise Refusal("IMPOSSIBLE_RULES", "This game's rules know no hints.", field="rules_version")
    (me,) = people
    if not state.round:
        detail = "Hints begin with the first turn."
        raise Refusal("WRONG_PHASE", detail, phase=f"PHASE_{state.phase.name}")
    if state.waiting_for != (me.number,) or state.turn_seat != me.number:
        mover = state.seat(state.turn_seat)
        detail = "A hint is for your own turn."
        raise Refusal("NOT_YOUR_TURN", detail, seat=mover.number, name=mover.name)
    if me.away:
        raise Refusal("SEAT_AWAY", "A bot is standing in for you; come back first.")
    if state.paused:
        raise Refusal("GAME_PAUSED", "The host has paused the game.")
    if me.helped:
        raise Refusal("NO_CHANGE", "The seat is marked as helped already.")
    decision.emit(ev.SeatHelped(me.number))
