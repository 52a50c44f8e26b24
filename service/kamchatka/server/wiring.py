"""The parts of the server that concern games, put together."""

import asyncio
from collections.abc import Callable

from kamchatka.server.api.boards import Boards
from kamchatka.server.api.coach import TURNS_AT_ONCE, CoachService
from kamchatka.server.api.files import Files
from kamchatka.server.api.game_lists import GameLists
from kamchatka.server.api.play import Playing
from kamchatka.server.api.play_many import PlayingMany
from kamchatka.server.api.rematches import Rematches
from kamchatka.server.api.seat_codes import SeatCodes
from kamchatka.server.api.tables import Tables
from kamchatka.server.api.uploads import Uploads
from kamchatka.server.erasure.service import PrivacyService
from kamchatka.server.limits import Limits
from kamchatka.server.live.history import History
from kamchatka.server.live.inbox import Inboxes
from kamchatka.server.live.presence import Presence
from kamchatka.server.live.watching import Watching
from kamchatka.server.owner.controls import Controls, GameStore
from kamchatka.server.players.accounts import Players
from kamchatka.server.players.erased import ErasedPlayers
from kamchatka.server.players.members import Members
from kamchatka.server.players.push import Push
from kamchatka.server.results.service import Results
from kamchatka.server.rpc.router import Router
from kamchatka.server.scheduler.analysis_worker import AnalysisWorker
from kamchatka.server.scheduler.archiving import Archiving
from kamchatka.server.scheduler.bot_turns import BotTurns
from kamchatka.server.scheduler.clocks import Clocks
from kamchatka.server.scheduler.due_work import DueWork
from kamchatka.server.scheduler.notices import Notices, notices_for
from kamchatka.server.settings import Settings
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.boards import BoardStore
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.chat import Chat
from kamchatka.server.store.database import Database
from kamchatka.server.store.due_queue import DueQueue
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.table_index import TableIndex
from kamchatka.server.store.wakeups import Wakeups
from kamchatka.server.tables.invitations import Invitations
from kamchatka.server.tables.matching import Matching
from kamchatka.server.tables.open_tables import OpenTables
from kamchatka.v1 import board_pb2, game_service_pb2, open_tables_pb2

_DAY_MS = 24 * 3600 * 1000


class Games:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        limits: Limits,
        chat: Chat,
        presence: Presence,
        push: Push,
        members: Members,
    ) -> None:
        log, heartbeat = GameLog(database), Heartbeat(database)
        self.cache = cache = GameCache(log)
        history = History(log, cache)
        self.analysis_worker = AnalysisWorker(log, "files_and_analyses")
        self._coach_worker = AnalysisWorker(log, "reviews_and_hints", TURNS_AT_ONCE)
        self._wakeups = wakeups = Wakeups(database)
        self._inboxes = inboxes = Inboxes()
        player_index = PlayerIndex(database, heartbeat, limits)
        lobby_ms = int(settings.lobby_days * _DAY_MS)
        table_index = TableIndex(database, player_index, heartbeat)
        appender = Appender(
            log, cache, player_index, table_index, wakeups, heartbeat, lobby_ms, notices_for
        )
        bots = BotTurns(cache, appender, settings)
        appender.on_bots_due = bots.wake
        self.store = GameStore(log, appender, player_index, chat)
        self.results = Results(database)
        appender.on_result = self.results.counting.wake
        due_queue = DueQueue(database)
        archiving = Archiving(database, log, player_index, due_queue, heartbeat)
        self._due_work = DueWork(
            due_queue,
            heartbeat,
            cache,
            Clocks(log, cache, appender, heartbeat),
            bots,
            Notices(log, cache, player_index, presence, push, heartbeat),
            archiving if settings.archive else None,
        )
        boards, uploads = BoardStore(database), Uploads(limits)
        playing = Playing(cache, history, appender)
        self.seat_codes = SeatCodes(database, cache, appender, presence, limits)
        invitations = Invitations(members, appender, player_index, limits)
        self.coach = CoachService(cache, history, appender, self._coach_worker, limits)
        self._table_services = (
            invitations,
            OpenTables(table_index, wakeups, inboxes, heartbeat),
            Matching(
                database,
                log,
                cache,
                appender,
                player_index,
                table_index,
                presence,
                boards,
                heartbeat,
                limits,
            ),
        )
        self._services = (
            playing,
            PlayingMany(playing, limits),
            Tables(
                log, cache, history, appender, player_index, presence, boards, invitations, limits
            ),
            Rematches(log, cache, appender, player_index, invitations, limits),
            self.seat_codes,
            GameLists(player_index, wakeups, inboxes, heartbeat),
            Watching(cache, history, wakeups, inboxes, chat, presence, heartbeat),
            Files(
                log, cache, appender, self.analysis_worker, boards, uploads, ErasedPlayers(database)
            ),
            Boards(boards, cache, uploads, limits),
        )

    def register(self, router: Router) -> None:
        self.results.register(router)
        router.add(game_service_pb2.DESCRIPTOR.services_by_name["GameService"], *self._services)
        router.add(board_pb2.DESCRIPTOR.services_by_name["BoardService"], *self._services)
        router.add(
            open_tables_pb2.DESCRIPTOR.services_by_name["TableService"], *self._table_services
        )

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.results.run())
                tasks.create_task(self._wakeups.run())
                tasks.create_task(self._due_work.run())
        finally:
            await self.analysis_worker.stop()
            await self._coach_worker.stop()

    def end_streams(self) -> None:
        self._inboxes.close_all()


def controls_without_server(database: Database, public_url: str) -> Controls:
    settings = Settings(redis_url="", public_url=public_url)
    store = _games_without_server(database, settings).store
    return Controls(database, settings, Limits(enforced=False), Players(database), store)


def privacy_without_server(
    database: Database, remove_leftovers: Callable[[], None]
) -> PrivacyService:
    settings, limits = Settings(redis_url="", remove_leftovers=remove_leftovers), Limits(False)
    games = _games_without_server(database, settings)
    controls = Controls(database, settings, limits, Players(database), games.store)
    return PrivacyService(database, settings, limits, games.store, controls, games.results)


def _games_without_server(database: Database, settings: Settings) -> Games:
    """A move that they make is appended as a server's is, and any server does what falls due."""
    limits, players = Limits(enforced=False), Players(database)
    push = Push(database, players, settings)
    chat, presence = Chat(database), Presence(database)
    return Games(database, settings, limits, chat, presence, push, players.members)
