"""The table's waits do not run during an outage: for a vote, for a resume, and for a lobby's host.

They end in a player's command and not in a move of the clock, so no move need extend them.
"""

from kamchatka.rules import Move
from kamchatka.rules.table.lobby_times import HOST_ABSENT_MS, LOBBY_FULL_MS
from kamchatka.rules.table.time_checks import check_table_time, check_time
from kamchatka.rules.table.timer import PAUSE_MS, stall_ms
from kamchatka.server.store.heartbeat import Beat
from kamchatka.server.store.snapshot import Snapshot


def check_wait(head: Snapshot, move: Move, beat: Beat, host_seen: int | None = None) -> None:
    """Refuses a move whose wait has run out only because the service was down."""

    def later_start(start_ms: int, length_ms: int) -> int:
        return start_ms + 1000 * beat.seconds_down(start_ms, start_ms + length_ms)

    def later_end(end_ms: int | None, length_ms: int) -> int | None:
        return end_ms and later_start(end_ms - length_ms, length_ms) + length_ms

    timer, state, lobby = head.timer, head.state, head.timer.lobby
    if move.command:
        timer = timer._replace(stall_time=later_end(timer.stall_time, stall_ms(state)))
        check_time(timer, state, move.command, move.time)
    elif command := move.table_command or move.server_command:
        lobby = lobby and lobby._replace(
            host_time=later_start(lobby.host_time, HOST_ABSENT_MS),
            full_time=lobby.full_time and later_start(lobby.full_time, LOBBY_FULL_MS),
        )
        timer = timer._replace(resume_time=later_end(timer.resume_time, PAUSE_MS), lobby=lobby)
        host_seen = host_seen and later_start(host_seen, HOST_ABSENT_MS)
        check_table_time(timer, state, move.player_id, command, move.time, host_seen)
