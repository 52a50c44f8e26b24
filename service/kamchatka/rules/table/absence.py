"""What a seat may do at any time: give its standing order, leave, come back, and vote."""

from kamchatka.rules import commands as cmd
from kamchatka.rules import events as ev
from kamchatka.rules.decision import Decision
from kamchatka.rules.legal import PlaceOption
from kamchatka.rules.opening.setup import complete_step, settle_capitals
from kamchatka.rules.phase import Phase
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import MOST_DEFENSE_DICE, SeatKind, SeatState
from kamchatka.rules.state import State
from kamchatka.rules.table_commands import CarryVote, SendAway
from kamchatka.rules.turn.battle import fight
from kamchatka.rules.turn.compulsory import to_borders
from kamchatka.rules.turn.order import announce_if_last, end_if_won, end_voters, pass_turn
from kamchatka.rules.turn.plays import Play
from kamchatka.rules.turn.reinforce import placement


def bot_seats(state: State) -> tuple[int, ...]:
    """The seats that a built-in bot should play now, as their own or as a stand-in."""
    if state.paused or state.deserted:
        return ()
    waiting = (state.seats[number - 1] for number in state.waiting_for)
    return tuple([seat.number for seat in waiting if seat.kind is SeatKind.BOT or seat.away])


def player_seat(state: State, number: int) -> SeatState:
    seat = state.seat(number)
    if seat.kind is not SeatKind.PLAYER:
        raise Refusal("SEAT_NOT_PLAYER", f"No player holds seat {number}.", seat=number)
    return seat


def set_defense(decision: Decision, state: State, seat: int, command: cmd.SetDefense) -> None:
    if not command.defense:
        raise Refusal("INVALID_FIELD", "defense must name a standing order.", field="defense")
    if command.defense is state.seats[seat - 1].defense:
        raise Refusal("NO_CHANGE", "That is your standing order already.")
    decision.emit(ev.DefenseSet(seat, command.defense))


def resign(decision: Decision, state: State, seat: int, command: cmd.Resign) -> None:
    decision.emit(ev.SeatResigned(seat))
    if end_if_won(decision):
        return
    if state.round:
        announce_if_last(decision, decision.now(), state.round)
    if state.phase is Phase.CHOOSE_CAPITAL:
        settle_capitals(decision, [] if state.seats[seat - 1].capital else [seat])
    elif seat != state.turn_seat:
        _answer_for(decision, seat)
    elif not state.round:
        complete_step(decision)
    else:
        if reserve := state.reserves[seat]:
            option = PlaceOption(state.board.ids_of(state.held[seat]), reserve, seat)
            decision.emit(placement(state, seat, to_borders(state, option), reserve)[0])
        pass_turn(decision, decision.now())
    _count_away_votes(decision)


def step_away(decision: Decision, state: State, seat: int, command: cmd.StepAway) -> None:
    if player_seat(state, seat).away:
        raise Refusal("NO_CHANGE", "You are away already.")
    _go_away(decision, seat, ev.Absence.STEPPED_AWAY)
    _count_away_votes(decision)


def come_back(decision: Decision, state: State, seat: int, command: cmd.ComeBack) -> None:
    if not state.seats[seat - 1].away:
        raise Refusal("NO_CHANGE", "You are not away.")
    if state.waits_for_stand_in(seat):
        detail = "You were voted away twice in this turn; come back once the bot has finished it."
        raise Refusal("STAND_IN_FIRST", detail)
    decision.emit(ev.SeatCameBack(seat))


def vote_away(decision: Decision, state: State, seat: int, command: cmd.VoteAway) -> None:
    """That ten minutes have passed is for `check_time` to say."""
    voter, idle = player_seat(state, seat), player_seat(state, command.seat)
    if voter.away:
        raise Refusal("SEAT_AWAY", "You are away; come back before you vote.")
    if idle.player_id == voter.player_id:
        raise Refusal("INVALID_FIELD", "seat is your own; step away instead.", field="seat")
    if idle.away or seat in idle.away_votes:
        raise Refusal("NO_CHANGE", f"Seat {idle.number} is away, or has your vote already.")
    if state.paused or idle.number not in state.waiting_for or not open_to_votes(state, idle):
        detail = f"Seat {idle.number} is not keeping a game without a clock waiting."
        raise Refusal("NOT_STALLED", detail, seat=idle.number)
    decision.emit(ev.AwayVoted(seat, idle.number))
    _count_away_votes(decision)


def open_to_votes(state: State, idle: SeatState) -> bool:
    """A clock deals with a silent seat, unless the host has stretched that clock for itself."""
    if not state.turn_seconds:
        return True
    stretched = state.turn_seconds > state.agreed_seconds
    return state.edition.guarded_table and stretched and idle.player_id == state.host_player_id


def carry_vote(decision: Decision, state: State, player_id: str, command: CarryVote) -> None:
    if not (state.edition.guarded_table and state.seat(command.seat).away_votes):
        raise Refusal("NOT_STALLED", "No vote stands against that seat.", seat=command.seat)
    _go_away(decision, command.seat, ev.Absence.VOTED)
    _count_away_votes(decision)


def send_away(decision: Decision, state: State, player_id: str, command: SendAway) -> None:
    check_admin_edition(state)
    seat = player_seat(state, command.seat)
    if not seat.can_win:
        raise Refusal("SEAT_OUT", f"Seat {seat.number} is out of the game.")
    if seat.away:
        raise Refusal("NO_CHANGE", f"Seat {seat.number} has a stand-in already.")
    _go_away(decision, seat.number, ev.Absence.SENT_AWAY)
    _count_away_votes(decision)


def check_admin_edition(state: State) -> None:
    if not state.edition.admin_commands:
        raise Refusal("IMPOSSIBLE_RULES", "This game's rules know no admin.", field="rules_version")


def vote_end(decision: Decision, state: State, seat: int, command: cmd.VoteEnd) -> None:
    if state.last_round:
        raise Refusal("NO_CHANGE", "The last round has been announced already.")
    if player_seat(state, seat).wants_end != command.withdraw:
        raise Refusal("NO_CHANGE", "That is your vote already.")
    decision.emit(ev.EndVoted(seat, command.withdraw))
    announce_if_last(decision, decision.now(), max(state.round, 1))


def mark_away(decision: Decision, seat: int, absence: ev.Absence) -> None:
    """A vote to end may have lacked only this seat."""
    decision.emit(ev.SeatWentAway(seat, absence))
    state = decision.now()
    if state.edition.guarded_table and end_voters(state):
        announce_if_last(decision, state, max(state.round, 1))


def _go_away(decision: Decision, seat: int, absence: ev.Absence) -> None:
    mark_away(decision, seat, absence)
    _answer_for(decision, seat)


def _answer_for(decision: Decision, seat: int) -> None:
    """Rolls the most dice for a seat that has left while it was being asked."""
    state = decision.now()
    if state.phase is Phase.DEFEND and state.battle and state.battle.defender_seat == seat:
        fight(decision, state, state.battle, MOST_DEFENSE_DICE)


def _count_away_votes(decision: Decision) -> None:
    """Those who are away cannot vote, and a player with several seats speaks for them all."""
    for number in decision.now().waiting_for:
        state = decision.now()
        idle = state.seats[number - 1]
        voted = {state.seats[voter - 1].player_id for voter in idle.away_votes}
        others = state.present_ids - {idle.player_id}
        most = state.edition.guarded_table and 2 * len(voted & others) > len(others)
        if voted and (most or others <= voted):
            _go_away(decision, number, ev.Absence.VOTED)


AT_ANY_TIME: dict[type, Play] = {
    cmd.SetDefense: set_defense,
    cmd.Resign: resign,
    cmd.StepAway: step_away,
    cmd.ComeBack: come_back,
    cmd.VoteAway: vote_away,
    cmd.VoteEnd: vote_end,
}
