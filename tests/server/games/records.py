"""Games played out in process and then put into Redis: long ones, and ones from long ago."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from random import Random

from kamchatka.boards import WORLD
from kamchatka.bots import make_bot
from kamchatka.rules import (
    Actor,
    Move,
    Occupant,
    Phase,
    Rules,
    SeatKind,
    Setup,
    State,
    compulsory,
    create,
    decide,
    decide_table,
    evolve_move,
    view,
)
from kamchatka.rules.table_commands import Create, Start
from kamchatka.server.limits import Limits
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.cache import MOST_SNAPSHOTS, GameCache
from kamchatka.server.store.database import Database
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.ids import Request, new_game_id
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.wakeups import Wakeups

DAY = 24 * 3600


class Record:
    """Each of `players` is a player's id, or None for an easy bot. The first is the host."""

    def __init__(self, *players, seconds_ago=0, seed=1, position=None, **rules):
        self.time = int((time.time() - seconds_ago) * 1000)
        self.state, self.moves, self.host = State(), [], players[0]
        seats = tuple(
            Occupant(SeatKind.PLAYER, name=f"Player {number}", player_id=player)
            if player
            else Occupant(SeatKind.BOT, bot="easy")
            for number, player in enumerate(players, 1)
        )
        command = Create(Rules(**{"setup": Setup.AUTOMATIC} | rules), seats, position)
        events = create(self.host, command, WORLD, Random(seed).randbytes(32))
        self._add(0, events, Actor.PLAYER, server_command=command, player_id=self.host)

    def start(self):
        events = decide_table(self.state, self.host, Start())
        return self._add(0, events, Actor.PLAYER, server_command=Start(), player_id=self.host)

    def play(self, seat, command):
        player = self.state.seat(seat).player_id
        actor = Actor.PLAYER if player else Actor.BOT
        events = decide(self.state, seat, command)
        return self._add(seat, events, actor, command=command, player_id=player)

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

    def _add(self, seat, events, actor, **source):
        evolve_move(self.state, seat, events)
        self.moves.append(Move(self.state.version, seat, self.time, events, actor, **source))
        return self


class Store:
    """The store of one server, without its calls and its due work."""

    def __init__(self, database, most_snapshots=MOST_SNAPSHOTS):
        self.database = database
        self.log, self.heartbeat = GameLog(database), Heartbeat(database)
        self.cache = GameCache(self.log, most_snapshots)
        listings = PlayerIndex(database, self.heartbeat, Limits(False))
        self.appender = Appender(
            self.log, self.cache, listings, Wakeups(database), self.heartbeat, 14 * DAY * 1000
        )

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
