"""Commands that the rules accept, but only after a wait. A game file is not held to these."""

from kamchatka.rules.commands import Command, VoteAway
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.state import State
from kamchatka.rules.table.host_commands import stand_ins_for_host
from kamchatka.rules.table.timer import Timer, stall_ms
from kamchatka.rules.table_commands import Resume, SeatBot, ServerCommand, Start, TableCommand


def check_time(timer: Timer, state: State, command: Command, time: int) -> None:
    if type(command) is VoteAway and (not timer.stall_time or time < timer.stall_time):
        name, minutes = state.seat(command.seat).name, stall_ms(state) // 60_000
        wait = "ten" if minutes == 10 else minutes
        detail = f"{name} has not yet kept the game waiting for {wait} minutes."
        raise Refusal("NOT_STALLED", detail, seat=command.seat)


def check_table_time(
    timer: Timer,
    state: State,
    player_id: str,
    command: TableCommand | ServerCommand,
    time: int,
    host_seen: int | None,
) -> None:
    """A guest acts in the host's place only once the host has kept the table waiting."""
    if player_id == state.host_player_id or not state.edition.guarded_table:
        return
    if isinstance(command, Resume) and player_id not in stand_ins_for_host(state):
        if timer.resume_time is None or time < timer.resume_time:
            raise Refusal("NOT_HOST", "Only the host may resume, until ten minutes have passed.")
    elif isinstance(command, Start | SeatBot):
        opens = timer.lobby.guests_start_time(host_seen) if timer.lobby else None
        if opens is None or time < opens:
            detail = "Only the host may do that, until it has been gone for ten minutes."
            raise Refusal("NOT_HOST", detail)
