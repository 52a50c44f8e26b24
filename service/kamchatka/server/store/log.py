"""Each game's log in Redis, which is all the truth about it: a stream, and later an archive."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from typing import Any, TypeVar

from redis.exceptions import ResponseError

from kamchatka.server.store.archive.logs import HEAD_LUA, REQUEST_SECONDS, ArchivedLogs
from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.due_queue import Work
from kamchatka.server.store.entry import Entry, corrupt, decode_entry, encode_entry
from kamchatka.server.store.ids import Request, new_game_id
from kamchatka.server.store.keys import OUTBOX, key, tag_of
from kamchatka.server.store.pipe import Argument
from kamchatka.server.store.wakeups import game_channel, player_channel
from kamchatka.storage.v1.results_pb2 import Result

T = TypeVar("T")

APPENDED = 0
CONFLICT = -1

_BINDING_SECONDS = 30 * 24 * 3600
_MOST_SEEN_ARCHIVED = 10_000
_MOST_TRIES = 3
_APPEND = Script(HEAD_LUA + files(__package__).joinpath("append.lua").read_text())
_DELETE = Script(f"""{HEAD_LUA}
local version, id = head_of(KEYS[1])
if version == '0' or id ~= ARGV[2] then return 0 end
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
    archive_ms: int = 0
    # For the outbox, if these moves end the game.
    result: Result | None = None


class GameLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.archived = ArchivedLogs(database)
        # Only a guess at where to look first.
        self._seen_archived: set[str] = set()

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
        keys = _keys(game_id) + [tag + due for due in _DUE] + [tag + OUTBOX]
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
            effects.archive_ms,
            REQUEST_SECONDS,
            effects.result.SerializeToString() if effects.result else b"",
            effects.result.end_ms if effects.result else 0,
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
        async def from_stream() -> list[Any]:
            log = key("log", game_id)
            return list(await self._database.call("XRANGE", log, first, "+", "COUNT", count))

        from_archive = partial(self.archived.read, game_id, first, count)
        return await self._from_either(game_id, first, from_stream, from_archive)

    async def head_id(self, game_id: str) -> bytes:
        """The id of the last entry. Empty if there is none."""

        async def from_stream() -> bytes:
            log = key("log", game_id)
            items = await self._database.call("XREVRANGE", log, "+", "-", "COUNT", 1)
            return bytes(items[0][1][1]) if items else b""

        from_archive = partial(self.archived.head_id, game_id)
        return await self._from_either(game_id, 1, from_stream, from_archive)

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

    async def _from_either(
        self,
        game_id: str,
        version: int,
        from_stream: Callable[[], Awaitable[T]],
        from_archive: Callable[[], Awaitable[T | None]],
    ) -> T:
        """Tries the likelier first. A game may change from one to the other between two tries."""
        for tries in range(_MOST_TRIES):
            if tries or game_id in self._seen_archived:
                if (found := await from_archive()) is not None:
                    return found
                self._seen_archived.discard(game_id)
            try:
                return await from_stream()
            except ResponseError:
                if len(self._seen_archived) >= _MOST_SEEN_ARCHIVED:
                    self._seen_archived.clear()
                self._seen_archived.add(game_id)
        raise corrupt(game_id, version, "is neither in a stream nor in an archive")


def _keys(game_id: str) -> list[str]:
    return [key("log", game_id), key("requests", game_id), key("listing", game_id)]
