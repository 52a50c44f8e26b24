"""What players may ask of the table: for table commands what `legal` is for moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kamchatka.rules.modes.catalog import resized
from kamchatka.rules.named import Named
from kamchatka.rules.phase import Phase
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import SeatKind, SeatState
from kamchatka.rules.state import State
from kamchatka.rules.table.host_commands import may_stand_in_for_host
from kamchatka.rules.table.lobby import MOST_LOBBY_MOVES
from kamchatka.rules.table.timer import Timer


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


@dataclass(frozen=True, slots=True)
class Offer:
    """game.proto explains each field."""

    action: TableAction
    player_ids: tuple[str, ...]
    seats: tuple[int, ...] = ()
    open_time: int = 0
    """Milliseconds since 1970."""


def offers(state: State, timer: Timer) -> tuple[Offer, ...]:
    if state.phase is Phase.FINISHED:
        return ()
    found = _in_lobby(state) if state.phase is Phase.LOBBY else _in_play(state, timer)
    held = _numbers(seat for seat in state.seats if seat.kind is SeatKind.PLAYER)
    return (*found, *_for_seats(TableAction.CREATE_SEAT_CODE, state.host_player_id, held))


def _in_lobby(state: State) -> Iterator[Offer]:
    host = state.host_player_id
    table = [seat for seat in state.seats if seat.kind is not SeatKind.NEUTRAL]
    taken = _numbers(seat for seat in table if seat.kind is not SeatKind.OPEN)
    yield Offer(TableAction.CALL_OFF, (host,))
    if len(taken) == len(table):
        yield Offer(TableAction.START, (host,))
    if state.version >= MOST_LOBBY_MOVES:
        return
    for player in dict.fromkeys([host, *_player_ids(state.players)]):
        yield from _for_seats(TableAction.LEAVE, player, state.seats_of(player))
        own = _numbers(seat for seat in table if (seat.player_id or host) == player)
        yield from _for_seats(TableAction.EDIT_SEAT, player, own)
    yield Offer(TableAction.CHANGE_RULES, (host,))
    yield Offer(TableAction.SHUFFLE_SEATS, (host,))
    if _may_resize(state, len(table), +1):
        yield Offer(TableAction.ADD_SEAT, (host,))
    if _may_resize(state, len(table), -1):
        yield Offer(TableAction.REMOVE_SEAT, (host,), _numbers(table))
    yield from _for_seats(TableAction.OPEN_SEAT, host, taken)
    playerless = _numbers(seat for seat in table if seat.kind is not SeatKind.PLAYER)
    yield from _for_seats(TableAction.SEAT_BOT, host, playerless)


def _in_play(state: State, timer: Timer) -> Iterator[Offer]:
    host, players = state.host_player_id, state.players
    yield Offer(TableAction.SET_CLOCK, (host,))
    if state.paused:
        others = [p for p in _player_ids(players) if may_stand_in_for_host(state, p)]
        yield Offer(TableAction.RESUME, (host, *others))
        return
    yield Offer(TableAction.PAUSE, (host,))
    for number in state.waiting_for if timer.stall_time else ():
        idle = state.seats[number - 1]
        voters = _player_ids(
            seat
            for seat in players
            if not seat.away
            and seat.player_id != idle.player_id
            and seat.number not in idle.away_votes
        )
        if voters and idle.kind is SeatKind.PLAYER and not idle.away:
            yield Offer(TableAction.VOTE_AWAY, voters, (number,), timer.stall_time or 0)


def _may_resize(state: State, seats: int, change: int) -> bool:
    try:
        resized(state.rules, seats, seats + change)
    except Refusal:
        return False
    return not state.position


def _for_seats(action: TableAction, player_id: str, seats: tuple[int, ...]) -> list[Offer]:
    return [Offer(action, (player_id,), seats)] if seats else []


def _numbers(seats: Iterable[SeatState]) -> tuple[int, ...]:
    return tuple([seat.number for seat in seats])


def _player_ids(seats: Iterable[SeatState]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([seat.player_id for seat in seats]))
