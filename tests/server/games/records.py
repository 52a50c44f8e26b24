"""Games played out in process and then put into Redis: long ones, and ones from long ago."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from random import Random

from kamchatka.boards import WORLD
from kamchatka.bots import make_bot
from kamchatka.referee import Game, first_move
from kamchatka.rules import (
    Occupant,
    Phase,
    Rules,
    SeatKind,
    Setup,
    compulsory,
    view,
)
from kamchatka.rules.edition import LATEST
from kamchatka.rules.table_commands import Create, Start
from kamchatka.server.limits import Limits
from kamchatka.server.scheduler.archiving import Archiving
from kamchatka.server.scheduler.notices import notices_for
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.cache import MOST_SNAPSHOTS, GameCache
from kamchatka.server.store.database import Database
from kamchatka.server.store.due_queue import DueQueue
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.ids import Request, new_game_id
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.table_index import TableIndex
from kamchatka.server.store.wakeups import Wakeups

DAY = 24 * 3600


class Record:
    """Each of `players` is a player's id, or None for an easy bot. The first is the host."""

    def __init__(self, *players, seconds_ago=0, seed=1, position=None, edition=LATEST, **rules):
        self.time = int((time.time() - seconds_ago) * 1000)
        self.game, self.moves, self.host = Game(), [], players[0]
        self.state = self.game.state
        seats = tuple(
            Occupant(SeatKind.PLAYER, name=f"Player {number}", player_id=player)
            if player
            else Occupant(SeatKind.BOT, bot="easy")
            for number, player in enumerate(players, 1)
        )
        command = Create(Rules(**{"setup": Setup.AUTOMATIC} | rules), seats, position)
        secret = Random(seed).randbytes(32)
        self._add(first_move(self.host, command, WORLD, secret, self.time, edition))

    def start(self):
        return self._add(self.game.decide_table(self.host, Start(), self.time))

    def change(self, command):
        return self._add(self.game.decide_table(self.host, command, self.time))

    def play(self, seat, command):
        return self._add(self.game.decide(seat, command, self.time))

    def play_on(self, choose=compulsory, until=None):
        """Until the end, or that version."""
        while self.state.phase is not Phase.FINISHED and self.state.version != until:
            seat = self.state.waiting_for[0]
            self.play(seat, choose(view(self.state, seat)))
        return self

    def play_out(self):
        return self.play_on(make_bot("normal", 1).act)

    def store(self, redis_url):
        """The new game's id."""

        async def store():
            async with open_store(redis_url) as opened:
                return await opened.add(self.moves)

        # Its own thread, since the test's may have an event loop running.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, store()).result()

    def _add(self, move):
        self.game.apply(move)
        self.moves.append(move)
        return self


class Store:
    """The store of one server, without its calls and its due work."""

    def __init__(self, database, most_snapshots=MOST_SNAPSHOTS):
        self.database = database
        self.log, self.heartbeat = GameLog(database), Heartbeat(database)
        self.cache = GameCache(self.log, most_snapshots)
        listings = PlayerIndex(database, self.heartbeat, Limits(False))
        self.tables = TableIndex(database, listings, self.heartbeat)
        self.appender = Appender(
            self.log,
            self.cache,
            listings,
            self.tables,
            Wakeups(database),
            self.heartbeat,
            14 * DAY * 1000,
            notices_for,
        )
        self.due_queue = DueQueue(database)
        self.archiving = Archiving(database, self.log, listings, self.due_queue, self.heartbeat)

    async def add(self, moves):
        async def first(*_):
            return moves[0]

        game_id, request = new_game_id(), Request.with_content("", "", "Create", b"")
        await self.appender.found(game_id, request, first)
        await self.extend(game_id, moves)
        return game_id

    async def extend(self, game_id, moves):
        """Appends those of the moves that the game lacks."""
        while batch := moves[(head := await self.cache.current(game_id)).version :][:500]:
            assert await self.appender.offer(head, batch)


@asynccontextmanager
async def open_store(redis_url):
    database = await Database.connect(redis_url)
    try:
        yield Store(database)
    finally:
        await database.close()
