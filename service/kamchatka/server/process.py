"""One server process: its parts put together, started, and stopped cleanly."""

import asyncio
import logging
import signal
from contextlib import suppress

import grpc
import uvloop
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from kamchatka.collector import collect_garbage
from kamchatka.pulse import start_pulse
from kamchatka.server.api.analysis import AnalysisService
from kamchatka.server.api.chat import ChatService
from kamchatka.server.api.players import PlayerService
from kamchatka.server.api.server_info import ServerService
from kamchatka.server.erasure.service import PrivacyService
from kamchatka.server.limits import Limits
from kamchatka.server.live.presence import Presence
from kamchatka.server.logs import start_logging
from kamchatka.server.owner.controls import Controls
from kamchatka.server.players.accounts import Players
from kamchatka.server.players.members import doubt_index
from kamchatka.server.players.push import Push
from kamchatka.server.rpc.listeners import listen
from kamchatka.server.rpc.relay import Relays
from kamchatka.server.rpc.router import Router
from kamchatka.server.settings import Settings
from kamchatka.server.store.chat import Chat
from kamchatka.server.store.database import Database, StoreUnavailable
from kamchatka.server.store.health import Health, check_store, claim_format
from kamchatka.server.store.keys import PUBLIC_URL_KEY
from kamchatka.server.store.rights import check_rights
from kamchatka.server.wiring import Games
from kamchatka.v1 import analysis_pb2, chat_pb2, coach_pb2, player_pb2, privacy_pb2, server_pb2

# For calls in flight when the server is told to stop.
_GRACE_SECONDS = 2

_log = logging.getLogger(__name__)


def run(settings: Settings) -> None:
    """Serves until SIGTERM or SIGINT. Raises StartError if it cannot begin."""
    start_logging(settings.log_level)
    uvloop.run(_run(settings))


async def _run(settings: Settings) -> None:
    start_pulse()
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    database = await Database.connect(settings.redis_url)
    try:
        for warning in await check_store(database):
            _log.warning(warning)
        await _serve(settings, database, stop)
    finally:
        await database.close()


async def _serve(settings: Settings, database: Database, stop: asyncio.Event) -> None:
    limits, closed = Limits(settings.rate_limits), settings.members_only
    players = Players(database, unique_names=closed)
    chat, presence, push = Chat(database), Presence(database), Push(database, players, settings)
    games = Games(database, settings, limits, chat, presence, push, players.members)
    router = Router(players, limits, settings.gateway_secret, members_only=closed)
    games.register(router)
    controls = Controls(database, settings, limits, players, games.store)
    privacy = PrivacyService(database, settings, limits, games.store, controls, games.results)
    controls.register(router, privacy)
    accounts = PlayerService(
        database, players, games.seat_codes, controls.invite_codes, limits, push.services
    )
    for contract, service in (
        (player_pb2, accounts),
        (privacy_pb2, privacy),
        (chat_pb2, ChatService(chat, games.cache, limits)),
        (server_pb2, ServerService(settings, push, limits)),
        (analysis_pb2, AnalysisService(games.cache, games.analysis_worker, limits)),
        (coach_pb2, games.coach),
    ):
        router.add(contract.DESCRIPTOR.services_by_name[type(service).__name__], service)
    store_health = Health(database, router.handlers)
    if not await _prepare(settings, database, push, store_health, stop):
        return

    server, relays = listen(settings), Relays(router, settings.gateway_secret)
    server.add_generic_rpc_handlers([relays.handler()])
    _attach(server, router, store_health, reflect=not closed)
    await server.start()
    _log.info("Serving gRPC on %s:%d", settings.grpc_host, settings.grpc_port)
    # A part that fails takes the process with it, to be restarted and not to limp on.
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(part.run()) for part in (games, presence, store_health)]
        tasks.append(group.create_task(router.shut_out.run()))
        tasks.append(group.create_task(privacy.eraser.run()))
        tasks.append(group.create_task(collect_garbage()))
        try:
            await stop.wait()
        finally:
            await store_health.servicer.enter_graceful_shutdown()
            games.end_streams()
            relays.close_all()
            await server.stop(_GRACE_SECONDS)
            await presence.announce()
            push.close()
            for task in tasks:
                task.cancel()


async def _prepare(
    settings: Settings, database: Database, push: Push, store_health: Health, stop: asyncio.Event
) -> bool:
    """Waits for a Redis that is still loading its data. False if told to stop meanwhile."""
    while not stop.is_set():
        await store_health.probe()
        try:
            await check_rights(database)
            await claim_format(database)
            await push.public_key()
            # A Redis that cannot write must not keep the server from starting.
            with suppress(StoreUnavailable):
                await doubt_index(database)
                await database.call("SET", PUBLIC_URL_KEY, settings.public_url_now())
        except StoreUnavailable:
            await asyncio.sleep(0.2)
        else:
            return True
    return False


def _attach(
    server: grpc.aio.Server, router: Router, store_health: Health, *, reflect: bool
) -> None:
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(*service) for service in router.handlers.items()]
    )
    health_pb2_grpc.add_HealthServicer_to_server(store_health.servicer, server)
    # It does not pass through the router, and so cannot be kept to members.
    if reflect:
        reflection.enable_server_reflection(
            [*router.handlers, health.SERVICE_NAME, reflection.SERVICE_NAME], server
        )
