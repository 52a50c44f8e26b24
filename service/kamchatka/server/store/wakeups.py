"""Pub/sub on one shared connection. It only says where to look: the truth is in the streams."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import key

Listener = Callable[[bytes], None]

# What listeners hear once their subscription holds, also after a reconnect: anything may have
# happened until then.
MISSED = b""
CHAT = b"chat"
PRESENCE = b"presence"

_PING_SECONDS = 3.0
_RECONNECT_SECONDS = 0.25

logger = logging.getLogger(__name__)


def game_channel(game_id: str) -> str:
    """Carries the game's new version, CHAT, PRESENCE, or the removal of a chat message."""
    return key("game-news", game_id)


def player_channel(player_id: str) -> str:
    """Carries the id of each of the player's games that has changed."""
    return key("player-news", player_id)


class Wakeups:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: dict[str, set[Listener]] = {}
        self._unsent: set[str] = set()
        self._changed = asyncio.Event()

    @contextmanager
    def listen(self, channel: str, listener: Listener) -> Iterator[None]:
        if channel not in self._listeners:
            self._listeners[channel] = set()
            self._resubscribe(channel)
        self._listeners[channel].add(listener)
        try:
            yield
        finally:
            self._listeners[channel].remove(listener)
            if not self._listeners[channel]:
                del self._listeners[channel]
                self._resubscribe(channel)

    def ring(self, channel: str, news: bytes) -> bool:
        """Tells the listeners in this process, and says whether there were any."""
        listeners = self._listeners.get(channel, ())
        for listener in listeners:
            listener(news)
        return bool(listeners)

    async def run(self) -> None:
        while True:
            connection = self._database.subscriber()
            try:
                async with asyncio.timeout(_PING_SECONDS):
                    await connection.connect()  # type: ignore[no-untyped-call]
                self._unsent = set(self._listeners)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._subscribe(connection))
                    tasks.create_task(self._hear(connection))
            except* (RedisError, OSError) as failure:
                logger.debug("Pub/sub is reconnecting: %r", failure.exceptions[0])
            finally:
                await connection.disconnect(nowait=True)
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _resubscribe(self, channel: str) -> None:
        self._unsent.add(channel)
        self._changed.set()

    async def _subscribe(self, connection: AbstractConnection) -> None:
        failovers = self._database.failovers
        while connection.is_connected:
            if self._database.failovers != failovers:
                raise RedisError("Another node is the primary now")
            self._changed.clear()
            channels, self._unsent = self._unsent, set()
            commands = [
                ("SUBSCRIBE" if channel in self._listeners else "UNSUBSCRIBE", channel)
                for channel in channels
            ]
            await connection.send_packed_command(
                connection.pack_commands(commands or [("PING",)]), check_health=False
            )
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _PING_SECONDS)

    async def _hear(self, connection: AbstractConnection) -> None:
        loop = asyncio.get_running_loop()
        # A connection that is cut without a word shows by the lack of answers to the pings.
        async with asyncio.timeout(3 * _PING_SECONDS) as silence:
            renewed = loop.time()
            while True:
                match await connection.read_response():
                    case [b"message", channel, news]:
                        self.ring(channel.decode(), news)
                    case [b"subscribe", channel, _]:
                        self.ring(channel.decode(), MISSED)
                if loop.time() > renewed + 1:
                    renewed = loop.time()
                    silence.reschedule(renewed + 3 * _PING_SECONDS)
