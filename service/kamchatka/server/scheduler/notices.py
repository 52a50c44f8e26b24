"""Who is told of what by Web Push, and when.

A notice is a member of a sorted set: the game, the kind and the player. A newer one replaces it,
and it is checked against the game when it falls due, so a fast game sends few.
"""

from collections.abc import Sequence

from kamchatka import wire
from kamchatka.rules import Absence, Ending, Phase, SeatKind, State
from kamchatka.rules import events as ev
from kamchatka.server.live.presence import Presence
from kamchatka.server.players.push import Push
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.due_queue import Lease
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.snapshot import Snapshot, Transition
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_DEADLINE_NEAR as DEADLINE_NEAR
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_ENDED as ENDED
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_MARKED_AWAY as MARKED_AWAY
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_STARTED as STARTED
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_YOUR_TURN as YOUR_TURN
from kamchatka.v1.player_pb2 import Notification, NotificationKind

_TURN_DELAY_MS = 1_000
_LONGEST_WARNING_MS = 2 * 3600 * 1000
# A player with the game open is told only once it has stood still for this long.
_LOOKING_MS = 60_000


def notices_for(transitions: Sequence[Transition]) -> dict[str, int]:
    """The notices that these moves call for, each with its time."""
    before, head = transitions[0].before, transitions[-1].after
    state, now = head.state, head.time_ms
    everyone = range(1, len(state.seats) + 1)
    notices: dict[str, int] = {}

    def tell(numbers: Sequence[int], kind: int, time_ms: int) -> None:
        for number in numbers:
            seat = state.seats[number - 1]
            if seat.kind is SeatKind.PLAYER and not seat.program:
                notices[f"{head.game_id} {kind} {seat.player_id}"] = time_ms

    turn_passed = False
    for transition in transitions:
        turn_passed |= transition.after.state.waiting_for != transition.before.state.waiting_for
        for event in transition.move.events:
            if type(event) in _NEWS:
                match event:
                    case ev.GameStarted():
                        tell(everyone, STARTED, now)
                    case ev.GameEnded() if event.ending is not Ending.CALLED_OFF:
                        tell(everyone, ENDED, now)
                    case ev.SeatWentAway() if event.absence is not Absence.STEPPED_AWAY:
                        tell([event.seat], MARKED_AWAY, now)
                    case ev.GameResumed():
                        turn_passed = True
    if turn_passed:
        tell(state.waiting_for, YOUR_TURN, now + _TURN_DELAY_MS)
    if head.timer.deadline != before.timer.deadline and (warning_ms := _warning_ms(head)):
        tell(state.waiting_for, DEADLINE_NEAR, warning_ms)
    return notices


_NEWS = {ev.GameStarted, ev.GameEnded, ev.SeatWentAway, ev.GameResumed}


def _warning_ms(head: Snapshot) -> int:
    """When a quarter of the turn is left, or two hours of a long one. 0 without a turn clock."""
    if not head.timer.deadline or head.state.phase is Phase.DEFEND:
        return 0
    return head.timer.deadline - min(head.state.turn_seconds * 250, _LONGEST_WARNING_MS)


class Notices:
    def __init__(
        self, log: GameLog, cache: GameCache, presence: Presence, push: Push, heartbeat: Heartbeat
    ) -> None:
        self._log = log
        self._cache = cache
        self._presence = presence
        self._push = push
        self._heartbeat = heartbeat

    async def send(self, lease: Lease) -> int:
        """Sends the notice if it still holds. Answers with when to try again, or 0."""
        game_id, number, player_id = lease.member.split()
        kind = NotificationKind.ValueType(int(number))
        head = await self._cache.current(game_id)
        state, held = head.state, head.seats_of(player_id)
        if not held or (kind == MARKED_AWAY and not any(state.seat(s).away for s in held)):
            return 0
        if kind in (YOUR_TURN, DEADLINE_NEAR):
            if not _waits_for(state, held):
                return 0
            now = self._heartbeat.now_ms()
            if kind == YOUR_TURN and await self._moved_last(head, player_id):
                return 0
            if kind == DEADLINE_NEAR and not 0 < _warning_ms(head) <= now:
                return _warning_ms(head)
            looking, _ = await self._presence.read(game_id)
            if player_id in looking and now < head.time_ms + _LOOKING_MS:
                return head.time_ms + _LOOKING_MS
        await self._push.notify(player_id, _notification(head, kind, held))
        return 0

    async def _moved_last(self, head: Snapshot, player_id: str) -> bool:
        (entry,) = await self._log.read(head.game_id, head.version, 1)
        return bool(entry.move.seat) and entry.move.player_id == player_id


def _waits_for(state: State, held: Sequence[int]) -> bool:
    awaited = [number for number in state.waiting_for if number in held]
    return not state.paused and any(not state.seat(number).away for number in awaited)


def _notification(
    head: Snapshot, kind: NotificationKind.ValueType, held: Sequence[int]
) -> Notification:
    state = head.state
    if kind == ENDED:
        named = [state.seat(number) for number in state.winners]
    else:
        named = [s for s in state.seats if s.number not in held and s.kind is not SeatKind.NEUTRAL]
    return Notification(
        kind=kind,
        game_id=head.game_id,
        names=[seat.name for seat in named],
        won=any(number in held for number in state.winners),
        deadline=wire.timestamp(head.timer.deadline) if head.timer.deadline else None,
    )
