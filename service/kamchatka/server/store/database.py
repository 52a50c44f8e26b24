"""Redis, Valkey or a cluster of either, behind one way of sending a command."""

import asyncio
import hashlib
import random
from collections.abc import Sequence
from typing import Any, Self
from urllib.parse import urlsplit

from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError, MovedError, NoScriptError, RedisError, ResponseError

from kamchatka.rules import Refusal
from kamchatka.server.settings import StartError
from kamchatka.server.store.pipe import REPLY_SECONDS, Argument, Command, Pipe

_Node = tuple[str, int]
# The first word of the errors by which Redis says "not now".
_PASSING = frozenset(
    {"BUSY", "CLUSTERDOWN", "MASTERDOWN", "MISCONF", "NOREPLICAS", "OOM", "READONLY", "TRYAGAIN"}
)
_MOST_REDIRECTS = 5


class StoreUnavailable(Refusal):
    """Redis is away or cannot write. A write that ends in this may or may not have happened."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(
            "STORE_UNAVAILABLE",
            "The server cannot reach its store, or the store is full. Try again in a moment.",
        )
        self.cause = cause


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Database:
    """Replies are raw, as RESP2 gives them: bytes, int, None and lists of those.

    Concurrent commands are pipelined on one connection a node, so none may block.
    """

    def __init__(self, url: str) -> None:
        self._pool = ConnectionPool.from_url(
            url,
            protocol=2,
            retry=Retry(NoBackoff(), 0),
            socket_timeout=None,
            socket_connect_timeout=REPLY_SECONDS,
        )
        self._first = Pipe(self._connection(None))
        self._pipes: dict[_Node, Pipe] = {}
        # For a cluster, the node that holds each slot.
        self._slots: list[_Node | None] = []

    @classmethod
    async def connect(cls, url: str) -> Self:
        try:
            database = cls(url.strip())
        except (ValueError, TypeError) as error:
            raise StartError(
                "The Redis URL cannot be read. Write redis://HOST:PORT, rediss://HOST:PORT or "
                "unix:///PATH."
            ) from error
        try:
            if b"cluster_enabled:1" in await database._first.send(("INFO", "cluster")):
                database._learn_slots(await database._first.send(("CLUSTER", "SLOTS")), None)
        except RedisError as error:
            await database.close()
            address = urlsplit(url)
            where = address.netloc.rpartition("@")[2] or address.path
            raise StartError(
                f"Cannot use Redis at {where}: {str(error).rstrip('.')}. "
                "Check that it runs, and check --redis-url."
            ) from error
        return database

    async def close(self) -> None:
        await asyncio.gather(*(pipe.close() for pipe in (self._first, *self._pipes.values())))

    async def call(self, name: str, key: str, *arguments: Argument) -> Any:
        """Runs a command whose first argument is its key."""
        return await self._send(key, (name, key, *arguments))

    async def run(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument]) -> Any:
        """Runs a script on keys that share a tag."""
        try:
            return await self._send(keys[0], ("EVALSHA", script.sha, len(keys), *keys, *arguments))
        except NoScriptError:
            return await self._send(keys[0], ("EVAL", script.source, len(keys), *keys, *arguments))

    async def time_ms(self, key: str = "") -> int:
        """The time on the node that holds the key."""
        seconds, microseconds = await self._send(key, ("TIME",))
        return int(seconds) * 1000 + int(microseconds) // 1000

    def primaries(self) -> list[Pipe]:
        """For commands about a whole node. They raise redis-py's own errors."""
        if not self._slots:
            return [self._first]
        return [self._pipe(node) for node in sorted({node for node in self._slots if node})]

    async def scan(self, pattern: str) -> list[str]:
        """The keys that match, on every node, in order."""
        found: set[bytes] = set()
        for node in self.primaries():
            cursor = None
            while cursor != b"0":
                command = ("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
                cursor, keys = await node.send(command)
                found.update(keys)
        return sorted(name.decode() for name in found)

    def subscriber(self) -> AbstractConnection:
        """A new connection for pub/sub, which hears the whole cluster. Ask again if it fails."""
        node = random.choice(self._slots) if self._slots else None
        return self._connection(node)

    async def refresh(self) -> None:
        """Asks a cluster which node holds what, as that changes in a failover."""
        if not self._slots:
            return
        for node, pipe in [*self._pipes.items(), (None, self._first)]:
            try:
                self._learn_slots(await pipe.send(("CLUSTER", "SLOTS")), node)
            except RedisError:
                continue
            return

    async def _send(self, key: str, command: Command) -> Any:
        try:
            if self._slots:
                return await self._send_to_cluster(key_slot(key.encode()), command)
            return await self._first.send(command)
        except ResponseError as error:
            if error.status_code in _PASSING or isinstance(error, AskError):
                raise StoreUnavailable(error) from error
            raise
        except RedisError as error:
            raise StoreUnavailable(error) from error

    async def _send_to_cluster(self, slot: int, command: Command) -> Any:
        for _ in range(_MOST_REDIRECTS):
            try:
                return await self._pipe(self._slots[slot]).send(command)
            except MovedError as moved:
                self._slots[slot] = moved.node_addr
            except AskError as ask:
                pipe = self._pipe(ask.node_addr)
                return (await asyncio.gather(pipe.send(("ASKING",)), pipe.send(command)))[1]
        raise RedisError("The cluster does not agree on who holds a slot")

    def _learn_slots(self, ranges: list[Any], asked: _Node | None) -> None:
        # A node that does not know its own address gives an empty one.
        own_host = asked[0] if asked else self._pool.connection_kwargs.get("host", "")
        slots: list[_Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        for first, last, (host, port, *_), *_ in ranges:
            node = (host.decode() if host else own_host, port)
            slots[first : last + 1] = [node] * (last + 1 - first)
        self._slots = slots

    def _pipe(self, node: _Node | None) -> Pipe:
        if node is None:
            return self._first
        if node not in self._pipes:
            self._pipes[node] = Pipe(self._connection(node))
        return self._pipes[node]

    def _connection(self, node: _Node | None) -> AbstractConnection:
        options = dict(self._pool.connection_kwargs)
        if node:
            options["host"], options["port"] = node
        return self._pool.connection_class(**options)
