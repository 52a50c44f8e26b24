"""A player's record and its games."""

import asyncio
from collections.abc import Sequence

from kamchatka.rules import BOT_LEVELS
from kamchatka.server.live.paging import page_size
from kamchatka.server.players.members import Member, Members
from kamchatka.server.results.ledger import Ledger
from kamchatka.server.results.played import newest_first
from kamchatka.server.results.records import players_of, rivals_in
from kamchatka.server.results.standings import Standings, public
from kamchatka.server.results.tally import read_records
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import key
from kamchatka.storage.v1.results_pb2 import Result
from kamchatka.v1 import results_pb2 as pb

MOST_RESULTS = 100


class PlayerPages:
    def __init__(
        self, database: Database, members: Members, ledger: Ledger, standings: Standings
    ) -> None:
        self._database = database
        self._members = members
        self._ledger = ledger
        self._standings = standings

    async def GetRecord(self, request: pb.GetRecordRequest, call: Call) -> pb.GetRecordResponse:
        return await self.record(*await self._player_and_reader(request.player_id, call))

    async def ListResults(
        self, request: pb.ListResultsRequest, call: Call
    ) -> pb.ListResultsResponse:
        member, reader_id = await self._player_and_reader(request.player_id, call)
        size = page_size(request.page_size, default=20, most=MOST_RESULTS)
        return await self.results(member, reader_id, size, request.page_token)

    async def record(self, member: Member, reader_id: str) -> pb.GetRecordResponse:
        record = (await read_records(self._database, [member.id]))[member.id]
        response = pb.GetRecordResponse(
            player=public(member),
            games=record.games,
            wins=record.wins,
            standing=await self._standings.standing_of(member, record)
            if record.rated_games
            else None,
            ratings=record.ratings,
        )
        for level in BOT_LEVELS:
            best = response.best_wins.add(bot=level)
            if win := record.best_wins.get(level):
                best.rivals, best.round = len(rivals_in(win)), win.round
                best.end_time.FromMilliseconds(win.end_ms)
                best.game_id = win.game_id if win.listed or reader_id == member.id else ""
        return response

    async def results(
        self, member: Member, reader_id: str, size: int, page_token: str
    ) -> pb.ListResultsResponse:
        games, token = await newest_first(self._database, member.id, reader_id, size, page_token)
        results = await self._told(await self._ledger.read([game.entry for game in games]))
        for result, game in zip(results, games, strict=True):
            result.rating_before, result.rating_after = game.rating_before, game.rating_after
        return pb.ListResultsResponse(results=results, next_page_token=token)

    async def _player_and_reader(self, typed_id: str, call: Call) -> tuple[Member, str]:
        if typed_id.strip().lower() == "me":
            typed_id = (await call.player()).id
        reader_id = await call.reader_id(0)
        return await self._members.named_by(typed_id), reader_id

    async def _told(self, results: Sequence[Result]) -> list[pb.GameResult]:
        members = await self._members.among(p for result in results for p in players_of(result))
        kept = await asyncio.gather(
            *(self._database.call("EXISTS", key("log", result.game_id)) for result in results)
        )
        told = []
        for result, exists in zip(results, kept, strict=True):
            game = pb.GameResult(
                game_id=result.game_id,
                mode=result.mode,
                round=result.round,
                listed=result.listed,
                rated=result.rated,
                seats=result.seats,
                deleted=not exists,
            )
            game.end_time.FromMilliseconds(result.end_ms)
            for seat in game.seats:
                seat.name = members[seat.player_id].name if seat.player_id in members else ""
            told.append(game)
        return told
