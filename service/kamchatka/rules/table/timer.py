"""The clocks of a game, as a second fold over its moves. Times are milliseconds since 1970."""

from collections.abc import Sequence
from typing import NamedTuple

from kamchatka.rules import events as ev
from kamchatka.rules.commands import Command, VoteAway
from kamchatka.rules.phase import Phase
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.state import State
from kamchatka.rules.table_commands import Abandon, TimeOut

DEFENSE_MS = 60_000
STALL_MS = 10 * 60_000
ABANDON_MS = 14 * 24 * 3600_000


class Timer(NamedTuple):
    # When the running clock runs out. It is the defender's while `asked` is set.
    deadline: int | None = None
    # In a turn without a clock: when the others may start to vote.
    stall_time: int | None = None
    abandon_time: int | None = None
    asked: int = 0
    # What is left on the clocks that stand: the turn's, and (seat, left) for this turn's defenders.
    turn_left: int | None = None
    defense_left: tuple[tuple[int, int], ...] = ()

    @property
    def due_time(self) -> int | None:
        return self.abandon_time if self.deadline is None else self.deadline

    @property
    def due(self) -> tuple[int, TimeOut | Abandon] | None:
        """When the server must next act, and how."""
        if self.deadline is not None:
            return self.deadline, TimeOut()
        return None if self.abandon_time is None else (self.abandon_time, Abandon())


def tick(timer: Timer, state: State, events: Sequence[ev.Event], time: int) -> Timer:
    """The timer after a move. `state` is the one after the move too."""
    phase = state.phase
    if not state.first_seat or phase is Phase.FINISHED:
        return Timer()
    deserted = state.deserted
    standing = state.paused or deserted
    moved = state.played_version == state.version
    defending = phase is Phase.DEFEND or timer.asked or timer.defense_left
    if moved and not (state.turn_seconds or standing or defending):
        return Timer(None, time + STALL_MS)

    extension = sum([e.seconds * 1000 for e in events if type(e) is ev.ClockExtended])
    turn_left, defense_left = timer.turn_left, dict(timer.defense_left)
    if timer.deadline is not None:
        left = timer.deadline + extension - time
        if timer.asked:
            defense_left[timer.asked] = left
        else:
            turn_left = left
    if any(map(_starts_clock, events)):
        turn_left, defense_left = state.turn_seconds * 1000 or None, {}

    if standing:
        abandon_time = None
        if deserted:
            abandon_time = (timer.abandon_time or time + ABANDON_MS) + extension
        return Timer(None, None, abandon_time, 0, turn_left, tuple(defense_left.items()))
    if phase is Phase.DEFEND:
        (asked,) = state.waiting_for
        deadline = time + defense_left.pop(asked, DEFENSE_MS)
        return Timer(deadline, None, None, asked, turn_left, tuple(defense_left.items()))
    if turn_left is not None:
        return Timer(time + turn_left, defense_left=tuple(defense_left.items()))
    came_back = any(type(e) is ev.SeatCameBack and e.seat in state.waiting_for for e in events)
    stall_time = time + STALL_MS if moved or came_back else timer.stall_time or time + STALL_MS
    return Timer(None, stall_time, defense_left=tuple(defense_left.items()))


def check_time(timer: Timer, state: State, command: Command, time: int) -> None:
    """Refuses a command that the rules accept, but only after a wait."""
    if type(command) is VoteAway and (not timer.stall_time or time < timer.stall_time):
        detail = (
            f"{state.seat(command.seat).name} has not yet kept the game waiting for ten minutes."
        )
        raise Refusal("NOT_STALLED", detail, seat=command.seat)


def _starts_clock(event: ev.Event) -> bool:
    if type(event) is ev.PhaseChanged:
        return event.phase is Phase.CHOOSE_CAPITAL
    return type(event) is ev.TurnStarted or type(event) is ev.StepStarted
