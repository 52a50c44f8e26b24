"""The events of the lobby."""

from kamchatka.rules import events as ev
from kamchatka.rules.board import Board
from kamchatka.rules.edition import EDITIONS
from kamchatka.rules.fold.changes import applies, count_draws
from kamchatka.rules.phase import Phase
from kamchatka.rules.seats import SeatState
from kamchatka.rules.state import State


@applies
def _game_created(state: State, event: ev.GameCreated) -> None:
    state.edition = EDITIONS[event.rules_version]
    state.rules = event.rules
    _lay_board(state, event.board)
    state.seed = event.seed
    state.seed_commitment = event.seed_commitment
    state.host_player_id = event.host_player_id
    state.position = event.position
    state.origin_game_id = event.origin_game_id
    state.listed, state.rated = event.listed, event.rated


def _lay_board(state: State, board: Board) -> None:
    state.board = board
    state.owners = [0] * len(board.territories)
    state.troops = state.owners[:]
    state.held = [(1 << len(state.owners)) - 1] + [0] * len(state.seats)


@applies
def _seats_changed(state: State, event: ev.SeatsChanged) -> None:
    state.seats = tuple(SeatState.taken_by(o, number) for number, o in enumerate(event.seats, 1))
    count = len(event.seats)
    state.held = [(1 << len(state.owners)) - 1] + [0] * count
    state.reserves = [0] * (count + 1)
    state.hands = [()] * (count + 1)
    if event.shuffled:
        count_draws(state, "seats", len(state.contenders))


@applies
def _host_changed(state: State, event: ev.HostChanged) -> None:
    state.host_player_id = event.player_id
    state.host_left = False


@applies
def _host_left(state: State, event: ev.HostLeft) -> None:
    state.host_left = True


@applies
def _guest_removed(state: State, event: ev.GuestRemoved) -> None:
    state.removed += (event,)


@applies
def _guest_invited(state: State, event: ev.GuestInvited) -> None:
    state.invited_player_ids += (event.player_id,)


@applies
def _guest_let_back(state: State, event: ev.GuestLetBack) -> None:
    state.removed = tuple([guest for guest in state.removed if guest.player_id != event.player_id])


@applies
def _rules_changed(state: State, event: ev.RulesChanged) -> None:
    state.rules = event.rules
    if event.board:
        _lay_board(state, event.board)
        state.board_changes += 1
    if state.edition.guarded_table and state.phase is not Phase.LOBBY and not state.turn_seconds:
        state.turn_seconds = event.rules.turn_seconds


@applies
def _entropy_added(state: State, event: ev.EntropyAdded) -> None:
    state.entropy += (event.entropy,)


@applies
def _game_started(state: State, event: ev.GameStarted) -> None:
    state.reserves = [0] + [event.troops] * len(state.seats)
    state.agreed_seconds = state.rules.turn_seconds
    state.removed = state.invited_player_ids = ()
    state.seats = tuple([seat._replace(invited=False) for seat in state.seats])
