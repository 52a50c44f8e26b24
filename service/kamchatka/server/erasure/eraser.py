"""Erasing as due work: a player stays marked as due until every step has been done in one go.

One server at a time does all that are due together, so that many erasures cost one search.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from redis.exceptions import RedisError

from kamchatka.server.codes import new_code
from kamchatka.server.erasure.games import GamesErasure
from kamchatka.server.erasure.redis_files import rewrite_files
from kamchatka.server.owner.controls import GameStore
from kamchatka.server.players.accounts import TRUST_SECONDS, Players
from kamchatka.server.players.erased import DONE, DUE, ErasedPlayers
from kamchatka.server.players.recovery_keys import RecoveryKeys
from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.keys import RESTORING_KEY, key

_LEASE_KEY = key("eraser", "service")
_LEASE_MS = 5_000
_LOOK_EVERY_SECONDS = 1.0
_FIRST_BACKOFF_SECONDS = 5
_LONGEST_BACKOFF_SECONDS = 600
_OWN_KINDS = ("games", "unfinished", "hidden", "boards", "erased-name")

# ARGV: who asks, and for how long from now.
_LEASE = Script("""
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
""")
# The name is set aside until the end, to be looked for in others' text.
_CLOSE_ACCOUNT = Script("""
local name = redis.call('HGET', KEYS[1], 'name')
if name then redis.call('SET', KEYS[2], name) end
redis.call('DEL', KEYS[1])
""")

logger = logging.getLogger(__name__)


class Eraser:
    """`forget` drops what other parts keep about a player, and `remove_leftovers` what the
    data folder has beside Redis's present files."""

    def __init__(
        self,
        database: Database,
        store: GameStore,
        forget: Callable[[str], Awaitable[None]],
        remove_leftovers: Callable[[], None],
    ) -> None:
        self._database = database
        self._store = store
        self._players = Players(database)
        self._forget = forget
        self._remove_leftovers = remove_leftovers
        self._erased = ErasedPlayers(database)
        self._id = new_code(8)

    async def begin(self, player_id: str) -> None:
        """Returns once no server trusts the player's tokens. The rest is then sure to follow."""
        await self._erased.mark(player_id, DUE)
        await self._close_account(player_id)
        await self._players.end_refused_streams()
        await asyncio.sleep(TRUST_SECONDS)

    async def finish(self, player_id: str) -> None:
        """Waits for the server that does the work, or does it if there is none."""
        while player_id in await self._erased.that_are(DUE):
            if not await self._attend():
                await asyncio.sleep(_LOOK_EVERY_SECONDS / 4)

    async def run(self) -> None:
        backoff_seconds = _FIRST_BACKOFF_SECONDS
        while True:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            try:
                await self._attend()
                backoff_seconds = _FIRST_BACKOFF_SECONDS
            except StoreUnavailable:
                pass
            except Exception as error:
                logger.error(
                    "An erasure has failed, and is tried again in %d s: %s",
                    *(backoff_seconds, error),
                    exc_info=None if isinstance(error, RedisError) else error,
                )
                await asyncio.sleep(backoff_seconds)
                backoff_seconds = min(2 * backoff_seconds, _LONGEST_BACKOFF_SECONDS)

    async def _attend(self) -> bool:
        """False if nothing is due, or it is not for this process to do now."""
        if not (due := await self._erased.that_are(DUE)):
            return False
        if await self._database.call("EXISTS", RESTORING_KEY) or not await self._lease(_LEASE_MS):
            return False
        renewing = asyncio.create_task(self._keep_lease())
        try:
            await self._erase(due)
        finally:
            renewing.cancel()
        await self._lease(1)
        return True

    async def _erase(self, player_ids: set[str]) -> None:
        names = {}
        for player_id in player_ids:
            await self._close_account(player_id)
            name = await self._database.call("GET", key("erased-name", player_id))
            names[player_id] = (name or b"").decode()
        games = GamesErasure(self._database, self._store, names)
        changed = True
        while changed:
            # For the calls that began with a token or a name that is gone by now.
            await asyncio.sleep(TRUST_SECONDS)
            changed = await games.round()
        for player_id in player_ids:
            await self._close_account(player_id)
            await self._forget(player_id)
            await asyncio.gather(
                *(self._database.call("DEL", key(k, player_id)) for k in _OWN_KINDS)
            )
        await asyncio.to_thread(self._remove_leftovers)
        await rewrite_files(self._database)
        for player_id in player_ids:
            await self._erased.mark(player_id, DONE)
        logger.info("Players who have been erased: %d", len(player_ids))

    async def _close_account(self, player_id: str) -> None:
        await RecoveryKeys(self._database).forget(player_id)
        keys = key("player", player_id), key("erased-name", player_id)
        await self._database.run(_CLOSE_ACCOUNT, keys, ())
        await self._players.members.forget(player_id)

    async def _lease(self, milliseconds: int) -> bool:
        return bool(await self._database.run(_LEASE, [_LEASE_KEY], (self._id, milliseconds)))

    async def _keep_lease(self) -> None:
        """Losing it does no harm: two that erase at once only waste work."""
        while True:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            with suppress(StoreUnavailable):
                await self._lease(_LEASE_MS)
