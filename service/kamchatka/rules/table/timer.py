"""The clocks of a game, as a second fold over its moves. Times are milliseconds since 1970."""

from collections.abc import Sequence
from typing import NamedTuple

from kamchatka.rules import events as ev
from kamchatka.rules.phase import Phase
from kamchatka.rules.state import State
from kamchatka.rules.table.absence import open_to_votes
from kamchatka.rules.table.lobby_times import LobbyTimes, tick_lobby
from kamchatka.rules.table_commands import Abandon, CarryVote, TimeOut

DEFENSE_MS = 60_000
STALL_MS = 10 * 60_000
# How long the host's pauses may last in one round, before any player may resume.
PAUSE_MS = 10 * 60_000
VOTE_MS = 24 * 3600_000
ABANDON_MS = 14 * 24 * 3600_000


class Timer(NamedTuple):
    # When the running clock runs out. It is the defender's while `asked` is set.
    deadline: int | None = None
    # When the others may start to vote a silent seat away.
    stall_time: int | None = None
    abandon_time: int | None = None
    asked: int = 0
    # What is left on the clocks that stand: the turn's, and (seat, left) for this turn's defenders.
    turn_left: int | None = None
    defense_left: tuple[tuple[int, int], ...] = ()
    # (time, seat): when the votes against a seat carry by themselves.
    votes: tuple[tuple[int, int], ...] = ()
    # While the game stands: since when, and the `stall_time` that it had then.
    standing: tuple[int, int] | None = None
    # While it is paused: when any player may resume.
    resume_time: int | None = None
    # (round, left): what is left of PAUSE_MS, in the round of the last pause.
    pause_left: tuple[int, int] | None = None
    lobby: LobbyTimes | None = None

    @property
    def vote_time(self) -> int | None:
        return min(self.votes)[0] if self.votes and not self.standing else None

    @property
    def due_time(self) -> int | None:
        if self.votes:
            return due[0] if (due := self.due) else None
        return self.abandon_time if self.deadline is None else self.deadline

    @property
    def due(self) -> tuple[int, TimeOut | Abandon | CarryVote] | None:
        """When the server must next act, and how."""
        if (time := self.vote_time) and (self.deadline is None or time < self.deadline):
            return time, CarryVote(min(self.votes)[1])
        if self.deadline is not None:
            return self.deadline, TimeOut()
        return None if self.abandon_time is None else (self.abandon_time, Abandon())


def tick(
    timer: Timer, state: State, events: Sequence[ev.Event], time: int, player_id: str = ""
) -> Timer:
    """The timer after a move. `state` is the one after the move too."""
    phase = state.phase
    if phase is Phase.LOBBY:
        return Timer(lobby=tick_lobby(timer.lobby, state, time, player_id))
    if not state.first_seat or phase is Phase.FINISHED:
        return Timer()
    standing = state.paused or state.deserted
    moved = state.played_version == state.version
    defending = phase is Phase.DEFEND or timer.asked or timer.defense_left
    if moved and not (state.turn_seconds or standing or defending or timer.votes or timer.standing):
        return Timer(None, time + stall_ms(state), pause_left=timer.pause_left)
    extension = sum([e.seconds * 1000 for e in events if type(e) is ev.ClockExtended])
    clocks = _tick_clocks(timer, state, events, time, extension)
    if not state.edition.guarded_table:
        return clocks
    return _tick_pause(_tick_votes(clocks, timer, state, time, extension), timer, state, time)


def stall_ms(state: State) -> int:
    """A host who takes the clock away must not get to vote sooner than that clock ran out."""
    if state.agreed_seconds and state.edition.guarded_table:
        return max(STALL_MS, state.agreed_seconds * 1000)
    return STALL_MS


def _tick_clocks(
    timer: Timer, state: State, events: Sequence[ev.Event], time: int, extension: int
) -> Timer:
    deserted, moved = state.deserted, state.played_version == state.version
    turn_left, defense_left = timer.turn_left, dict(timer.defense_left)
    if timer.deadline is not None:
        left = timer.deadline + extension - time
        if timer.asked:
            defense_left[timer.asked] = left
        else:
            turn_left = left
    if any(map(_starts_clock, events)):
        turn_left, defense_left = state.turn_seconds * 1000 or None, {}
    elif turn_left is None:
        turn_left = state.turn_seconds * 1000 or None

    if state.paused or deserted:
        abandon_time = None
        if deserted:
            abandon_time = (timer.abandon_time or time + ABANDON_MS) + extension
        return Timer(None, None, abandon_time, 0, turn_left, tuple(defense_left.items()))
    if state.phase is Phase.DEFEND:
        (asked,) = state.waiting_for
        deadline = time + defense_left.pop(asked, DEFENSE_MS)
        return Timer(deadline, None, None, asked, turn_left, tuple(defense_left.items()))
    if turn_left is not None:
        return Timer(time + turn_left, defense_left=tuple(defense_left.items()))
    came_back = any(type(e) is ev.SeatCameBack and e.seat in state.waiting_for for e in events)
    stall_time = time + STALL_MS if moved or came_back else timer.stall_time or time + STALL_MS
    return Timer(None, stall_time, defense_left=tuple(defense_left.items()))


def _tick_votes(clocks: Timer, before: Timer, state: State, time: int, extension: int) -> Timer:
    """Only play starts the wait for a vote anew. While the game stands, so does that wait."""
    awaited = [state.seats[number - 1] for number in state.waiting_for]
    idle = [seat for seat in awaited if open_to_votes(state, seat)]
    if state.phase is Phase.DEFEND or not idle:
        return clocks._replace(stall_time=None) if clocks.stall_time else clocks
    since, stall_time = before.standing or (time, before.stall_time)
    if state.played_version == state.version or not stall_time:
        stall_time = time + stall_ms(state)
    else:
        stall_time += time - since
    carrying = {seat: at + time - since + extension for at, seat in before.votes}
    votes = tuple(
        (carrying.get(seat.number, time + VOTE_MS), seat.number) for seat in idle if seat.away_votes
    )
    if state.paused or state.deserted:
        return clocks._replace(votes=votes, standing=(time, stall_time))
    return clocks._replace(votes=votes, stall_time=stall_time)


def _tick_pause(clocks: Timer, before: Timer, state: State, time: int) -> Timer:
    if not (state.paused or before.pause_left):
        return clocks
    round_, left = before.pause_left or (state.round, PAUSE_MS)
    if before.resume_time is not None:
        left = max(0, before.resume_time - time)
    elif round_ != state.round:
        left = PAUSE_MS
    resume_time = time + left if state.paused else None
    return clocks._replace(resume_time=resume_time, pause_left=(state.round, left))


def _starts_clock(event: ev.Event) -> bool:
    if type(event) is ev.PhaseChanged:
        return event.phase is Phase.CHOOSE_CAPITAL
    return type(event) is ev.TurnStarted or type(event) is ev.StepStarted
