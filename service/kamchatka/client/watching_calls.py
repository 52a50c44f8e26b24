"""The streams, carried across broken connections without a gap or a repeat."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import UTC, datetime

from kamchatka.client.addresses import GameRef, game_id_of
from kamchatka.client.reading_calls import ReadingCalls
from kamchatka.client.records import ChatMessage, GameSummary, Move, Presence, Update
from kamchatka.rules import Phase
from kamchatka.v1 import game_service_pb2 as pb
from kamchatka.wire import decode

_DAWN = datetime.fromtimestamp(0, UTC)


class WatchingCalls(ReadingCalls):
    async def watch_game(
        self,
        game: GameRef,
        *,
        after_version: int | None = None,
        after_chat_id: str = "",
        seat: int = 0,
        past_end: bool = False,
    ) -> AsyncGenerator[Update, None]:
        """The game as it is now, or the moves after `after_version`; then all that happens.

        It ends with the game, unless `past_end` keeps it open for the chat and a rematch.
        """
        request = pb.WatchGameRequest(
            game_id=game_id_of(game),
            seat=seat,
            after_version=after_version,
            after_chat_id=after_chat_id,
        )
        latest, chat_since = None, _DAWN
        async with aclosing(self._connection.follow(request, pb.WatchGameResponse)) as responses:
            async for response, _ in responses:
                first, time = latest is None, response.time.ToDatetime(UTC)
                if response.HasField("game"):
                    latest = await self._game(response.game)
                elif latest is None:
                    latest = await self.get_game(game, seat=seat, version=after_version)
                moves = tuple(decode(move, Move, tolerant=True) for move in response.moves)
                said = [decode(message, ChatMessage) for message in response.chat]
                chat = tuple(message for message in said if message.time >= chat_since)
                presence = None
                if response.HasField("presence"):
                    presence = decode(response.presence, Presence)

                request.after_version = latest.version
                if said:
                    request.after_chat_id = said[-1].id
                elif not request.after_chat_id:
                    # There is no message yet to resume after, so a resumed stream asks for all.
                    request.after_chat_id, chat_since = "0", time

                removed = tuple(response.removed_chat_ids)
                if first or moves or chat or presence or removed:
                    yield Update(latest, moves, chat, presence, time, removed)
                if latest.finished and not past_end:
                    return

    async def watch_games(self) -> AsyncGenerator[GameSummary, None]:
        """The caller's unfinished games as they are now, then each change to any of its games."""
        versions: dict[str, int] = {}
        unfinished: set[str] = set()
        ended_unseen: dict[str, GameSummary] = {}
        last_heard = _DAWN
        request = pb.WatchGamesRequest()
        async with aclosing(self._connection.follow(request, pb.WatchGamesResponse)) as responses:
            async for response, resumed in responses:
                summaries = [decode(game, GameSummary, tolerant=True) for game in response.games]
                if resumed:
                    # A new stream leaves out the games that ended while there was none.
                    ended_unseen = {
                        game.id: game
                        for game in await self.list_games()
                        if game.phase is Phase.FINISHED
                        and (game.id in unfinished or game.update_time > last_heard)
                    }
                    summaries += ended_unseen.values()
                last_heard = response.time.ToDatetime(UTC)
                for summary in summaries:
                    ended = ended_unseen.get(summary.id)
                    outdated = ended is not None and summary.version < ended.version
                    if outdated or versions.get(summary.id) == summary.version:
                        continue
                    versions[summary.id] = summary.version
                    if summary.phase is Phase.FINISHED:
                        unfinished.discard(summary.id)
                    else:
                        unfinished.add(summary.id)
                    yield summary
