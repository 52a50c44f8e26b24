"""The standings of all time or of a season, as pages and as a file."""

from bisect import bisect_left
from collections.abc import AsyncIterator, Sequence

from kamchatka.crowds import Line, Pace
from kamchatka.server.live.paging import page_size, place_in
from kamchatka.server.players.members import Member, Members
from kamchatka.server.results import spreadsheet
from kamchatka.server.results.keys import LADDERS
from kamchatka.server.results.records import skill_of
from kamchatka.server.results.seasons import Row, Seasons
from kamchatka.server.results.span import Span
from kamchatka.server.results.tally import read_records
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.database import Database
from kamchatka.storage.v1.results_pb2 import Record
from kamchatka.v1 import results_pb2 as pb
from kamchatka.v1.player_pb2 import Player

_MOST_ROWS = 500
_ROWS_IN_A_CHUNK = 200


def public(member: Member) -> Player:
    return Player(id=member.id, name=member.name, program=member.program)


class Standings:
    def __init__(self, database: Database, members: Members, seasons: Seasons) -> None:
        self._database = database
        self._members = members
        self._seasons = seasons
        self._exports = Line("standings_exports", at_once=16, places=16)
        self._pace = Pace()

    async def ListStandings(
        self, request: pb.ListStandingsRequest, call: Call
    ) -> pb.ListStandingsResponse:
        await call.viewer()
        span, programs = Span.of(request.since, request.until), request.programs
        size = page_size(request.page_size, default=50, most=_MOST_ROWS)
        start = place_in(request.page_token) or 0
        sizes = [await self._database.call("ZCARD", ladder) for ladder in LADDERS]
        if span == Span():
            ids = await self._database.call("ZRANGE", LADDERS[programs], start, start + size - 1)
            rows, total = await self._rows_of(ids), sizes[programs]
            ahead = await self._ahead_of(rows[0], programs) if rows else 0
        else:
            season = await self._seasons.rows(call.address, programs, span)
            rows, total = season[start : start + size], len(season)
            ahead = _ahead_in(season, rows[0]) if rows else 0
        return pb.ListStandingsResponse(
            standings=await self._named(rows, start, ahead),
            next_page_token=str(start + size) if start + size < total else "",
            has_people=bool(sizes[False]),
            has_programs=bool(sizes[True]),
        )

    async def ExportStandings(
        self, request: pb.ExportStandingsRequest, call: Call
    ) -> AsyncIterator[pb.ExportStandingsResponse]:
        await call.viewer()
        span = Span.of(request.since, request.until)
        async with self._exports.turn(call.address):
            if span == Span():
                rows = await self._whole_ladder(request.programs)
            else:
                rows = await self._seasons.rows(call.address, request.programs, span)
            yield pb.ExportStandingsResponse(chunk=spreadsheet.heading())
            for start in range(0, len(rows), _ROWS_IN_A_CHUNK):
                await self._pace.step()
                some = rows[start : start + _ROWS_IN_A_CHUNK]
                standings = await self._named(some, start, _ahead_in(rows, some[0]))
                yield pb.ExportStandingsResponse(chunk=spreadsheet.lines(standings))

    async def standing_of(self, member: Member, record: Record) -> pb.Standing:
        row = _row(member.id, record)
        return _standing(member, row, 1 + await self._ahead_of(row, member.program))

    async def _whole_ladder(self, programs: bool) -> Sequence[Row]:
        """Its players are read at one instant, so that a game cannot make one come twice."""
        ids = await self._database.call("ZRANGE", LADDERS[programs], 0, -1)
        rows: list[Row] = []
        for start in range(0, len(ids), _ROWS_IN_A_CHUNK):
            await self._pace.step()
            rows += await self._rows_of(ids[start : start + _ROWS_IN_A_CHUNK])
        return sorted(rows, key=lambda row: -row.skill.mu)

    async def _rows_of(self, player_ids: Sequence[bytes]) -> Sequence[Row]:
        records = await read_records(self._database, [player.decode() for player in player_ids])
        # A game may have been counted since the ids were read.
        return sorted(map(_row, records, records.values()), key=lambda row: -row.skill.mu)

    async def _ahead_of(self, row: Row, programs: bool) -> int:
        better = f"({-row.skill.mu!r}"
        return int(await self._database.call("ZCOUNT", LADDERS[programs], "-inf", better))

    async def _named(self, rows: Sequence[Row], start: int, ahead: int) -> list[pb.Standing]:
        """`start` rows come before these, and `ahead` of them are better than the first."""
        members = await self._members.among(row.player_id for row in rows)
        standings = []
        for index, row in enumerate(rows):
            if index and row.skill.mu != rows[index - 1].skill.mu:
                ahead = start + index
            if member := members.get(row.player_id):
                standings.append(_standing(member, row, ahead + 1))
        return standings


def _ahead_in(rows: Sequence[Row], row: Row) -> int:
    return bisect_left(rows, -row.skill.mu, key=lambda other: -other.skill.mu)


def _row(player_id: str, record: Record) -> Row:
    return Row(player_id, skill_of(record), record.rated_games, record.rated_wins)


def _standing(member: Member, row: Row, rank: int) -> pb.Standing:
    return pb.Standing(
        player=public(member),
        rating=row.skill.rating,
        games=row.games,
        wins=row.wins,
        rank=rank,
        provisional=row.skill.provisional,
        mu=row.skill.mu,
        sigma=row.skill.sigma,
    )
