"""Redis or Valkey, alone, under Sentinel or as a cluster, behind one way of sending a command."""

import asyncio
import hashlib
import random
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any, Self

from redis.asyncio.connection import AbstractConnection
from redis.asyncio.sentinel import SentinelConnectionPool
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError, MovedError, NoScriptError, RedisError, ResponseError

from kamchatka.rules import Refusal
from kamchatka.server.settings import StartError
from kamchatka.server.store.address import URL_FORMS, pool_for, without_secrets
from kamchatka.server.store.keys import TAGS
from kamchatka.server.store.pipe import Argument, Command, Pipe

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
        self.writes = "flags=no-writes" not in source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Database:
    """Replies are raw, as RESP2 gives them: bytes, int, None and lists of those.

    Concurrent commands are pipelined on one connection a node, so none may block.
    """

    def __init__(self, url: str) -> None:
        self._pool = pool_for(url)
        self._first_connection = self._connection(None)
        self._first = Pipe(self._first_connection)
        self._pipes: dict[_Node, Pipe] = {}
        # For a cluster, the node that holds each slot.
        self._slots: list[_Node | None] = []

    @classmethod
    async def connect(cls, url: str) -> Self:
        try:
            database = cls(url.strip())
        except (ValueError, TypeError) as error:
            raise StartError(f"The Redis URL cannot be read. Write {URL_FORMS}.") from error
        where = without_secrets(url.strip())
        try:
            info = await database._first.send(("INFO",))
            if b"_mode:sentinel" in info:
                await database.close()
                raise StartError(_wrong_url_for_sentinel(where, info))
            if b"cluster_enabled:1" in info:
                database._learn_slots(await database._first.send(("CLUSTER", "SLOTS")), None)
        except RedisError as error:
            await database.close()
            raise StartError(
                f"Cannot use Redis at {where}: {str(error).rstrip('.')}. "
                "Check that it runs, and check --redis-url."
            ) from error
        return database

    @property
    def failovers(self) -> int:
        """Grows when the primary turns out to be another node. A cluster's are not counted."""
        return self._first.failovers

    async def close(self) -> None:
        await asyncio.gather(*(pipe.close() for pipe in (self._first, *self._pipes.values())))
        if isinstance(self._pool, SentinelConnectionPool):
            await self._pool.sentinel_manager.aclose()

    async def call(self, name: str, key: str, *arguments: Argument) -> Any:
        """Runs a command whose first argument is its key."""
        return await self._send(key, (name, key, *arguments))

    async def run(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument]) -> Any:
        """Runs a script on keys that share a tag."""
        rest = (len(keys), *keys, *arguments)
        try:
            return await self._send(keys[0], ("EVALSHA", script.sha, *rest), script.writes)
        except NoScriptError:
            return await self._send(keys[0], ("EVAL", script.source, *rest), script.writes)

    async def time_ms(self, key: str = "") -> int:
        """The time on the node that holds the key."""
        seconds, microseconds = await self._send(key, ("TIME",))
        return int(seconds) * 1000 + int(microseconds) // 1000

    def primaries(self) -> list[Pipe]:
        """For commands about a whole node. They raise redis-py's own errors."""
        if not self._slots:
            return [self._first]
        return [self._pipe(node) for node in sorted({node for node in self._slots if node})]

    def tag_on_each_primary(self) -> list[str]:
        """Of those that hold any of our keys."""
        if not self._slots:
            return [TAGS[0]]
        return list({self._slots[key_slot(tag.encode())]: tag for tag in TAGS}.values())

    async def scan(self, pattern: str) -> list[str]:
        """The keys that match, on every node, in order."""
        return sorted({name async for page in self.scan_pages(pattern) for name in page})

    async def scan_pages(
        self, pattern: str, type_: str = "", count: int = 1000
    ) -> AsyncIterator[list[str]]:
        """The same, as Redis gives them. A key may come twice."""
        options: Command = ("MATCH", pattern, "COUNT", count)
        if type_:
            options += ("TYPE", type_)
        for node in self.primaries():
            cursor = None
            while cursor != b"0":
                cursor, keys = await node.send(("SCAN", cursor or 0, *options))
                yield [name.decode() for name in keys]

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

    async def follow_sentinel(self) -> None:
        """A deposed primary goes on accepting writes for some seconds, and they are all lost."""
        if isinstance(self._pool, SentinelConnectionPool):
            with suppress(RedisError):
                primary = await self._pool.get_master_address()  # type: ignore[no-untyped-call]
                connection: Any = self._first_connection
                if connection.is_connected and (connection.host, connection.port) != primary:
                    self._first.leave_node()

    async def _send(self, key: str, command: Command, writes: bool = False) -> Any:
        try:
            if self._slots:
                return await self._send_to_cluster(key_slot(key.encode()), command, writes)
            return await self._first.send(command, writes)
        except ResponseError as error:
            if error.status_code in _PASSING or isinstance(error, AskError):
                raise StoreUnavailable(error) from error
            raise
        except RedisError as error:
            raise StoreUnavailable(error) from error

    async def _send_to_cluster(self, slot: int, command: Command, writes: bool) -> Any:
        for _ in range(_MOST_REDIRECTS):
            asked = self._slots[slot]
            try:
                return await self._pipe(asked).send(command, writes)
            except MovedError as moved:
                self._slots[slot] = self._named(moved.host, moved.port, asked)
            except AskError as ask:
                pipe = self._pipe(self._named(ask.host, ask.port, asked))
                return (await asyncio.gather(pipe.send(("ASKING",)), pipe.send(command)))[1]
        raise RedisError("The cluster does not agree on who holds a slot")

    def _named(self, host: str, port: int, asked: _Node | None) -> _Node:
        """An empty host means the same host as that of the node that was asked."""
        return host or (asked[0] if asked else self._pool.connection_kwargs.get("host", "")), port

    def _learn_slots(self, ranges: list[Any], asked: _Node | None) -> None:
        slots: list[_Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        for first, last, (host, port, *_), *_ in ranges:
            node = self._named((host or b"").decode(), port, asked)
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


def _wrong_url_for_sentinel(where: str, info: bytes) -> str:
    names = re.findall(r"^master\d+:name=([^,]+)", info.decode(errors="replace"), re.MULTILINE)
    urls = " or ".join(f"redis+sentinel://{where}/{name}" for name in names or ["NAME"])
    return f"{where} is a Sentinel. Give --redis-url {urls}"
