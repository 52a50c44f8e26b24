"""One game's whole log, read so that it can be written anew while moves and archiving go on."""

import asyncio
import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from importlib.resources import files
from typing import Any
from zlib import crc32

from kamchatka.rules import Refusal
from kamchatka.server.store.archive.block import MOVES_IN_BLOCK, pack
from kamchatka.server.store.archive.logs import HEAD_LUA
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.entry import stored_entry, stream_item
from kamchatka.server.store.ids import no_such_game
from kamchatka.server.store.keys import key
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.pipe import Argument
from kamchatka.server.store.wakeups import game_channel, player_channel
from kamchatka.storage.v1.log_pb2 import Entry, Listing

_READ_AT_ONCE = 512
_REWRITE = Script(HEAD_LUA + files(__package__).joinpath("rewrite_log.lua").read_text())

logger = logging.getLogger(__name__)


class StoredLog:
    def __init__(self, database: Database, log: GameLog, game_id: str) -> None:
        self._database = database
        self._log = log
        self.game_id = game_id
        self.head_id = b""
        self._items: list[Any] = []
        self._table_entries: dict[int, Entry] = {}
        self._archived = False

    async def catch_up(self) -> None:
        self._archived = bool(await self._log.archived.head_id(self.game_id))
        while True:
            # From the last entry that is known, to see that the log still has it.
            known = len(self._items)
            page = await self._log.read_stored(self.game_id, known or 1, _READ_AT_ONCE)
            at_end = len(page) < _READ_AT_ONCE
            if known and not (page and self._id_of(known, page.pop(0)) == self.head_id):
                self._items, self._table_entries = [], {}
                continue
            for version, item in enumerate(page, known + 1):
                self.head_id, entry = stored_entry(self.game_id, version, item)
                if not entry.move.HasField("command"):
                    self._table_entries[version] = entry
            self._items += page
            if not self._items:
                raise no_such_game(self.game_id)
            if at_end:
                return

    def table_entries(self) -> list[Entry]:
        """Copies of the entries that can hold a name or a board: all but the seats' commands."""
        return deepcopy(list(self._table_entries.values()))

    def differs(self, entries: Sequence[Entry]) -> bool:
        return entries != list(self._table_entries.values())

    async def rewrite(self, entries: Sequence[Entry], listing: Listing | None) -> bool:
        """Puts those in place of `table_entries`. False if the log has changed meanwhile."""
        changed = {
            entry.move.version: entry.SerializeToString()
            for entry in entries
            if entry != self._table_entries[entry.move.version]
        }
        id_start = os.urandom(4)
        content: Sequence[Argument]
        if self._archived:
            content = await asyncio.to_thread(self._blocks, changed, id_start)
        else:
            content = [part for n, data in changed.items() for part in (n, crc32(data), data)]
        arguments: list[Argument] = [
            game_channel(self.game_id),
            self.game_id,
            self.head_id,
            int(self._archived),
            id_start,
            listing.SerializeToString() if listing else b"",
            len(content),
            *content,
            *map(player_channel, listing.player_ids if listing else ()),
        ]
        keys = key("log", self.game_id), key("listing", self.game_id)
        if done := bool(await self._database.run(_REWRITE, keys, arguments)):
            self.head_id = id_start + len(self._items).to_bytes(4)
        return done

    def _blocks(self, changed: dict[int, bytes], id_start: bytes) -> list[bytes]:
        items = []
        for version, (_, fields) in enumerate(self._items, 1):
            data = changed.get(version, fields[-1])
            items.append(stream_item(version, id_start + version.to_bytes(4), crc32(data), data))
        return [
            pack(self.game_id, start + 1, items[start : start + MOVES_IN_BLOCK])
            for start in range(0, len(items), MOVES_IN_BLOCK)
        ]

    def _id_of(self, version: int, item: list[Any]) -> bytes:
        return stored_entry(self.game_id, version, item)[0]


@contextmanager
def unless_unreadable(game_id: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.reason == "GAME_CORRUPT":
            logger.error("Game %s is damaged, and may keep an erased name; delete it", game_id)
        elif refusal.reason != "GAME_NOT_FOUND":
            raise
