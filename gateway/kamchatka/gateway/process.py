"""One gateway process: uvicorn, its limits, and its shutdown."""

import asyncio
import logging
import resource
from contextlib import suppress
from typing import Any

import prometheus_client
import uvicorn
import uvloop
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from kamchatka.collector import collect_garbage
from kamchatka.gateway.front import Front
from kamchatka.gateway.settings import Settings
from kamchatka.gateway.transport.connection import Connection
from kamchatka.gateway.transport.listeners import Listeners
from kamchatka.gateway.transport.proxy_hint import ProxyHint
from kamchatka.gateway.upstream.calls import Upstream
from kamchatka.pulse import start_pulse

# Longer than a proxy or a client keeps an idle connection, or a request could meet its closing.
KEEP_ALIVE_SECONDS = 130
SHUTDOWN_SECONDS = 3


def run(settings: Settings) -> None:
    """Serve until SIGTERM or SIGINT."""
    logging.basicConfig(format="%(asctime)s %(levelname)s gateway: %(message)s")
    _raise_open_files_limit()
    if settings.metrics_port:
        prometheus_client.start_http_server(settings.metrics_port, settings.metrics_host)
    with suppress(KeyboardInterrupt):
        uvloop.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    start_pulse()
    upstream = Upstream(settings)
    front = Front(settings, upstream)
    config = uvicorn.Config(
        _behind_proxies(front, settings),
        host=settings.host,
        port=settings.port,
        ssl_certfile=settings.tls_cert,
        ssl_keyfile=settings.tls_key,
        proxy_headers=False,
        http=Connection,
        ws="none",
        lifespan="off",
        backlog=4096,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        server_header=False,
        # Paths hold game ids, which are invitations.
        access_log=False,
        log_config=None,
        log_level="error",
    )
    tasks = [asyncio.create_task(work) for work in (collect_garbage(), upstream.relay.run())]
    try:
        await Listeners(config, settings.local_https, front.streams.end_all).serve()
    finally:
        for task in tasks:
            task.cancel()
        await upstream.close()


def _behind_proxies(app: Any, settings: Settings) -> Any:
    if settings.trusted_proxies:
        app = ProxyHeadersMiddleware(app, list(settings.trusted_proxies))
    return ProxyHint(app, settings.trusted_proxies) if settings.proxy_hint else app


def _raise_open_files_limit() -> None:
    """Each stream is a socket, and the usual soft limit is 1,024, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 65_536, 10_240):
        if wanted >= soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
