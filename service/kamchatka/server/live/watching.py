"""A game's live stream.

A watcher holds nothing but its place in the log and in the chat. One that stalls falls behind,
and catches up from Redis a page at a time.
"""

from collections.abc import AsyncIterator
from weakref import WeakValueDictionary

from kamchatka import wire
from kamchatka.crowds import Pace
from kamchatka.rules.refusal import Refusal, check_range
from kamchatka.rules.table.lobby import may_start
from kamchatka.server.live.history import SHORT_PAGE, History
from kamchatka.server.live.inbox import Inbox, Inboxes
from kamchatka.server.live.paging import PAGE_BYTES
from kamchatka.server.live.presence import Presence
from kamchatka.server.live.updates import Update, Updates, stamp
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.chat import Chat, parse_chat_id, removed_in
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.ids import parse_game_id
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.server.store.wakeups import CHAT, MISSED, PRESENCE, Wakeups, game_channel
from kamchatka.v1 import game_service_pb2 as pb

_MOVES_AT_ONCE = 500
_MOVES = b"moves"


class _Watcher:
    def __init__(self, player_id: str, seat: int, address: str, inbox: Inbox) -> None:
        self.address = address
        self.player_id = player_id
        self.seat = seat
        self.inbox = inbox
        # The newest version that it has heard of.
        self.heard = 0
        self.chat_id = "0"
        self.connected: tuple[frozenset[str], int] = (frozenset(), 0)
        self._presence: tuple[list[int], int, int] | None = None
        self._noted: object = None
        self.noted_as_host = False
        self._revision = 0

    def hear(self, news: bytes) -> None:
        if not news.isdigit():
            self.inbox.put(news)
        elif int(news) > self.heard:
            self.heard = int(news)
            self.inbox.put(_MOVES)

    def new_revision(self, head: Snapshot) -> bytes:
        if self._revision == head.revision:
            return b""
        self._revision = head.revision
        return pb.WatchGameResponse(revision=head.revision).SerializeToString()

    def new_presence(self, head: Snapshot, start_ms: int) -> bytes:
        """Who is connected, if that has changed. Seats change hands, as connections do."""
        if self._noted == (inputs := (self.connected, head.holders, start_ms)):
            return b""
        self._noted = inputs
        player_ids, anonymous = self.connected
        seats = [seat for seat, holder in enumerate(head.holders, 1) if holder in player_ids]
        spectators = anonymous + len(player_ids) - len(player_ids.intersection(head.holders))
        if (seats, spectators, start_ms) == self._presence:
            return b""
        self._presence = seats, spectators, start_ms
        response = pb.WatchGameResponse(presence=pb.Presence(seats=seats, spectators=spectators))
        if start_ms:
            wire.fill(response.presence.start_time, start_ms)
        return response.SerializeToString()


class Watching:
    def __init__(
        self,
        cache: GameCache,
        history: History,
        wakeups: Wakeups,
        inboxes: Inboxes,
        chat: Chat,
        presence: Presence,
        heartbeat: Heartbeat,
    ) -> None:
        self._cache = cache
        self._history = history
        self._wakeups = wakeups
        self._inboxes = inboxes
        self._chat = chat
        self._presence = presence
        self._heartbeat = heartbeat
        self._pace = Pace()
        self._updates = WeakValueDictionary[str, Updates]()

    async def WatchGame(self, request: pb.WatchGameRequest, call: Call) -> AsyncIterator[bytes]:
        player_id = await call.reader_id(request.seat)
        game_id = parse_game_id(request.game_id)
        check_range("after_version", request.after_version, 0)
        chat_id = request.after_chat_id and parse_chat_id(request.after_chat_id, "after_chat_id")
        updates = self._updates.setdefault(game_id, Updates(self._cache))
        with self._inboxes.open() as inbox:
            watcher = _Watcher(player_id, request.seat, call.address, inbox)
            with self._wakeups.listen(game_channel(game_id), watcher.hear):
                sent = head = await self._cache.current(game_id)
                head.viewer_seat(player_id, request.seat)
                if request.HasField("after_version"):
                    sent = await self._history.at(watcher.address, head, request.after_version)
                watcher.chat_id = chat_id or await self._chat.last_id(game_id)
                with self._presence.enter(game_id, player_id):
                    # The first response has the game, even if no move is new.
                    update: Update | None = await self._update(watcher, updates, sent, head)
                    news, beat = {MISSED}, True
                    while True:
                        company = await self._company(watcher, head, news, beat, update)
                        if update:
                            sent = update.end
                            yield update.stamped(self._heartbeat.now_ms()) + company
                        elif beat or company:
                            yield stamp(self._heartbeat.now_ms()) + company
                        update = None
                        news, beat = await inbox.take()
                        await call.viewer()
                        if beat or MISSED in news:
                            head = await self._cache.current(game_id)
                        else:
                            version = max(watcher.heard, sent.version)
                            head = await self._cache.at_least(game_id, version)
                        if sent.entry_id != head.entry_id:
                            head, update = await self._follow(watcher, updates, sent, head)

    async def _follow(
        self, watcher: _Watcher, updates: Updates, sent: Snapshot, head: Snapshot
    ) -> tuple[Snapshot, Update]:
        """An erasure gives the same moves other names and ids, and the stream goes on in those."""
        while True:
            try:
                if sent.revision < head.revision:
                    sent = await self._history.at(watcher.address, head, sent.version)
                return head, await self._update(watcher, updates, sent, head)
            except Refusal as refusal:
                if refusal.reason != "VERSION_AHEAD":
                    raise
                known, head = head.revision, await self._cache.current(head.game_id)
                if head.revision <= known:
                    raise

    async def _update(
        self, watcher: _Watcher, updates: Updates, sent: Snapshot, head: Snapshot
    ) -> Update:
        seat = head.seat_followed(watcher.player_id, watcher.seat)
        if head.version - sent.version <= SHORT_PAGE:
            update = await updates.since(sent, head, seat)
        else:
            page = await self._history.page(
                watcher.address, sent, head, seat, _MOVES_AT_ONCE, head.finished
            )
            await self._pace.step()
            response = pb.WatchGameResponse(
                moves=pb.ListMovesResponse.FromString(page.reply).moves,
                game=page.end.served(seat, reveal=head.finished),
            )
            update = Update(response.SerializeToString(), page.end)
        if update.end.version < head.version:
            watcher.inbox.put(_MOVES)
        return update

    async def _company(
        self, watcher: _Watcher, head: Snapshot, news: set[bytes], beat: bool, update: Update | None
    ) -> bytes:
        """The part of a response that is this watcher's own: new chat, and who is connected."""
        chat, chatted = b"", CHAT in news or MISSED in news
        if chatted and update and update.size > PAGE_BYTES // 2:
            # A page of chat may need the other half.
            watcher.inbox.put(CHAT)
        elif chatted:
            messages, watcher.chat_id, more = await self._chat.read(
                head.game_id, watcher.chat_id, watcher.player_id
            )
            chat = pb.WatchGameResponse(chat=messages).SerializeToString()
            if more:
                watcher.inbox.put(CHAT)
        if removed := removed_in(news, watcher.player_id):
            chat += pb.WatchGameResponse(removed_chat_ids=removed).SerializeToString()
        # The streams of a server that was killed lapse without any news.
        if beat or PRESENCE in news or MISSED in news:
            watcher.connected = await self._presence.read(head.game_id)
        start_ms = await self._watch_host(watcher, head, beat) if head.timer.lobby else 0
        return chat + watcher.new_presence(head, start_ms) + watcher.new_revision(head)

    async def _watch_host(self, watcher: _Watcher, head: Snapshot, beat: bool) -> int:
        """In a lobby: from when the guests may start it because its host is gone, or else 0."""
        host_id, lobby = head.state.host_player_id, head.timer.lobby
        if watcher.player_id == host_id and (beat or not watcher.noted_as_host):
            watcher.noted_as_host = True
            await self._presence.note_host(head.game_id, host_id, self._heartbeat.now_ms())
        if host_id in watcher.connected[0] or not (lobby and may_start(head.state)):
            return 0
        return lobby.guests_start_time(await self._presence.host_seen(head.game_id, host_id)) or 0
