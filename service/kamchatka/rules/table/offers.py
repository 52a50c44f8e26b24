"""What players may ask of the table: for table commands what `legal` is for moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from kamchatka.rules import table_commands as cmd
from kamchatka.rules.modes.catalog import resized
from kamchatka.rules.named import Named
from kamchatka.rules.phase import Phase
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import Occupant, SeatKind, SeatState
from kamchatka.rules.side_moves import has_allowance
from kamchatka.rules.state import State
from kamchatka.rules.table.absence import open_to_votes
from kamchatka.rules.table.host_commands import may_resume, stand_ins_for_host
from kamchatka.rules.table.invitations import must_answer
from kamchatka.rules.table.lobby import MOST_LOBBY_MOVES, may_start, open_when_crowded
from kamchatka.rules.table.seating import check_edition, occupants
from kamchatka.rules.table.strangers import objection
from kamchatka.rules.table.teams import are_even
from kamchatka.rules.table.timer import Timer
from kamchatka.rules.turn.order import end_voters, wanting_end


class TableAction(Named):
    UNSPECIFIED = 0
    LEAVE = 1
    EDIT_SEAT = 2
    CHANGE_RULES = 3
    SHUFFLE_SEATS = 4
    ADD_SEAT = 5
    REMOVE_SEAT = 6
    OPEN_SEAT = 7
    SEAT_BOT = 8
    CALL_OFF = 9
    PAUSE = 10
    RESUME = 11
    SET_CLOCK = 12
    START = 13
    CREATE_SEAT_CODE = 14
    VOTE_AWAY = 15
    ACCEPT = 16
    LET_BACK = 17
    CHOOSE_TEAM = 18
    INVITE = 19


@dataclass(frozen=True, slots=True)
class Offer:
    """game.proto explains each field."""

    action: TableAction
    player_ids: tuple[str, ...]
    seats: tuple[int, ...] = ()
    open_time: int = 0
    """Milliseconds since 1970."""


# Making a frozen object costs more than finding it, and every move asks for the same few.
_offer = lru_cache(maxsize=8192)(Offer)


_POLICED: dict[TableAction, type] = {
    TableAction.EDIT_SEAT: cmd.EditSeat,
    TableAction.CHANGE_RULES: cmd.ChangeRules,
    TableAction.SHUFFLE_SEATS: cmd.ShuffleSeats,
    TableAction.ADD_SEAT: cmd.AddSeat,
    TableAction.REMOVE_SEAT: cmd.RemoveSeat,
    TableAction.OPEN_SEAT: cmd.OpenSeat,
    TableAction.SEAT_BOT: cmd.SeatBot,
    TableAction.CALL_OFF: cmd.CallOff,
    TableAction.PAUSE: cmd.Pause,
    TableAction.SET_CLOCK: cmd.SetClock,
    TableAction.CREATE_SEAT_CODE: cmd.HandOverSeat,
    TableAction.CHOOSE_TEAM: cmd.ChooseTeam,
}


def offers(state: State, timer: Timer) -> tuple[Offer, ...]:
    if state.phase is Phase.FINISHED:
        return ()
    found = _in_lobby(state, timer) if state.phase is Phase.LOBBY else _in_play(state, timer)
    held = tuple([s.number for s in state.seats if s.player_id and not s.taken_back])
    every = (*found, *_for_seats(TableAction.CREATE_SEAT_CODE, state.host_player_id, held))
    return tuple(_within_policy(state, every)) if state.among_strangers else every


def _within_policy(state: State, every: Iterable[Offer]) -> Iterator[Offer]:
    for offer in every:
        if (kind := _POLICED.get(offer.action)) is None:
            yield offer
        # Only one player at a time is offered these.
        elif not offer.seats:
            if not objection(state, offer.player_ids[0], kind):
                yield offer
        elif seats := [
            s for s in offer.seats if not objection(state, offer.player_ids[0], kind, s)
        ]:
            yield replace(offer, seats=tuple(seats))


def _in_lobby(state: State, timer: Timer) -> Iterator[Offer]:
    host, players = state.host_player_id, _player_ids(state.players)
    table = [seat for seat in state.seats if seat.kind is not SeatKind.NEUTRAL]
    taken = _numbers(seat for seat in table if seat.kind is not SeatKind.OPEN)
    invited = [seat for seat in table if seat.invited]

    def has_room(kind: type) -> bool:
        return state.version < MOST_LOBBY_MOVES or kind in open_when_crowded(state)

    def may(player: str, kind: type) -> bool:
        return has_room(kind) and has_allowance(state, player, kind)

    yield _offer(TableAction.CALL_OFF, (host,))
    if len(taken) == len(table) and are_even(occupants(state), state.rules.team_size):
        ready = not any(must_answer(state, seat) for seat in invited)
        if ready:
            yield _offer(TableAction.START, (host,))
        guests = tuple([p for p in players if p != host and p in may_start(state)])
        if guests and (opens := timer.lobby and timer.lobby.guests_start_time(None)):
            if ready:
                yield _offer(TableAction.START, guests, (), opens)
            if invited and (seating := tuple([p for p in guests if may(p, cmd.SeatBot)])):
                yield _offer(TableAction.SEAT_BOT, seating, _numbers(invited), opens)
    if invited and has_room(cmd.Accept):
        yield _offer(TableAction.ACCEPT, _player_ids(invited))
    for player in dict.fromkeys([host, *players]):
        if has_room(cmd.Leave):
            yield from _for_seats(TableAction.LEAVE, player, state.seats_of(player))
        if may(player, cmd.EditSeat):
            own = _numbers(seat for seat in table if (seat.player_id or host) == player)
            yield from _for_seats(TableAction.EDIT_SEAT, player, own)
        if state.rules.team_size and may(player, cmd.ChooseTeam):
            movable = _numbers(seat for seat in table if player in (seat.player_id, host))
            yield from _for_seats(TableAction.CHOOSE_TEAM, player, movable)
    if not may(host, cmd.ChangeRules):
        return
    yield _offer(TableAction.CHANGE_RULES, (host,))
    yield _offer(TableAction.SHUFFLE_SEATS, (host,))
    if _may_resize(state, len(table), +1):
        yield _offer(TableAction.ADD_SEAT, (host,))
    if _may_resize(state, len(table), -1):
        yield _offer(TableAction.REMOVE_SEAT, (host,), _numbers(table))
    yield from _for_seats(TableAction.OPEN_SEAT, host, taken)
    free = _numbers(seat for seat in table if seat.kind is not SeatKind.PLAYER or seat.invited)
    yield from _for_seats(TableAction.SEAT_BOT, host, free)
    if state.edition.open_tables:
        empty = _numbers(seat for seat in table if seat.kind is SeatKind.OPEN)
        yield from _for_seats(TableAction.INVITE, host, empty)
    if state.removed:
        yield _offer(TableAction.LET_BACK, (host,))


def _in_play(state: State, timer: Timer) -> Iterator[Offer]:
    host = state.host_player_id
    if has_allowance(state, host, cmd.SetClock):
        yield _offer(TableAction.SET_CLOCK, (host,))
    if state.paused:
        at_once = stand_ins_for_host(state)
        yield _offer(TableAction.RESUME, (host, *sorted(at_once)))
        if later := may_resume(state) - at_once - {host}:
            yield _offer(TableAction.RESUME, tuple(sorted(later)), (), timer.resume_time or 0)
        return
    if state.overruled_round != state.round and has_allowance(state, host, cmd.Pause):
        yield _offer(TableAction.PAUSE, (host,))
    for number in state.waiting_for if timer.stall_time else ():
        idle = state.seats[number - 1]
        if open_to_votes(state, idle) and (voters := _voters(state.seats, idle)):
            yield Offer(TableAction.VOTE_AWAY, voters, (number,), timer.stall_time or 0)


@lru_cache(maxsize=8192)
def _voters(seats: tuple[SeatState, ...], idle: SeatState) -> tuple[str, ...]:
    if idle.kind is not SeatKind.PLAYER or idle.away:
        return ()
    return _player_ids(
        seat
        for seat in seats
        if seat.player_id not in ("", idle.player_id)
        and seat.can_win
        and not (seat.away or seat.number in idle.away_votes)
    )


def yet_to_agree(state: State) -> tuple[int, ...]:
    """The seats that a vote to end still needs, while a player in the game is for it."""
    if state.end_vote_round is None:
        return ()
    agreed = wanting_end(state)
    if not any(seat.player_id in agreed for seat in state.players):
        return ()
    needed = end_voters(state) - agreed
    return _numbers(seat for seat in state.players if seat.player_id in needed)


def _may_resize(state: State, seats: int, change: int) -> bool:
    try:
        rules = resized(state.rules, seats, seats + change, state.board)
        check_edition([Occupant()] * (seats + change), rules, state.edition)
    except Refusal:
        return False
    return not (state.position or (state.among_strangers and state.rules.team_size))


def _for_seats(action: TableAction, player_id: str, seats: tuple[int, ...]) -> list[Offer]:
    return [_offer(action, (player_id,), seats)] if seats else []


def _numbers(seats: Iterable[SeatState]) -> tuple[int, ...]:
    return tuple([seat.number for seat in seats])


def _player_ids(seats: Iterable[SeatState]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([seat.player_id for seat in seats]))
