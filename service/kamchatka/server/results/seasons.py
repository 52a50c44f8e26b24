"""Standings for a span of dates: its rated games, played through from level ratings."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kamchatka.crowds import Line, Pace, Shared
from kamchatka.server.results.keys import FORGOTTEN, RATED
from kamchatka.server.results.ledger import AT_ONCE, Ledger
from kamchatka.server.results.ratings import Skill, rated
from kamchatka.server.results.records import has_won, players_of
from kamchatka.server.results.span import Span
from kamchatka.server.store.database import Database
from kamchatka.storage.v1.results_pb2 import Result

_MOST_SEASONS = 8
_ROW_BYTES = 300


class Row(NamedTuple):
    player_id: str
    skill: Skill = Skill()
    games: int = 0
    wins: int = 0


@dataclass(slots=True)
class _Season:
    rows: dict[str, Row] = field(default_factory=dict)
    games: int = 0
    last_game: bytes = b""

    def add(self, result: Result) -> None:
        before = {p: self.rows.get(p) or Row(p) for p in players_of(result)}
        for player_id, skill in rated(result, {p: row.skill for p, row in before.items()}).items():
            row, won = before[player_id], has_won(result, player_id)
            self.rows[player_id] = Row(player_id, skill, row.games + 1, row.wins + won)


class Seasons:
    """Keeps the last few, so that one more game costs a running season only that game."""

    def __init__(self, database: Database, ledger: Ledger) -> None:
        self._database = database
        self._ledger = ledger
        self._pace = Pace()
        self._seasons: OrderedDict[tuple[bool, Span], _Season] = OrderedDict()
        line = Line("seasons", at_once=2, places=32, wait_seconds=30)
        self._ranked = Shared[Sequence[Row]](
            line, kept_bytes=16 << 20, size=lambda rows: len(rows) * _ROW_BYTES
        )

    async def rows(self, who: str, programs: bool, span: Span) -> Sequence[Row]:
        """Best first. `who` is the caller's address."""
        games = await self._database.call("ZCOUNT", RATED[programs], *_scores(span))
        forgotten = await self._database.call("SCARD", FORGOTTEN)

        async def rank() -> Sequence[Row]:
            season = await self._up_to_date(programs, span)
            gone = {player.decode() for player in await self._database.call("SMEMBERS", FORGOTTEN)}
            rows = [row for row in season.rows.values() if row.player_id not in gone]
            return sorted(rows, key=lambda row: (-row.skill.mu, row.player_id))

        return await self._ranked.get((programs, span, games, forgotten), who, rank)

    async def _up_to_date(self, programs: bool, span: Span) -> _Season:
        # In the order of the ledger, which is not quite that of the times.
        games = sorted(
            await self._database.call("ZRANGE", RATED[programs], *_scores(span), "BYSCORE")
        )
        # Taken out, so that no other call works on it meanwhile.
        season = self._seasons.pop((programs, span), None)
        if not season or games[season.games - 1 : season.games] != [season.last_game]:
            season = _Season()
        while batch := games[season.games : season.games + AT_ONCE]:
            results = await self._ledger.read([int(game.split()[0]) for game in batch])
            await self._pace.step()
            for result in results:
                season.add(result)
            season.games, season.last_game = season.games + len(batch), batch[-1]
        self._seasons[programs, span] = season
        if len(self._seasons) > _MOST_SEASONS:
            self._seasons.popitem(last=False)
        return season


def _scores(span: Span) -> tuple[int, str]:
    return span.start_ms, f"({span.end_ms}"
