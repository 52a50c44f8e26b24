"""Finds the games whose logs hold certain ids, by reading them all.

No index would do: a player's list drops a lobby that it has left, and never had another's import.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import Any

from google.protobuf.message import DecodeError
from redis.exceptions import NoPermissionError, ResponseError

from kamchatka.rules import Refusal
from kamchatka.server.store.archive.block import MOVES_IN_BLOCK, unpack
from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import PREFIX, key
from kamchatka.storage.v1.log_pb2 import Block, Entry

_GAMES_AT_ONCE = 64
_ENTRIES_AT_ONCE = 256

logger = logging.getLogger(__name__)


async def keys_like(database: Database, kind: str) -> AsyncIterator[list[str]]:
    try:
        async for names in database.scan_pages(f"{PREFIX}*}}:{kind}:*"):
            yield names
    except NoPermissionError:
        logger.warning("An erasure reaches only the player's own lists: SCAN is not allowed")


class Search:
    def __init__(self, database: Database, ids: Iterable[str]) -> None:
        self._database = database
        self._ids = [identifier.encode() for identifier in ids]
        self._read: set[str] = set()
        # For each of the ids, the games that hold it.
        self.games: defaultdict[str, set[str]] = defaultdict(set)
        # For each game, its rematches and forks.
        self.offspring: defaultdict[str, list[str]] = defaultdict(list)

    async def read_new_games(self) -> None:
        async for names in keys_like(self._database, "log"):
            game_ids = list({name.rpartition(":")[2] for name in names} - self._read)
            self._read.update(game_ids)
            for start in range(0, len(game_ids), _GAMES_AT_ONCE):
                some = game_ids[start : start + _GAMES_AT_ONCE]
                archives = await asyncio.gather(*map(self._archive_unless_stream, some))
                await asyncio.to_thread(self._look_at_archives, zip(some, archives, strict=True))

    async def _archive_unless_stream(self, game_id: str) -> list[Any]:
        """A stream is looked at here. It may become an archive meanwhile, as most games are."""
        log = key("log", game_id)
        with suppress(ResponseError):
            return list(await self._database.call("HGETALL", log))
        with suppress(ResponseError):
            await self._look_at_stream(game_id)
            return []
        with suppress(ResponseError):
            return list(await self._database.call("HGETALL", log))
        return []

    async def _look_at_stream(self, game_id: str) -> None:
        after, log = b"0", key("log", game_id)
        while True:
            items = await self._database.call(
                "XRANGE", log, b"(" + after, "+", "COUNT", _ENTRIES_AT_ONCE
            )
            entries = [fields[-1] for _, fields in items]
            if entries and after == b"0":
                self._note_origin(game_id, entries[0])
            self._note_ids(game_id, b"".join(entries))
            if len(items) < _ENTRIES_AT_ONCE:
                return
            after = items[-1][0]

    def _look_at_archives(self, archives: Iterable[tuple[str, list[Any]]]) -> None:
        for game_id, fields in archives:
            for name, value in zip(fields[::2], fields[1::2], strict=True):
                # A damaged block is no reason to pass over the others.
                with suppress(Refusal):
                    self._look_at_field(game_id, name, value)

    def _look_at_field(self, game_id: str, name: bytes, value: bytes) -> None:
        data = unpack(game_id, int(name) * MOVES_IN_BLOCK + 1, value) if name.isdigit() else value
        if name == b"0":
            self._note_origin(game_id, Block.FromString(data).entries[0])
        self._note_ids(game_id, data)

    def _note_ids(self, game_id: str, data: bytes) -> None:
        for identifier in self._ids:
            if identifier in data:
                self.games[identifier.decode()].add(game_id)

    def _note_origin(self, game_id: str, first_entry: bytes) -> None:
        with suppress(DecodeError):
            if origin := Entry.FromString(first_entry).move.server_command.create.origin_game_id:
                self.offspring[origin].append(game_id)
