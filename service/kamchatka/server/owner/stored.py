"""Everything of one kind that is stored. Only admins ask, so there is no index: it scans."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import compress

from redis.exceptions import NoPermissionError, RedisError

from kamchatka import wire
from kamchatka.rules import Refusal
from kamchatka.server.owner.authority import Authority
from kamchatka.server.players.members import Members
from kamchatka.server.store.database import Database, StoreUnavailable
from kamchatka.server.store.keys import LAST_BACKUP_KEY, PREFIX, key
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.v1 import admin_pb2 as pb
from kamchatka.v1.game_pb2 import GameSummary


class Stored:
    def __init__(self, database: Database, members: Members, player_index: PlayerIndex) -> None:
        self._database = database
        self._members = members
        self._player_index = player_index

    async def GetOverview(
        self, request: pb.GetOverviewRequest, by: Authority
    ) -> pb.GetOverviewResponse:
        await by.admin_id()
        response = pb.GetOverviewResponse(
            players=await self._members.count(),
            games=sum([len(ids) async for ids in self._ids("log")]),
            boards=len(await self.board_ids()),
            megabytes=round(await self._used_bytes() / 1e6, 1),
        )
        if backup_ms := await self._database.call("GET", LAST_BACKUP_KEY):
            wire.fill(response.backup_time, int(backup_ms))
        return response

    async def games(self) -> AsyncIterator[GameSummary]:
        async for ids in self._ids("listing"):
            for listing in await asyncio.gather(*map(self._player_index.read, ids)):
                if listing:
                    yield listing.summary

    async def board_ids(self) -> list[str]:
        """In order, and without those that were removed and have kept only their drawing."""
        found: list[str] = []
        async for ids in self._ids("board"):
            whole = await asyncio.gather(
                *(self._database.call("HEXISTS", key("board", one), "summary") for one in ids)
            )
            found += compress(ids, whole)
        return sorted(found)

    async def _ids(self, kind: str) -> AsyncIterator[list[str]]:
        seen: set[str] = set()
        try:
            async for names in self._database.scan_pages(f"{PREFIX}*}}:{kind}:*"):
                ids = {name.rpartition(":")[2] for name in names} - seen
                seen |= ids
                yield list(ids)
        except NoPermissionError:
            detail = "The Redis user may not run SCAN. Allow it with: ACL SETUSER NAME +scan"
            raise Refusal("INTERNAL", detail) from None
        except RedisError as error:
            raise StoreUnavailable(error) from error

    async def _used_bytes(self) -> int:
        used = 0
        with suppress(RedisError):
            for node in self._database.primaries():
                found = re.search(rb"^used_memory:(\d+)", await node.send(("INFO", "memory")), re.M)
                used += int(found[1]) if found else 0
        return used
