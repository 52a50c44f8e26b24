"""The calls that find a game or an opponent."""

import secrets
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass

from kamchatka.client.addresses import GameRef, game_id_of
from kamchatka.client.reading_calls import ReadingCalls
from kamchatka.client.records import Game, GameSummary
from kamchatka.v1 import open_tables_pb2 as pb
from kamchatka.wire import decode


@dataclass(slots=True)
class Opponent:
    player_id: str
    name: str
    program: bool
    recent: bool


class TableCalls(ReadingCalls):
    async def list_tables(self) -> list[GameSummary]:
        """The listed tables that have an open seat, newest first."""
        request = pb.ListTablesRequest(page_size=200)
        tables: list[GameSummary] = []
        while True:
            page = await self._connection.call(request, pb.ListTablesResponse)
            tables += [decode(game, GameSummary, tolerant=True) for game in page.games]
            if not page.next_page_token:
                return tables
            request.page_token = page.next_page_token

    async def watch_tables(self) -> AsyncGenerator[list[GameSummary], None]:
        """The 50 newest open tables, at once and whenever they change."""
        stream = self._connection.follow(pb.WatchTablesRequest(), pb.WatchTablesResponse)
        async with aclosing(stream) as responses:
            async for response, _ in responses:
                if not response.unchanged:
                    yield [decode(game, GameSummary, tolerant=True) for game in response.games]

    async def find_game(
        self, *, seats: int = 0, turn_seconds: int = 0, rated: bool = False, board_id: str = ""
    ) -> Game:
        """Sits down at a fitting table, or opens one. The game starts by itself when it is full."""
        request = pb.FindGameRequest(
            seats=seats,
            turn_seconds=turn_seconds,
            rated=rated,
            board_id=board_id,
            entropy=secrets.token_hex(16),
        )
        return await self._game((await self._connection.call(request, pb.FindGameResponse)).game)

    async def list_opponents(self, name: str = "") -> list[Opponent]:
        """Players whose names begin so, or without a name those of the caller's latest games."""
        request = pb.ListOpponentsRequest(name=name)
        response = await self._connection.call(request, pb.ListOpponentsResponse)
        return [decode(opponent, Opponent) for opponent in response.opponents]

    async def invite_player(self, game: GameRef, player_id: str, *, seat: int = 0) -> Game:
        """Keeps an open seat for the player, who answers with `Accept` or `Leave`."""
        request = pb.InvitePlayerRequest(game_id=game_id_of(game), player_id=player_id, seat=seat)
        response = await self._connection.call(request, pb.InvitePlayerResponse)
        return await self._game(response.game)
