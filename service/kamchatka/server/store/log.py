"""Each game's stream in Redis, which is all the truth about it."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from redis.exceptions import ResponseError

from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.due_queue import Work
from kamchatka.server.store.entry import Entry, corrupt, decode_entry, encode_entry
from kamchatka.server.store.ids import Request, new_game_id
from kamchatka.server.store.keys import key, tag_of
from kamchatka.server.store.pipe import Argument
from kamchatka.server.store.wakeups import game_channel, player_channel

APPENDED = 0
CONFLICT = -1

_BINDING_SECONDS = 30 * 24 * 3600
_APPEND = Script(files(__package__).joinpath("append.lua").read_text())
_DELETE = Script("""
local head = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if not head or head[2][2] ~= ARGV[2] then return 0 end
redis.call('DEL', unpack(KEYS))
return redis.call('PUBLISH', ARGV[1], '')
""")
_DUE = tuple(work.value for work in Work)

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class AppendEffects:
    """What an append writes beside the moves. A time of 0 means that nothing is due."""

    format: int
    listing: bytes
    clock_ms: int
    bots_ms: int
    # Members of the set of due notices, with their times.
    notices: dict[str, int]
    # Whose lists have changed.
    player_ids: Iterable[str]


class GameLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def append(
        self,
        game_id: str,
        head_id: bytes,
        entries: Sequence[Entry],
        request: Request | None,
        effects: AppendEffects,
    ) -> int:
        """APPENDED, CONFLICT, or the version of the move that the request has already made."""
        tag = tag_of(game_id)
        keys = _keys(game_id) + [tag + due for due in _DUE]
        arguments: list[Argument] = [
            game_id,
            game_channel(game_id),
            entries[0].move.version - 1,
            head_id,
            request.key if request else b"",
            effects.listing,
            effects.clock_ms,
            effects.bots_ms,
            len(entries),
            len(effects.notices),
        ]
        for entry in entries:
            arguments += encode_entry(entry, effects.format)
        for member, time_ms in effects.notices.items():
            arguments += (time_ms, member)
        arguments += map(player_channel, effects.player_ids)
        try:
            outcome: int = await self._database.run(_APPEND, keys, arguments)
        except StoreUnavailable:
            if request is None:
                raise
            # Perhaps only the reply was lost. The request id makes it safe to find out.
            outcome = await self._database.run(_APPEND, keys, arguments)
        except ResponseError as error:
            logger.error("Redis refused a move of game %s: %s", game_id, error)
            raise corrupt(game_id, entries[0].move.version, "cannot be stored") from error
        return outcome

    async def read(self, game_id: str, first: int, count: int) -> list[Entry]:
        """Up to `count` entries, from that version on."""
        items = await self.read_stored(game_id, first, count)
        return [decode_entry(game_id, version, item) for version, item in enumerate(items, first)]

    async def read_stored(self, game_id: str, first: int, count: int) -> list[Any]:
        log = key("log", game_id)
        try:
            return list(await self._database.call("XRANGE", log, first, "+", "COUNT", count))
        except ResponseError as error:
            raise corrupt(game_id, first, "is not in a stream") from error

    async def head_id(self, game_id: str) -> bytes:
        """The id of the last entry. Empty if there is none."""
        log = key("log", game_id)
        try:
            items = await self._database.call("XREVRANGE", log, "+", "-", "COUNT", 1)
        except ResponseError as error:
            raise corrupt(game_id, 1, "is not in a stream") from error
        return bytes(items[0][1][1]) if items else b""

    async def version_made_by(self, game_id: str, request: Request) -> int:
        """0 if the request has made no move."""
        return int(await self._database.call("HGET", key("requests", game_id), request.key) or 0)

    async def bind(self, request: Request) -> str:
        """The id of the game that the request creates, the same however often it is repeated."""
        binding = f"{key('new-game', request.player_id)}:{request.key.hex()}"
        game_id = new_game_id()
        bound = await self._database.call(
            "SET", binding, game_id, "NX", "GET", "EX", _BINDING_SECONDS
        )
        return bound.decode() if bound else game_id

    async def delete(self, game_id: str, head_id: bytes, other_keys: Iterable[str]) -> None:
        """Deletes the game, unless it has moved on from that entry."""
        keys = [*_keys(game_id), *other_keys]
        await self._database.run(_DELETE, keys, (game_channel(game_id), head_id))


def _keys(game_id: str) -> list[str]:
    return [key("log", game_id), key("requests", game_id), key("listing", game_id)]
