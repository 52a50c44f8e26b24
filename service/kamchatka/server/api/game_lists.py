"""The caller's own games, as pages and as a stream."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing

from kamchatka import wire
from kamchatka.rules import Refusal
from kamchatka.server.live.inbox import Inboxes
from kamchatka.server.live.paging import page_size, place_in
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.ids import no_such_game, parse_game_id
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.wakeups import MISSED, Wakeups, player_channel
from kamchatka.v1 import game_service_pb2 as pb
from kamchatka.v1.game_pb2 import PHASE_FINISHED, GameSummary

# A summary is under 2 kB, so this many stay within a page's bytes.
_MOST_SUMMARIES = 500
# Beyond this, a stream forgets the games that end, and may then report such an end twice.
_MOST_REMEMBERED = 2000
_HIDDEN = -1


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
        unfinished = request.waiting_for_me or request.needs_me
        before = place_in(request.page_token)
        if request.hidden and not unfinished:
            games = self._player_index.hidden_games(player.id, before)
        else:
            games = self._player_index.newest_first(
                player.id, unfinished=unfinished, before=before, wanted=size + 1
            )
        async with aclosing(games):
            async for place, game, hidden in games:
                if request.waiting_for_me and not _is_to_move(game, player.id):
                    continue
                wire.add_waits(game)
                if request.needs_me and all(wait.player_id != player.id for wait in game.waits):
                    continue
                if request.hidden != (hidden and not _needs(game, player.id)):
                    continue
                if len(response.games) == size:
                    response.next_page_token = str(last_place)
                    break
                response.games.append(game)
                last_place = place
        return response

    async def HideGame(self, request: pb.HideGameRequest, call: Call) -> pb.HideGameResponse:
        player, game_id = await call.player(), parse_game_id(request.game_id)
        if not (listing := await self._player_index.read(game_id)):
            raise no_such_game(game_id)
        if player.id not in listing.player_ids:
            raise Refusal("NOT_IN_GAME", "That game is not in your list.")
        wire.add_waits(listing.summary)
        if _needs(listing.summary, player.id) and not request.undo:
            detail = "That game still needs you. Leave its lobby, or resign, and then hide it."
            raise Refusal("STILL_PLAYING", detail)
        await self._player_index.hide(player.id, game_id, hidden=not request.undo)
        return pb.HideGameResponse()

    async def WatchGames(
        self, request: pb.WatchGamesRequest, call: Call
    ) -> AsyncIterator[pb.WatchGamesResponse]:
        player = await call.player()
        # The `_stamp` of each game as it was last sent, or _HIDDEN.
        sent: dict[str, int] = {}
        with (
            self._inboxes.open() as inbox,
            self._wakeups.listen(player_channel(player.id), inbox.put),
        ):
            news, beat = {MISSED}, True
            while True:
                games, hidden = await self._changed(player.id, news, sent)
                for start in range(0, max(len(games), beat, bool(hidden)), _MOST_SUMMARIES):
                    response = pb.WatchGamesResponse(
                        games=games[start : start + _MOST_SUMMARIES],
                        hidden_game_ids=() if start else hidden,
                    )
                    response.time.FromMilliseconds(self._heartbeat.now_ms())
                    yield response
                news, beat = await inbox.take()
                await call.player()

    async def _changed(
        self, player_id: str, news: set[bytes], sent: dict[str, int]
    ) -> tuple[list[GameSummary], list[str]]:
        """The summaries to send, and the ids of the games that have been hidden."""
        game_ids = {item.decode() for item in news - {MISSED}}
        games = []
        if MISSED in news:
            unfinished = self._player_index.newest_first(player_id, unfinished=True)
            games = [listed.game async for listed in unfinished]
            game_ids = (game_ids | sent.keys()) - {game.id for game in games}
        listings = await asyncio.gather(*map(self._player_index.read, game_ids))
        games += [listing.summary for listing in listings if listing]
        marked = await self._player_index.hidden_among(player_id, [game.id for game in games])
        changed, hidden = [], []
        for game in games:
            if game.id in marked or sent.get(game.id) != _stamp(game):
                wire.add_waits(game)
                if game.id in marked and not _needs(game, player_id):
                    hidden += [game.id] * (sent.get(game.id) != _HIDDEN)
                    sent[game.id] = _HIDDEN
                elif sent.get(game.id) != _stamp(game):
                    changed.append(game)
                    sent[game.id] = _stamp(game)
        for game_id, listing in zip(game_ids, listings, strict=True):
            if not listing or player_id not in listing.player_ids:
                sent.pop(game_id, None)
        if len(sent) > _MOST_REMEMBERED:
            for game in games:
                if game.phase == PHASE_FINISHED:
                    sent.pop(game.id, None)
        return changed, hidden


def _stamp(game: GameSummary) -> int:
    """An erasure changes names without a move. A hash is never -1."""
    return hash((game.version, *[seat.name for seat in game.seats]))


def _needs(game: GameSummary, player_id: str) -> bool:
    """Now or later. Such a game is listed even if it has been hidden."""
    return game.phase != PHASE_FINISHED and (
        any(s.player_id == player_id and not (s.eliminated or s.resigned) for s in game.seats)
        or any(wait.player_id == player_id for wait in game.waits)
    )


def _is_to_move(game: GameSummary, player_id: str) -> bool:
    """Also while a bot stands in: a program finds by this that it should come back."""
    return not game.paused and any(
        seat.player_id == player_id and seat.number in game.waiting_for for seat in game.seats
    )
