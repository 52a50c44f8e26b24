"""The caller's own games, as pages and as a stream."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing

from kamchatka.rules import Refusal
from kamchatka.server.live.inbox import Inboxes
from kamchatka.server.live.paging import page_size
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.wakeups import MISSED, Wakeups, player_channel
from kamchatka.v1 import game_service_pb2 as pb
from kamchatka.v1.game_pb2 import PHASE_FINISHED, GameSummary

# A summary is under 2 kB, so this many stay within a page's bytes.
_MOST_SUMMARIES = 500
# Beyond this, a stream forgets the games that end, and may then report such an end twice.
_MOST_REMEMBERED = 2000


class GameLists:
    def __init__(
        self, player_index: PlayerIndex, wakeups: Wakeups, inboxes: Inboxes, heartbeat: Heartbeat
    ) -> None:
        self._player_index = player_index
        self._wakeups = wakeups
        self._inboxes = inboxes
        self._heartbeat = heartbeat

    async def ListGames(self, request: pb.ListGamesRequest, call: Call) -> pb.ListGamesResponse:
        player = await call.player()
        size = page_size(request.page_size, default=50, most=_MOST_SUMMARIES)
        response, last_place = pb.ListGamesResponse(), 0
        games = self._player_index.newest_first(
            player.id, unfinished=request.waiting_for_me, before=_place(request.page_token)
        )
        async with aclosing(games):
            async for place, game in games:
                if request.waiting_for_me and not _waits_for(game, player.id):
                    continue
                if len(response.games) == size:
                    response.next_page_token = str(last_place)
                    break
                response.games.append(game)
                last_place = place
        return response

    async def WatchGames(
        self, request: pb.WatchGamesRequest, call: Call
    ) -> AsyncIterator[pb.WatchGamesResponse]:
        player = await call.player()
        # The version that was last sent of each game.
        sent: dict[str, int] = {}
        with (
            self._inboxes.open() as inbox,
            self._wakeups.listen(player_channel(player.id), inbox.put),
        ):
            news, beat = {MISSED}, True
            while True:
                games = await self._changed(player.id, news, sent)
                for start in range(0, max(len(games), beat), _MOST_SUMMARIES):
                    response = pb.WatchGamesResponse(games=games[start : start + _MOST_SUMMARIES])
                    response.time.FromMilliseconds(self._heartbeat.now_ms())
                    yield response
                news, beat = await inbox.take()
                await call.player()

    async def _changed(
        self, player_id: str, news: set[bytes], sent: dict[str, int]
    ) -> list[GameSummary]:
        game_ids = {item.decode() for item in news - {MISSED}}
        games = []
        if MISSED in news:
            games = [
                g async for _, g in self._player_index.newest_first(player_id, unfinished=True)
            ]
            game_ids = (game_ids | sent.keys()) - {game.id for game in games}
        listings = await asyncio.gather(*map(self._player_index.read, game_ids))
        games += [listing.summary for listing in listings if listing]
        changed = [game for game in games if sent.get(game.id) != game.version]
        sent.update((game.id, game.version) for game in changed)
        for game_id, listing in zip(game_ids, listings, strict=True):
            if not listing or player_id not in listing.player_ids:
                sent.pop(game_id, None)
        if len(sent) > _MOST_REMEMBERED:
            for game in changed:
                if game.phase == PHASE_FINISHED:
                    sent.pop(game.id, None)
        return changed


def _place(page_token: str) -> int | None:
    token = page_token.strip()
    if token and not (token.isascii() and token.isdigit() and len(token) < 16):
        detail = "page_token is not one that this call gave; leave it out for the first page."
        raise Refusal("INVALID_FIELD", detail, field="page_token")
    return int(token) if token else None


def _waits_for(game: GameSummary, player_id: str) -> bool:
    return not game.paused and any(
        seat.player_id == player_id and seat.number in game.waiting_for for seat in game.seats
    )
