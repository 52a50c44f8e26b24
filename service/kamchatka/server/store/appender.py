"""The one way by which a move gets into a log."""

from collections.abc import Awaitable, Callable, Sequence

from kamchatka.rules import Actor, Ending, Move, Phase, Refusal, bot_seats
from kamchatka.rules.commands import VoteAway
from kamchatka.rules.table_commands import ExtendClock
from kamchatka.server import metrics
from kamchatka.server.limits import SIZES
from kamchatka.server.store.cache import CachedGame, GameCache
from kamchatka.server.store.due_queue import ARCHIVE_AFTER_MS
from kamchatka.server.store.entry import Entry, new_entry_id
from kamchatka.server.store.heartbeat import Beat, Heartbeat
from kamchatka.server.store.ids import Request, no_such_game
from kamchatka.server.store.log import APPENDED, CONFLICT, AppendEffects, GameLog
from kamchatka.server.store.outage_waits import check_wait
from kamchatka.server.store.outbox import result_of
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.snapshot import Snapshot, Transition
from kamchatka.server.store.table_index import LIVE_TURN_SECONDS, TableIndex
from kamchatka.server.store.wakeups import Wakeups, game_channel
from kamchatka.storage.v1.log_pb2 import Listing

# Given the game and the time, the next move or a refusal. It may be asked several times.
MoveMaker = Callable[[Snapshot, int], Awaitable[Move]]

# The server that appends a move plays the bots that follow. The others wait this long for it.
_HEAD_START_MS = 2_000
# A command is stored as it came, and the rules overlook any number of stray spaces.
_MOST_BYTES = SIZES["move_bytes"]
_UNFINISHED_IMPORT_MS = 24 * 3600 * 1000
_LIVE_TABLE_MS = 3600 * 1000
# What the field of ExtendClock can hold: 68 years.
_LONGEST_EXTENSION = 2**31 - 1
_MOVES = {actor: metrics.MOVES.labels(actor.name.lower()) for actor in Actor if actor}


class Appender:
    def __init__(
        self,
        log: GameLog,
        cache: GameCache,
        player_index: PlayerIndex,
        table_index: TableIndex,
        wakeups: Wakeups,
        heartbeat: Heartbeat,
        lobby_ms: int,
        notices_for: Callable[[Sequence[Transition]], dict[str, int]],
    ) -> None:
        self._log = log
        self._cache = cache
        self._player_index = player_index
        self._table_index = table_index
        self._wakeups = wakeups
        self._heartbeat = heartbeat
        self._lobby_ms = lobby_ms
        self._notices_for = notices_for
        # The scheduler sets it.
        self.on_bots_due: Callable[[Snapshot], None] = lambda head: None
        self.on_result: Callable[[], None] = lambda: None

    async def submit(self, game_id: str, request: Request, decide: MoveMaker) -> Transition:
        """Makes a player's move in a game that exists, or finds it if it was made before."""

        async def decide_if_playable(head: Snapshot, now_ms: int) -> Move:
            if not head.version:
                raise no_such_game(game_id)
            head.refuse_if_imported()
            return await decide(head, now_ms)

        return await self._submit(game_id, request, decide_if_playable, importer_id="")

    async def found(
        self, game_id: str, request: Request, decide: MoveMaker, *, imported: bool = False
    ) -> Transition:
        """Makes the first move of a game, or finds it if it was made before."""

        async def decide_if_new(head: Snapshot, now_ms: int) -> Move:
            if head.version:
                raise _reused(request)
            return await decide(head, now_ms)

        importer_id = request.player_id if imported else ""
        return await self._submit(game_id, request, decide_if_new, importer_id)

    async def offer(self, head: Snapshot, moves: Sequence[Move]) -> bool:
        """Appends moves that were worked out from that snapshot, unless the game has moved on."""
        game = self._cache.open(head.game_id)
        async with game.lock:
            if not game.head.version:
                await self._cache.catch_up(game)
            if game.head.entry_id != head.entry_id:
                return False
            outcome = await self._append(game, [Entry(new_entry_id(), m) for m in moves], None)
            return not isinstance(outcome, int)

    async def offer_run(self, head: Snapshot, moves: Sequence[Move]) -> None:
        """Appends a bot's moves. If side moves came first, as many of them as still follow."""
        game = self._cache.open(head.game_id)
        async with game.lock:
            if not game.head.version:
                await self._cache.catch_up(game)
            if game.head.timer.due_time:
                await self._give_back(game)
            while game.head.state.counted_moves == head.state.counted_moves:
                run = moves if game.head.entry_id == head.entry_id else game.head.game.redo(moves)
                entries = [Entry(new_entry_id(), move) for move in run]
                for move in run:
                    move.time = self.now_ms(game.head)
                if not run or await self._append(game, entries, None) != CONFLICT:
                    return

    def extension(self, head: Snapshot, beat: Beat) -> Move | None:
        """The move that gives the game's timer what the outages took from it, if they took any."""
        due_ms = 0 if head.imported else head.timer.due_time
        if not (seconds := due_ms and beat.seconds_down(head.due_set_ms, due_ms)):
            return None
        # Stamped after the end of every outage, so that none is owed again.
        command = ExtendClock(min(seconds, _LONGEST_EXTENSION))
        return head.game.decide_table("", command, max(self.now_ms(head), beat.time_ms))

    async def check_wait(self, head: Snapshot, move: Move, host_seen: int | None = None) -> None:
        """Refuses a move whose wait has run out only because the service was down."""
        check_wait(head, move, await self._heartbeat.recent(), host_seen)

    def now_ms(self, head: Snapshot) -> int:
        """The time of the game's next move, which is never before that of its last."""
        return max(self._heartbeat.now_ms(), head.time_ms)

    def expiry_ms(self, head: Snapshot) -> int:
        """When a game that was never played is deleted. 0 for any other."""
        unplayed = head.state.phase is Phase.LOBBY or head.state.ending is Ending.CALLED_OFF
        if head.imported or not unplayed:
            return 0
        state, idle_ms = head.state, self._lobby_ms
        live = _on_the_list(head) and state.rules.turn_seconds < LIVE_TURN_SECONDS
        if live and not all(seat.invited for seat in state.players):
            # It would start by itself, long after its players have gone.
            idle_ms = min(idle_ms, _LIVE_TABLE_MS)
        expiry_ms = head.time_ms + idle_ms
        return expiry_ms + 1000 * self._heartbeat.last.seconds_down(head.time_ms, expiry_ms)

    def clock_ms(self, head: Snapshot) -> int:
        """When the game next needs the server's attention, bots aside. 0 for never."""
        if head.imported:
            return 0 if head.finished else self._heartbeat.now_ms() + _UNFINISHED_IMPORT_MS
        due = head.timer.due
        return due[0] if due else self.expiry_ms(head)

    async def _submit(
        self, game_id: str, request: Request, decide: MoveMaker, importer_id: str
    ) -> Transition:
        game = self._cache.open(game_id)
        async with game.lock:
            if not self._heartbeat.last.time_ms:
                # This machine's own clock may be wrong, and must stamp no move.
                await self._heartbeat.beat()
            while True:
                # Give back outage time first, since this move may stop the clock.
                if game.head.timer.due_time:
                    await self._give_back(game)
                try:
                    move = await decide(game.head, self.now_ms(game.head))
                    if type(move.command) is VoteAway:
                        await self.check_wait(game.head, move)
                    if request.size > _MOST_BYTES and not importer_id:
                        raise _padded(request)
                except Refusal:
                    # In this order: a repeat whose first try was in the log by the time of the
                    # catching up is then sure to be found.
                    was_stale = await self._cache.catch_up(game)
                    if version := await self._log.version_made_by(game_id, request):
                        return await self._made_before(game, request, version)
                    if was_stale:
                        continue
                    raise
                entry = Entry(new_entry_id(), move, request.id, request.fingerprint, importer_id)
                outcome = await self._append(game, [entry], request)
                if not isinstance(outcome, int):
                    return outcome
                if outcome != CONFLICT:
                    return await self._made_before(game, request, outcome)

    async def _give_back(self, game: CachedGame) -> None:
        """Appends one extension at most. The caller holds the game's lock."""
        while owed := self.extension(game.head, await self._heartbeat.recent()):
            if await self._append(game, [Entry(new_entry_id(), owed)], None) != CONFLICT:
                return

    async def _append(
        self, game: CachedGame, entries: Sequence[Entry], request: Request | None
    ) -> Transition | int:
        """The last transition, or the log's answer. The cache changes once Redis has agreed."""
        before = after = game.head
        transitions = []
        for entry in entries:
            transitions.append(after.transition(entry))
            after = transitions[-1].after
        game_id, player_ids, former_ids = after.game_id, after.listed_for, before.listed_for
        if newcomers := player_ids - former_ids:
            await self._player_index.enrol(newcomers, game_id)
        if _on_the_list(after):
            await self._table_index.enter(game_id)
        bots_due = not after.imported and bool(bot_seats(after.state))
        effects = AppendEffects(
            after.state.edition.format,
            Listing(summary=after.summary(), player_ids=player_ids).SerializeToString(),
            self.clock_ms(after),
            after.time_ms + _HEAD_START_MS if bots_due else 0,
            {} if after.imported else self._notices_for(transitions),
            player_ids | former_ids,
            self._heartbeat.now_ms() + ARCHIVE_AFTER_MS if after.finished else 0,
            result_of(after) if after.finished and not before.finished else None,
        )
        outcome = await self._log.append(game_id, before.entry_id, entries, request, effects)
        if outcome != APPENDED:
            if outcome == CONFLICT:
                metrics.CONFLICTS.inc()
            await self._cache.catch_up(game)
            return outcome
        watched = self._wakeups.ring(game_channel(game_id), b"%d" % after.version)
        self._cache.advance(game, transitions, watched)
        if not after.imported:
            for entry in entries:
                _MOVES[entry.move.actor].inc()
        if bots_due:
            self.on_bots_due(after)
        if effects.result:
            self.on_result()
        if _on_the_list(before) or _on_the_list(after):
            await self._table_index.announce(game_id, gone=not _on_the_list(after))
        return transitions[-1]

    async def _made_before(self, game: CachedGame, request: Request, version: int) -> Transition:
        if version > game.head.version:
            await self._cache.catch_up(game)
        before = await self._cache.at(game.head, version - 1)
        (entry,) = await self._log.read(before.game_id, version, 1)
        if entry.fingerprint != request.fingerprint:
            raise _reused(request)
        return before.transition(entry)


def _on_the_list(head: Snapshot) -> bool:
    return head.state.listed and head.state.phase is Phase.LOBBY and not head.imported


def _reused(request: Request) -> Refusal:
    return Refusal(
        "REQUEST_ID_REUSED",
        f"request_id {request.id[:40]!r} was used for another request; give each its own.",
    )


def _padded(request: Request) -> Refusal:
    detail = f"The request has {request.size} bytes; a move may have {_MOST_BYTES}."
    return Refusal("TOO_LARGE", detail, field="request", limit=_MOST_BYTES)
