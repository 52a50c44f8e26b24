"""The calls about standings and records. results.proto explains each field."""

from dataclasses import dataclass
from datetime import date, datetime

from kamchatka.client.connection import Connection
from kamchatka.client.records import Player
from kamchatka.rules import Mode
from kamchatka.v1 import results_pb2 as pb
from kamchatka.wire import decode

_PAGE = 500


@dataclass(slots=True)
class Standing:
    player: Player
    rating: int
    games: int
    wins: int
    rank: int
    provisional: bool
    mu: float
    sigma: float


@dataclass(slots=True)
class RatingPoint:
    time: datetime
    rating: int


@dataclass(slots=True)
class BestWin:
    bot: str
    rivals: int
    round: int
    end_time: datetime | None
    game_id: str


@dataclass(slots=True)
class Record:
    player: Player
    games: int
    wins: int
    standing: Standing | None
    ratings: tuple[RatingPoint, ...]
    best_wins: tuple[BestWin, ...]


@dataclass(slots=True)
class SeatResult:
    player_id: str
    name: str
    bot: str
    team: int
    place: int
    counted_place: int


@dataclass(slots=True)
class GameResult:
    game_id: str
    end_time: datetime
    mode: Mode
    round: int
    listed: bool
    rated: bool
    seats: tuple[SeatResult, ...]
    rating_before: int
    rating_after: int
    deleted: bool


class ResultCalls:
    _connection: Connection

    async def list_standings(
        self,
        *,
        programs: bool = False,
        since: date | str = "",
        until: date | str = "",
        limit: int | None = None,
    ) -> list[Standing]:
        """The rated people, or programs, best first. `since` and `until` make it a season."""
        request = pb.ListStandingsRequest(
            programs=programs, since=str(since), until=str(until), page_size=limit or _PAGE
        )
        standings: list[Standing] = []
        while True:
            page = await self._connection.call(request, pb.ListStandingsResponse, slow=True)
            standings += [decode(standing, Standing) for standing in page.standings]
            if not page.next_page_token or (limit is not None and len(standings) >= limit):
                return standings[:limit]
            request.page_token = page.next_page_token

    async def export_standings(
        self, *, programs: bool = False, since: date | str = "", until: date | str = ""
    ) -> bytes:
        """The same as a CSV file."""
        request = pb.ExportStandingsRequest(programs=programs, since=str(since), until=str(until))
        parts = await self._connection.download(request, pb.ExportStandingsResponse)
        return b"".join(part.chunk for part in parts)

    async def get_record(self, player_id: str = "me") -> Record:
        """What a player's finished games add up to."""
        request = pb.GetRecordRequest(player_id=player_id)
        return decode(await self._connection.call(request, pb.GetRecordResponse), Record)

    async def list_results(
        self, player_id: str = "me", *, limit: int | None = None
    ) -> list[GameResult]:
        """Those of a player's finished games that the caller may see, the last to end first."""
        request = pb.ListResultsRequest(player_id=player_id, page_size=limit or _PAGE)
        results: list[GameResult] = []
        while True:
            page = await self._connection.call(request, pb.ListResultsResponse)
            results += [decode(result, GameResult, tolerant=True) for result in page.results]
            if not page.next_page_token or (limit is not None and len(results) >= limit):
                return results[:limit]
            request.page_token = page.next_page_token
