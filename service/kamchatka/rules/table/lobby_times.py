"""How long a lobby has waited for its host. Times are milliseconds since 1970."""

from typing import NamedTuple

from kamchatka.rules.options import Rules
from kamchatka.rules.seats import SeatKind
from kamchatka.rules.state import State

HOST_ABSENT_MS = 10 * 60_000
LOBBY_FULL_MS = 24 * 3600_000
READING_MS = 8_000


class LobbyTimes(NamedTuple):
    host_id: str
    # The host's last move, or when it became the host.
    host_time: int
    # Since when no seat is open.
    full_time: int | None
    rules: Rules
    # Until when the guests should get to read the last change of the rules.
    fair_start_time: int | None

    def guests_start_time(self, host_seen: int | None) -> int | None:
        """From when any seated player may start. `host_seen` is None for a connected host."""
        times = [] if self.full_time is None else [self.full_time + LOBBY_FULL_MS]
        if host_seen is not None:
            times.append(max(host_seen, self.host_time) + HOST_ABSENT_MS)
        return min(times, default=None)


def tick_lobby(before: LobbyTimes | None, state: State, time: int, player_id: str) -> LobbyTimes:
    host = state.host_player_id
    before = before or LobbyTimes(host, time, None, state.rules, None)
    full = all(seat.kind is not SeatKind.OPEN for seat in state.seats)
    guests = any(seat.player_id not in ("", host) for seat in state.seats)
    changed = guests and state.rules != before.rules
    return LobbyTimes(
        host_id=host,
        host_time=time if host == player_id or host != before.host_id else before.host_time,
        full_time=(time if before.full_time is None else before.full_time) if full else None,
        rules=state.rules,
        fair_start_time=time + READING_MS if changed else before.fair_start_time,
    )
