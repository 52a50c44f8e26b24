"""Who is told of what by Web Push, and when.

A notice is a member of a sorted set: the game, the kind and the player. A newer one replaces it,
and it is checked against the game when it falls due, so a fast game sends few.
"""

from collections.abc import Iterable, Sequence

from kamchatka import wire
from kamchatka.rules import Absence, Ending, Phase, SeatKind, State
from kamchatka.rules import events as ev
from kamchatka.rules.table.waits import WaitReason, waits
from kamchatka.server.live.presence import Presence
from kamchatka.server.players.push import Push
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.due_queue import Lease
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.snapshot import Snapshot, Transition
from kamchatka.v1.game_pb2 import WaitReason as WireReason
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_DEADLINE_NEAR as DEADLINE_NEAR
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_ENDED as ENDED
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_INVITED as INVITED
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_MARKED_AWAY as MARKED_AWAY
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_NEEDED as NEEDED
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_RULES_CHANGED as RULES_CHANGED
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_SEAT_TAKEN as SEAT_TAKEN
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_STARTED as STARTED
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_VOTED_AGAINST as VOTED_AGAINST
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_YOUR_TURN as YOUR_TURN
from kamchatka.v1.player_pb2 import Notification, NotificationKind

_TURN_DELAY_MS = 1_000
_LONGEST_WARNING_MS = 2 * 3600 * 1000
# A player with the game open is told only once it has stood still for this long.
_LOOKING_MS = 60_000
_NAMED = (SeatKind.PLAYER, SeatKind.BOT)


def notices_for(transitions: Sequence[Transition]) -> dict[str, int]:
    """The notices that these moves call for, each with its time."""
    before, head = transitions[0].before, transitions[-1].after
    state, now = head.state, head.time_ms
    notices: dict[str, int] = {}

    def tell(player_ids: Iterable[str], kind: int, time_ms: int) -> None:
        for player_id in player_ids:
            if player_id and not any(s.program for s in state.seats if s.player_id == player_id):
                notices[f"{head.game_id} {kind} {player_id}"] = time_ms

    def holders(*numbers: int) -> list[str]:
        return [seat.player_id for seat in state.seats if seat.number in numbers or not numbers]

    for transition in transitions:
        mover, earlier = transition.move.player_id, transition.before.state
        for event in transition.move.events:
            if type(event) in _NEWS:
                match event:
                    case ev.GameStarted():
                        tell(holders(), STARTED, now)
                    case ev.GameEnded() if event.ending is not Ending.CALLED_OFF:
                        tell(holders(), ENDED, now)
                    case ev.SeatWentAway() if event.absence is not Absence.STEPPED_AWAY:
                        tell(holders(event.seat), MARKED_AWAY, now)
                    case ev.AwayVoted() if not earlier.seat(event.against_seat).away_votes:
                        tell(holders(event.against_seat), VOTED_AGAINST, now)
                    case ev.SeatHandedOver():
                        tell(state.seat(event.seat).former_player_ids[-1:], SEAT_TAKEN, now)
                    case ev.RulesChanged() if event.rules != earlier.rules:
                        others = [s.player_id for s in state.players if s.player_id != mover]
                        tell(others, RULES_CHANGED, now + _TURN_DELAY_MS)
    # Most moves leave the table waiting as it was.
    if not _same_table(before.state, state):
        for wait in set(waits(state)).difference(waits(before.state)):
            if wait.reason is WaitReason.MOVE:
                tell([wait.player_id], YOUR_TURN, now + _TURN_DELAY_MS)
            elif wait.player_id != transitions[-1].move.player_id:
                tell([wait.player_id], NEEDED, now + _TURN_DELAY_MS)
    if head.timer.deadline != before.timer.deadline and (warning_ms := _warning_ms(head)):
        tell(holders(*state.waiting_for), DEADLINE_NEAR, warning_ms)
    return notices


_NEWS = {
    ev.GameStarted,
    ev.GameEnded,
    ev.SeatWentAway,
    ev.AwayVoted,
    ev.SeatHandedOver,
    ev.RulesChanged,
}


def _same_table(old: State, new: State) -> bool:
    return old.seats is new.seats and (old.waiting_for, old.paused) == (new.waiting_for, new.paused)


def _warning_ms(head: Snapshot) -> int:
    """When a quarter of the turn is left, or two hours of a long one. 0 without a turn clock."""
    if not head.timer.deadline or head.state.phase is Phase.DEFEND:
        return 0
    return head.timer.deadline - min(head.state.turn_seconds * 250, _LONGEST_WARNING_MS)


class Notices:
    def __init__(
        self,
        log: GameLog,
        cache: GameCache,
        player_index: PlayerIndex,
        presence: Presence,
        push: Push,
        heartbeat: Heartbeat,
    ) -> None:
        self._log = log
        self._cache = cache
        self._player_index = player_index
        self._presence = presence
        self._push = push
        self._heartbeat = heartbeat

    async def send(self, lease: Lease) -> int:
        """Sends the notice if it still holds. Answers with when to try again, or 0."""
        game_id, number, player_id = lease.member.split()
        kind = NotificationKind.ValueType(int(number))
        head = await self._cache.current(game_id)
        if not _still_holds(head, kind, player_id):
            return 0
        if kind == ENDED and await self._player_index.hidden_among(player_id, [game_id]):
            return 0
        if kind == RULES_CHANGED and player_id in (await self._presence.read(game_id))[0]:
            return 0
        if kind in (YOUR_TURN, DEADLINE_NEAR, NEEDED):
            now = self._heartbeat.now_ms()
            if kind == YOUR_TURN and await self._moved_last(head, player_id):
                return 0
            if kind == DEADLINE_NEAR and not 0 < _warning_ms(head) <= now:
                return _warning_ms(head)
            looking, _ = await self._presence.read(game_id)
            if player_id in looking and now < head.time_ms + _LOOKING_MS:
                return head.time_ms + _LOOKING_MS
        await self._push.notify(player_id, _notification(head, kind, player_id))
        return 0

    async def _moved_last(self, head: Snapshot, player_id: str) -> bool:
        (entry,) = await self._log.read(head.game_id, head.version, 1)
        return bool(entry.move.seat) and entry.move.player_id == player_id


def _reasons(state: State, player_id: str) -> set[WaitReason]:
    return {wait.reason for wait in waits(state) if wait.player_id == player_id}


def _still_holds(head: Snapshot, kind: int, player_id: str) -> bool:
    state = head.state
    held = [state.seat(number) for number in head.seats_of(player_id)]
    if kind in (YOUR_TURN, DEADLINE_NEAR):
        return WaitReason.MOVE in _reasons(state, player_id)
    if kind == NEEDED:
        return bool(_reasons(state, player_id) - {WaitReason.MOVE})
    if kind == SEAT_TAKEN:
        return any(player_id in seat.former_player_ids for seat in state.seats)
    if kind == MARKED_AWAY:
        return any(seat.away for seat in held)
    if kind == VOTED_AGAINST:
        return any(seat.away_votes for seat in held)
    return bool(held)


def _notification(head: Snapshot, kind: NotificationKind.ValueType, player_id: str) -> Notification:
    state, held = head.state, head.seats_of(player_id)
    reasons = _reasons(state, player_id) - {WaitReason.MOVE} if kind == NEEDED else set()
    deadline = head.timer.vote_time if kind == VOTED_AGAINST else head.timer.deadline
    if kind == ENDED:
        named = [state.seat(number) for number in state.winners]
    else:
        named = [s for s in state.seats if s.number not in held and s.kind in _NAMED]
    by_name = WaitReason.ACCEPT in reasons and player_id in state.invited_player_ids
    return Notification(
        kind=INVITED if by_name else kind,
        game_id=head.game_id,
        names=[seat.name for seat in named],
        won=any(number in held for number in state.winners),
        deadline=wire.timestamp(deadline) if deadline else None,
        reason=WireReason.ValueType(max(reasons, default=0)),
    )
