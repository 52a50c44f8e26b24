"""The parts of the results, put together."""

import asyncio

from kamchatka.server.players.members import Members
from kamchatka.server.results.counting import Counting
from kamchatka.server.results.earlier_games import EarlierGames
from kamchatka.server.results.ledger import Ledger
from kamchatka.server.results.player_pages import MOST_RESULTS, PlayerPages
from kamchatka.server.results.seasons import Seasons
from kamchatka.server.results.standings import Standings
from kamchatka.server.rpc.router import Router
from kamchatka.server.store.database import Database
from kamchatka.server.store.log import GameLog
from kamchatka.v1 import results_pb2


class Results:
    """`forget` and `data_of` need no running server."""

    def __init__(self, database: Database) -> None:
        self._members, self._ledger = members, ledger = Members(database), Ledger(database)
        self.counting = Counting(database, ledger)
        self._earlier_games = EarlierGames(database, GameLog(database), self.counting.wake)
        self._standings = Standings(database, members, Seasons(database, ledger))
        self._pages = PlayerPages(database, members, ledger, self._standings)

    def register(self, router: Router) -> None:
        service = results_pb2.DESCRIPTOR.services_by_name["ResultService"]
        router.add(service, self._standings, self._pages)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.counting.run())
            tasks.create_task(self._earlier_games.sweep_hourly())

    async def forget(self, player_id: str) -> None:
        """Removes the player's rating, record and list of games, for good."""
        await self._ledger.forget(player_id)

    async def data_of(
        self, player_id: str
    ) -> tuple[results_pb2.GetRecordResponse, list[results_pb2.GameResult]]:
        """The player's record and all its results, as it may see them."""
        member = await self._members.named_by(player_id)
        results: list[results_pb2.GameResult] = []
        token = ""
        while True:
            page = await self._pages.results(member, member.id, MOST_RESULTS, token)
            results += page.results
            if not (token := page.next_page_token):
                return await self._pages.record(member, member.id), results
