"""Which games are a player's.

A player's indexes lie in another cluster slot than its games. They are written before the move
that seats it, and may name games that never came to be: a game's own listing decides.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from contextlib import suppress
from itertools import compress
from typing import NamedTuple

from google.protobuf.message import DecodeError
from redis.exceptions import ResponseError

from kamchatka.server.limits import QUOTAS, Limits
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.keys import key
from kamchatka.server.store.wakeups import player_channel
from kamchatka.storage.v1.log_pb2 import Listing
from kamchatka.v1.game_pb2 import PHASE_FINISHED, SEAT_KIND_BOT, GameSummary

# For this long, an index entry without a listing may belong to an append that is on its way.
PENDING_MS = 60_000
_READ_AT_ONCE = 200

# Each game gets a later place than the last, so that places are unique and can be page tokens.
_ENROL = Script("""
local newest = redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2]
local place = string.format('%d', math.max(ARGV[2], (newest or 0) + 1))
redis.call('ZADD', KEYS[1], place, ARGV[1])
redis.call('ZADD', KEYS[2], place, ARGV[1])
""")
_HIDE = Script("""
redis.call(ARGV[1], KEYS[1], ARGV[2])
redis.call('PUBLISH', ARGV[3], ARGV[2])
""")
_HIDDEN_GAMES = Script("""#!lua flags=no-writes
return redis.call('ZINTER', 2, KEYS[1], KEYS[2], 'WEIGHTS', 1, 0, 'WITHSCORES')
""")
_STRIKE = Script("""
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) == tonumber(ARGV[2]) then
  redis.call('ZREM', KEYS[1], ARGV[1])
end
""")


class Listed(NamedTuple):
    # In the order of the player's games.
    place: int
    game: GameSummary
    hidden: bool


class PlayerIndex:
    def __init__(self, database: Database, heartbeat: Heartbeat, limits: Limits) -> None:
        self._database = database
        self._heartbeat = heartbeat
        self._limits = limits

    async def enrol(self, player_ids: Iterable[str], game_id: str) -> None:
        arguments = (game_id, self._heartbeat.now_ms())
        await asyncio.gather(
            *(
                self._database.run(_ENROL, (key("games", p), key("unfinished", p)), arguments)
                for p in player_ids
            )
        )

    async def read(self, game_id: str) -> Listing | None:
        # A damaged listing takes its own game off the lists, and no other.
        with suppress(DecodeError, ResponseError):
            if stored := await self._database.call("GET", key("listing", game_id)):
                return Listing.FromString(stored)
        return None

    async def page_of(
        self, index: str, before: int | None, count: int
    ) -> list[tuple[str, int, Listing | None]]:
        """The newest games of an index before that place, each with its place and its listing."""
        limit = "+inf" if before is None else f"({before}"
        found = await self._database.call(
            "ZREVRANGEBYSCORE", index, limit, "-inf", "WITHSCORES", "LIMIT", 0, count
        )
        game_ids = [game_id.decode() for game_id in found[::2]]
        places = [int(float(score)) for score in found[1::2]]
        listings = await asyncio.gather(*map(self.read, game_ids))
        return list(zip(game_ids, places, listings, strict=True))

    async def hide(self, player_id: str, game_id: str, *, hidden: bool) -> None:
        arguments = ("SADD" if hidden else "SREM", game_id, player_channel(player_id))
        await self._database.run(_HIDE, [key("hidden", player_id)], arguments)

    async def hidden_among(self, player_id: str, game_ids: Sequence[str]) -> set[str]:
        if not game_ids:
            return set()
        marks = await self._database.call("SMISMEMBER", key("hidden", player_id), *game_ids)
        return set(compress(game_ids, marks))

    async def newest_first(
        self,
        player_id: str,
        *,
        unfinished: bool,
        before: int | None = None,
        wanted: int = _READ_AT_ONCE,
    ) -> AsyncGenerator[Listed, None]:
        """The player's games. Stale entries go as it reads. `wanted` is a guess at how many."""
        count = min(wanted, _READ_AT_ONCE)
        index = key("unfinished" if unfinished else "games", player_id)
        while True:
            page = await self.page_of(index, before, count)
            hidden = await self.hidden_among(player_id, [game_id for game_id, _, _ in page])
            stale, live = [], []
            for game_id, before, listing in page:
                if not listing or player_id not in listing.player_ids:
                    if before < self._heartbeat.now_ms() - PENDING_MS:
                        stale.append((game_id, before))
                elif unfinished and listing.summary.phase == PHASE_FINISHED:
                    stale.append((game_id, before))
                else:
                    live.append(Listed(before, listing.summary, game_id in hidden))
            await asyncio.gather(*(self._database.run(_STRIKE, [index], game) for game in stale))
            for placed in live:
                yield placed
            if len(page) < count:
                return
            count = _READ_AT_ONCE

    async def hidden_games(
        self, player_id: str, before: int | None
    ) -> AsyncGenerator[Listed, None]:
        """The games that the player has hidden, newest first, without reading its others."""
        keys = key("games", player_id), key("hidden", player_id)
        found = await self._database.run(_HIDDEN_GAMES, keys, ())
        places = [int(float(score)) for score in found[1::2]]
        for game_id, place in reversed(list(zip(found[::2], places, strict=True))):
            if before is None or place < before:
                listing = await self.read(game_id.decode())
                if listing and player_id in listing.player_ids:
                    yield Listed(place, listing.summary, hidden=True)

    async def unfinished_together(self, player_id: str, other_id: str) -> list[GameSummary]:
        """The games in which both have a seat."""
        games = [listed.game async for listed in self.newest_first(player_id, unfinished=True)]
        return [g for g in games if {player_id, other_id} <= {seat.player_id for seat in g.seats}]

    async def check_count(
        self, player_id: str, quota: str, counts: Callable[[GameSummary], bool]
    ) -> None:
        """Refuses one more, if the player has its quota of the unfinished games that count."""
        if not self._limits.enforced:
            return
        if await self._database.call("ZCARD", key("unfinished", player_id)) >= QUOTAS[quota]:
            games = self.newest_first(player_id, unfinished=True)
            self._limits.check_quota(quota, sum([counts(listed.game) async for listed in games]))

    async def check_room(self, player_id: str, *, new_game: bool, with_bots: bool) -> None:
        """Refuses a player who has too many unfinished games, or too many with built-in bots."""
        wanted = {"games_per_player": new_game, "bot_games_per_player": with_bots}
        quotas = [QUOTAS[name] for name, applies in wanted.items() if applies]
        if not (self._limits.enforced and quotas):
            return
        if await self._database.call("ZCARD", key("unfinished", player_id)) < min(quotas):
            return
        games = [listed.game async for listed in self.newest_first(player_id, unfinished=True)]
        if new_game:
            self._limits.check_quota("games_per_player", len(games))
        if with_bots:
            count = sum(any(seat.kind == SEAT_KIND_BOT for seat in game.seats) for game in games)
            self._limits.check_quota("bot_games_per_player", count)
