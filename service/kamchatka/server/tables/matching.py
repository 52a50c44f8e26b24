"""Find a game: a seat at a fitting table, or else a new table.

Two who ask at once must not each open one. So all servers agree on the id of the next table before
they look at the list, and only one can make that game's first move. The other looks again.
"""

from contextlib import aclosing

from kamchatka.rules import MOST_LOBBY_MOVES, Board, Move, Occupant, Refusal, Rules, SeatKind, Setup
from kamchatka.rules.modes.catalog import in_force
from kamchatka.rules.table.naming import seat_name, with_own_name
from kamchatka.rules.table_commands import Create, Join
from kamchatka.server.limits import Limits, check_length
from kamchatka.server.live.presence import Presence
from kamchatka.server.players.accounts import Caller
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.boards import BoardStore
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.ids import Request, new_game_id
from kamchatka.server.store.keys import key
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.server.store.table_index import LIVE_TURN_SECONDS, TableIndex
from kamchatka.server.tables.new_games import admit, new_game
from kamchatka.v1 import open_tables_pb2 as pb
from kamchatka.v1.game_pb2 import SEAT_KIND_NEUTRAL, SEAT_KIND_OPEN, GameSummary

_USUAL_SEATS = 2
_USUAL_SECONDS = 180
_MOST_CONSIDERED = 500
# Whoever has just sat down may not have the lobby open yet.
_ARRIVING_MS = 60_000
_TRIED_SECONDS = 24 * 3600
# What a table answers when it has changed since it was read.
_TOO_LATE = {
    "GAME_FULL",
    "GAME_STARTED",
    "GAME_FINISHED",
    "GAME_NOT_FOUND",
    "GAME_CORRUPT",
    "ONE_SEAT_EACH",
    "PEOPLE_AND_PROGRAMS",
    "NO_CHANGE",
}

_NEXT_TABLE = key("next-table", "club")
# ARGV: an id that has been used, and a new one. The key expires long before a lobby can.
_AGREE = Script("""
local id = redis.call('GET', KEYS[1])
if not id or id == ARGV[1] then id = ARGV[2] end
redis.call('SET', KEYS[1], id, 'EX', 60)
return id
""")


class Matching:
    def __init__(
        self,
        database: Database,
        log: GameLog,
        cache: GameCache,
        appender: Appender,
        player_index: PlayerIndex,
        table_index: TableIndex,
        presence: Presence,
        boards: BoardStore,
        heartbeat: Heartbeat,
        limits: Limits,
    ) -> None:
        self._database = database
        self._log = log
        self._cache = cache
        self._appender = appender
        self._player_index = player_index
        self._table_index = table_index
        self._presence = presence
        self._boards = boards
        self._heartbeat = heartbeat
        self._limits = limits

    async def FindGame(self, request: pb.FindGameRequest, call: Call) -> pb.FindGameResponse:
        player = await call.player()
        check_length("entropy", request.entropy, "entropy_characters")
        board = await self._boards.board(request.board_id)
        request.board_id = request.board_id.strip() and board.id
        opening = _new_table(player, request, board)
        self._limits.spend("table_searches", player.id)
        asked = Request.of(player.id, request)
        tried = await self._database.call("GET", _tried_key(asked))
        if tried and await self._log.version_made_by(tried.decode(), asked):
            found = await self._join(player, request, asked, tried.decode())
        else:
            found = None
        while not found:
            next_id = await self._next_id()
            found = await self._sit_down(player, request, asked)
            found = found or await self._open(asked, next_id, opening, board)
        return pb.FindGameResponse(game=found.served_to(player.id))

    async def _next_id(self) -> str:
        used = ""
        while True:
            agreed = await self._database.run(_AGREE, [_NEXT_TABLE], (used, new_game_id()))
            if not await self._log.head_id(used := agreed.decode()):
                return str(used)

    async def _sit_down(
        self, player: Caller, request: pb.FindGameRequest, asked: Request
    ) -> Snapshot | None:
        tables = []
        async with aclosing(self._table_index.newest_first()) as listed:
            async for _, table in listed:
                tables.append(table)
                if len(tables) == _MOST_CONSIDERED:
                    break
        fitting = [table for table in reversed(tables) if _fits(table, player, request)]
        for table in fitting:
            if any(seat.player_id == player.id and not seat.invited for seat in table.seats):
                return await self._cache.current(table.id)
        for table in sorted(fitting, key=_seats_to_fill):
            if not await self._is_attended(table):
                continue
            await self._note(asked, table.id)
            if joined := await self._join(player, request, asked, table.id):
                return joined
        return None

    async def _is_attended(self, table: GameSummary) -> bool:
        """With a short clock, a table whose people have all walked away would be no game."""
        people = {s.player_id for s in table.seats if s.player_id and not (s.program or s.invited)}
        idle_ms = self._heartbeat.now_ms() - table.update_time.ToMilliseconds()
        if not people or table.rules.turn_seconds >= LIVE_TURN_SECONDS or idle_ms < _ARRIVING_MS:
            return True
        return not people.isdisjoint((await self._presence.read(table.id))[0])

    async def _join(
        self, player: Caller, request: pb.FindGameRequest, asked: Request, game_id: str
    ) -> Snapshot | None:
        command = Join(0, seat_name(player.name), program=player.program, entropy=request.entropy)

        async def decision(head: Snapshot, now_ms: int) -> Move:
            if head.version >= MOST_LOBBY_MOVES or not _fits(head.summary(), player, request):
                raise Refusal("NO_CHANGE", "The table no longer fits.")
            move = head.game.decide_table(player.id, with_own_name(head.state, command), now_ms)
            await self._player_index.check_room(player.id, new_game=True, with_bots=False)
            return move

        try:
            return (await self._appender.submit(game_id, asked, decision)).after
        except Refusal as refusal:
            if refusal.reason not in _TOO_LATE:
                raise
            return None

    async def _open(
        self, asked: Request, game_id: str, command: Create, board: Board
    ) -> Snapshot | None:
        async def decision(_: Snapshot, now_ms: int) -> Move:
            await admit(self._player_index, self._limits, asked.player_id, command)
            return new_game(now_ms, asked.player_id, command, board)

        await self._note(asked, game_id)
        try:
            return (await self._appender.found(game_id, asked, decision)).after
        except Refusal as refusal:
            # Another player's request has made that game.
            if refusal.reason != "REQUEST_ID_REUSED":
                raise
            return None

    async def _note(self, asked: Request, game_id: str) -> None:
        """So that a repeat of the request looks in that game, even if it has left the list."""
        await self._database.call("SET", _tried_key(asked), game_id, "EX", _TRIED_SECONDS)


def _new_table(player: Caller, request: pb.FindGameRequest, board: Board) -> Create:
    seats = request.seats or _USUAL_SEATS
    wished = Rules(setup=Setup.AUTOMATIC, turn_seconds=request.turn_seconds or _USUAL_SECONDS)
    rules = in_force(wished, seats, board)
    own = Occupant(
        SeatKind.PLAYER, name=seat_name(player.name), player_id=player.id, program=player.program
    )
    others = (Occupant(SeatKind.OPEN),) * (seats - 1)
    return Create(rules, (own, *others), listed=True, rated=request.rated)


def _fits(table: GameSummary, player: Caller, request: pb.FindGameRequest) -> bool:
    rules, seats = table.rules, [seat for seat in table.seats if seat.kind != SEAT_KIND_NEUTRAL]
    return (
        table.rated == request.rated
        and request.seats in (0, len(seats))
        and request.turn_seconds in (0, rules.turn_seconds)
        and request.board_id in ("", table.board_id)
        and not (rules.fog or rules.team_size or any(seat.bot for seat in seats))
        and all(seat.program == player.program for seat in seats if seat.player_id)
    )


def _seats_to_fill(table: GameSummary) -> int:
    return sum(seat.kind == SEAT_KIND_OPEN or seat.invited for seat in table.seats)


def _tried_key(asked: Request) -> str:
    return f"{key('tried-table', asked.player_id)}:{asked.key.hex()}"
