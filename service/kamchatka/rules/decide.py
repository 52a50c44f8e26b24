"""The two doors into the rules: who may give which command, and when."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kamchatka.rules import events as ev
from kamchatka.rules import table_commands as table
from kamchatka.rules.board import Board
from kamchatka.rules.cards import FULL_HAND
from kamchatka.rules.chance import Chance
from kamchatka.rules.commands import AutoSetup, Command, Trade
from kamchatka.rules.decision import Decision
from kamchatka.rules.modes.victory import scored
from kamchatka.rules.opening.setup import IN_SETUP
from kamchatka.rules.phase import Ending, Phase
from kamchatka.rules.refusal import Refusal, counted
from kamchatka.rules.side_moves import check_allowance, is_side_move
from kamchatka.rules.state import State
from kamchatka.rules.table import absence, hints, host_commands, invitations, lobby, strangers
from kamchatka.rules.table.absence import AT_ANY_TIME
from kamchatka.rules.turn.order import LAST_MOVE, end_game
from kamchatka.rules.turn.plays import IN_TURN, Play
from kamchatka.rules.turn.reinforce import must_trade

_LOBBY = frozenset([Phase.LOBBY])
_FINISHED = frozenset([Phase.FINISHED])
_IN_PLAY = frozenset(Phase) - _LOBBY - _FINISHED - {Phase.UNSPECIFIED}

_PLAYS = IN_SETUP | IN_TURN
_TABLE: dict[type, tuple[Callable[[Decision, State, str, Any], None], frozenset[Phase]]] = {
    table.Join: (lobby.join, _LOBBY),
    table.Invite: (invitations.invite, _LOBBY),
    table.Leave: (lobby.leave, _LOBBY),
    table.EditSeat: (lobby.edit_seat, _LOBBY),
    table.ChangeRules: (lobby.change_rules, _LOBBY),
    table.ChooseTeam: (lobby.choose_team, _LOBBY),
    table.ShuffleSeats: (lobby.shuffle_seats, _LOBBY),
    table.AddSeat: (lobby.add_seat, _LOBBY),
    table.RemoveSeat: (lobby.remove_seat, _LOBBY),
    table.OpenSeat: (lobby.open_seat, _LOBBY),
    table.SeatBot: (lobby.seat_bot, _LOBBY),
    table.Accept: (lobby.accept, _LOBBY),
    table.LetBack: (lobby.let_back, _LOBBY),
    table.CallOff: (lobby.call_off, _LOBBY),
    table.Start: (lobby.start, _LOBBY),
    table.Pause: (host_commands.pause, _IN_PLAY),
    table.Resume: (host_commands.resume, _IN_PLAY),
    table.SetClock: (host_commands.set_clock, _IN_PLAY),
    table.TimeOut: (host_commands.time_out, _IN_PLAY),
    table.ExtendClock: (host_commands.extend_clock, _IN_PLAY),
    table.Abandon: (host_commands.abandon, _IN_PLAY),
    table.CarryVote: (absence.carry_vote, _IN_PLAY),
    table.SendAway: (absence.send_away, _IN_PLAY),
    table.Stop: (host_commands.stop, _IN_PLAY | _LOBBY),
    table.MarkHelped: (hints.mark_helped, _IN_PLAY),
    table.HandOverSeat: (host_commands.hand_over, _IN_PLAY | _LOBBY),
    table.LinkRematch: (host_commands.link_rematch, _FINISHED),
}
_FOR_ANYONE = (table.Leave, table.EditSeat, table.ChooseTeam, table.Accept, table.ServerCommand)

_TO_DO = {
    Phase.CLAIM: "claim a territory",
    Phase.DEPLOY: "place starting troops",
    Phase.CHOOSE_CAPITAL: "choose a capital",
    Phase.REINFORCE: "trade and place troops",
    Phase.ATTACK: "attack, end the attack (to fortify) or end the turn",
    Phase.DEFEND: "choose the defence's dice",
    Phase.OCCUPY: "say how many troops follow into the conquered territory",
    Phase.FORTIFY: "fortify or end the turn",
}


def decide(
    state: State,
    seat: int,
    command: Command,
    chance: Chance | None = None,
    *,
    stand_in: bool = False,
) -> tuple[ev.Event, ...]:
    """The events that follow from a seat's command, or a `Refusal`. The state is left as it is.

    Chance comes from the game's seed unless it is given. `stand_in` says that the command comes
    from the bot that plays a seat which is away.
    """
    if state.phase not in _IN_PLAY:
        raise _not_now(state, _IN_PLAY)
    me = state.seat(seat)
    if not me.can_win:
        raise Refusal("SEAT_OUT", f"Seat {seat} is out of the game.")
    play = None if stand_in else AT_ANY_TIME.get(type(command))
    # In a guarded table, only play shows that a seat is not holding the game up.
    responds = not (stand_in or (play and state.edition.guarded_table))
    play = play or _play_in_turn(state, seat, command, stand_in)
    decision = Decision(state, chance)
    if (me.time_outs or me.away_votes) and responds:
        decision.emit(ev.SeatResponded(seat))
        state = decision.now().copy()
    play(decision, state, seat, command)
    return _events(decision, state, seat, "", command)


def decide_table(
    state: State,
    player_id: str,
    command: table.TableCommand | table.ServerCommand,
    chance: Chance | None = None,
    *,
    board: Board | None = None,
) -> tuple[ev.Event, ...]:
    """As `decide`, for what a player asks of the table or the server does. See also `create`.

    A `ChangeRules` that names another board needs that `board`.
    """
    if isinstance(command, table.Create):
        raise Refusal("GAME_STARTED", "The game has been created already.")
    handle, phases = _TABLE[type(command)]
    if not _may_give(state, player_id, command):
        raise Refusal("NOT_HOST", "Only the host may do that.")
    if state.phase not in phases:
        raise _not_now(state, phases)
    strangers.check_command(state, player_id, type(command), getattr(command, "seat", 0))
    crowded = state.phase is Phase.LOBBY and state.version >= lobby.MOST_LOBBY_MOVES
    if crowded and not isinstance(command, lobby.open_when_crowded(state)):
        detail = f"The lobby has changed {lobby.MOST_LOBBY_MOVES} times; start it or call it off."
        raise Refusal("LIMIT_REACHED", detail, name="lobby_moves", limit=lobby.MOST_LOBBY_MOVES)
    decision = Decision(state, chance)
    if board and isinstance(command, table.ChangeRules):
        handle = partial(lobby.change_rules, board=board)
    handle(decision, state, player_id, command)
    if state.among_strangers and state.phase is Phase.LOBBY:
        strangers.settle_lobby(decision)
    return _events(decision, state, 0, player_id, command)


def _may_give(
    state: State, player_id: str, command: table.TableCommand | table.ServerCommand
) -> bool:
    """How long a guest must first wait for the host is for `check_time` to say."""
    if player_id == state.host_player_id:
        return True
    match command:
        case table.Resume():
            return player_id in host_commands.may_resume(state)
        case table.Start():
            return player_id in lobby.may_start(state)
        case table.SeatBot(seat):
            invited = any(s.number == seat and s.invited for s in state.seats)
            return invited and player_id in lobby.may_start(state)
    return isinstance(command, _FOR_ANYONE)


def _events(
    decision: Decision, state: State, seat: int, player_id: str, command: object
) -> tuple[ev.Event, ...]:
    if is_side_move(state, decision.events):
        check_allowance(state, seat, player_id, command, decision.events[0])
    elif state.counted_moves + 1 >= LAST_MOVE and decision.now().phase is not Phase.FINISHED:
        end_game(decision, scored(decision.now(), Ending.MOVE_LIMIT))
    return tuple(decision.events)


def _play_in_turn(state: State, seat: int, command: Command, stand_in: bool) -> Play:
    if state.seats[seat - 1].away != stand_in:
        if stand_in:
            raise Refusal("NOT_YOUR_SEAT", f"Seat {seat} has come back.", seat=seat)
        raise Refusal("SEAT_AWAY", "A bot is standing in for you; come back first.")
    if state.paused:
        raise Refusal("GAME_PAUSED", "The host has paused the game.")
    waiting = state.waiting_for
    delegating = type(command) is AutoSetup
    if seat not in waiting and not delegating:
        other = state.seats[waiting[0] - 1]
        detail = f"The game is waiting for seat {other.number}, not for seat {seat}."
        raise Refusal("NOT_YOUR_TURN", detail, seat=other.number, name=other.name)
    play = _PLAYS.get((type(command), state.phase))
    if play and not (delegating and stand_in):
        return play
    if state.phase is Phase.REINFORCE and seat in waiting:
        if len(state.hands[seat]) >= FULL_HAND:
            raise must_trade(state, seat)
        troops = state.reserves[seat]
        detail = f"You have {counted(troops, 'troop')} still to place."
        raise Refusal("TROOPS_TO_PLACE", detail, troops=troops)
    detail = f"Not now: it is time to {_TO_DO[state.phase]}."
    if isinstance(command, Trade):
        detail += " Sets are traded while reinforcing."
    raise Refusal("WRONG_PHASE", detail, phase=f"PHASE_{state.phase.name}")


def _not_now(state: State, wanted: frozenset[Phase]) -> Refusal:
    if state.phase is Phase.FINISHED:
        return Refusal("GAME_FINISHED", "The game is over.")
    if wanted == _FINISHED:
        return Refusal("GAME_NOT_FINISHED", "The game is not over yet.")
    if wanted == _LOBBY:
        return Refusal("GAME_STARTED", "The game has started; that is for the lobby.")
    return Refusal("GAME_NOT_STARTED", "The game has not started yet.")
