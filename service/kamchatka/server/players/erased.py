"""Who has been erased: a sorted set of ids, whose score says whether the work is done."""

import asyncio
from collections.abc import Iterable
from itertools import compress

from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import key

ERASED_KEY = key("erased", "service")
DUE, DONE = b"0", b"1"


class ErasedPlayers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def mark(self, player_id: str, state: bytes) -> None:
        await self._database.call("ZADD", ERASED_KEY, state, player_id)

    async def that_are(self, state: bytes) -> set[str]:
        found = await self._database.call("ZRANGE", ERASED_KEY, state, state, "BYSCORE")
        return {player_id.decode() for player_id in found}

    async def among(self, player_ids: Iterable[str]) -> set[str]:
        asked = list(set(player_ids) - {""})
        states = await asyncio.gather(
            *(self._database.call("ZSCORE", ERASED_KEY, player_id) for player_id in asked)
        )
        return set(compress(asked, states))
