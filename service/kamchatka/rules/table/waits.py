"""The one rule for whom a table waits. Lists of games and notifications both follow it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from kamchatka.rules.named import Named
from kamchatka.rules.phase import Phase
from kamchatka.rules.seats import Seat, SeatKind, SeatState


class WaitReason(Named):
    UNSPECIFIED = 0
    MOVE = 1
    START = 2
    ACCEPT = 3
    END_VOTE = 4
    AWAY_VOTE = 5
    RESUME = 6
    COME_BACK = 7


@dataclass(frozen=True, slots=True)
class Wait:
    """game.proto explains each field."""

    reason: WaitReason
    player_id: str
    seat: int = 0


class Table(Protocol):
    """A state, a view or a game's summary."""

    @property
    def phase(self) -> Phase: ...
    @property
    def seats(self) -> Sequence[Seat | SeatState]: ...
    @property
    def waiting_for(self) -> Sequence[int]: ...
    @property
    def paused(self) -> bool: ...
    @property
    def host_player_id(self) -> str: ...


def waits(table: Table) -> list[Wait]:
    if table.phase is Phase.LOBBY:
        return _in_lobby(table)
    return list(_in_play(table)) if Phase.LOBBY < table.phase < Phase.FINISHED else []


def _in_lobby(table: Table) -> list[Wait]:
    asked = [Wait(WaitReason.ACCEPT, s.player_id, s.number) for s in table.seats if s.invited]
    if asked or any(seat.kind is SeatKind.OPEN for seat in table.seats):
        return asked
    return [Wait(WaitReason.START, table.host_player_id)]


def _in_play(table: Table) -> Iterator[Wait]:
    players = [seat for seat in table.seats if seat.player_id and seat.can_win]
    present = [seat for seat in players if not seat.away]
    if table.paused:
        host = table.host_player_id
        seated = any(seat.player_id == host for seat in table.seats)
        if present and seated and all(seat.player_id != host for seat in present):
            yield from (Wait(WaitReason.RESUME, seat.player_id, seat.number) for seat in present)
        else:
            yield Wait(WaitReason.RESUME, host)
    if not present:
        yield from (Wait(WaitReason.COME_BACK, seat.player_id, seat.number) for seat in players)
    agreed = {seat.player_id for seat in table.seats if seat.wants_end}
    proposed = any(seat.player_id in agreed for seat in players)
    for seat in present:
        if seat.asked_to_end and proposed:
            yield Wait(WaitReason.END_VOTE, seat.player_id, seat.number)
        if seat.number in table.waiting_for and not table.paused:
            yield Wait(WaitReason.MOVE, seat.player_id, seat.number)
            if seat.away_votes:
                spoken = {seat.player_id, *[table.seats[v - 1].player_id for v in seat.away_votes]}
                for other in present:
                    if other.player_id not in spoken:
                        yield Wait(WaitReason.AWAY_VOTE, other.player_id, other.number)
