"""uvicorn on every address that was asked for, and on a second port for `--local-https`."""

import asyncio
import logging
import socket
import ssl
from collections.abc import Callable
from pathlib import Path

import uvicorn

from kamchatka.gateway.asgi import SILENT_CLIENT_SECONDS
from kamchatka.gateway.connection import Connection
from kamchatka.gateway.settings import LocalHttps

RELOAD_SECONDS = 1

log = logging.getLogger(__name__)


class Listeners(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, local: LocalHttps | None, on_shutdown: Callable[[], None]
    ) -> None:
        super().__init__(config)
        self._local, self._on_shutdown = local, on_shutdown
        self._reloading: asyncio.Task[None] | None = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        config = self.config
        # An IPv6 listener takes no IPv4, and one that did would hide its callers' addresses
        # from --trusted-proxy behind "::ffff:".
        hosts = ["::", "0.0.0.0"] if config.host == "::" else [config.host]
        more = []
        if self._local:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            loaded = _load(context, self._local.leaf, None)
            self._reloading = asyncio.create_task(_reload(context, self._local.leaf, loaded))
            more += [await self._listen(host, self._local.port, context) for host in hosts]
        more += [await self._listen(host, config.port, config.ssl) for host in hosts[1:]]
        # Last, since `serve` takes an answer there to mean that all are listening.
        await super().startup(sockets)
        self.servers += more

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._reloading:
            self._reloading.cancel()
        self._on_shutdown()
        await super().shutdown(sockets)

    async def _listen(self, host: str, port: int, tls: ssl.SSLContext | None) -> asyncio.Server:
        return await asyncio.get_running_loop().create_server(
            lambda: Connection(self.config, self.server_state, app_state={}),
            host,
            port,
            ssl=tls,
            ssl_handshake_timeout=SILENT_CLIENT_SECONDS if tls else None,
            backlog=self.config.backlog,
        )


async def _reload(context: ssl.SSLContext, leaf: Path, loaded: bytes | None) -> None:
    """New connections get the renewed certificate, and open ones go on."""
    failing = False
    while True:
        await asyncio.sleep(RELOAD_SECONDS)
        try:
            loaded, failing = _load(context, leaf, loaded), False
        except OSError as error:
            if not failing:
                log.warning("Cannot load %s: %s", leaf, error)
            failing = True


def _load(context: ssl.SSLContext, leaf: Path, loaded: bytes | None) -> bytes:
    content = leaf.read_bytes()
    if content != loaded:
        context.load_cert_chain(leaf)
    return content
