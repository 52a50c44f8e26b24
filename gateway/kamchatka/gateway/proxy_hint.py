"""Tells a host who has put a tunnel in front, and given no `--public-url`, what is missing."""

import ipaddress
import re
import sys
from collections.abc import Awaitable, Callable

from kamchatka.gateway.asgi import Receive, Scope, Send, header

App = Callable[[Scope, Receive, Send], Awaitable[None]]

# It is printed as part of a command, and a caller may have chosen it.
_HOST = re.compile(r"(?!127\.)[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63}){1,8}(:\d{1,5})?", re.ASCII)


class ProxyHint:
    """Goes outside of what reads X-Forwarded-For, which replaces the proxy's own address."""

    def __init__(self, app: App, trusted_proxies: tuple[str, ...]) -> None:
        self._app = app
        self._trusted = [ipaddress.ip_network(network) for network in trusted_proxies]
        self._said = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._said and (flags := self._missing_flags(scope)):
            self._said = True
            print(
                "kamchatka: a proxy forwards HTTPS here, but links and QR codes do not lead to it. "
                f"Start again with: {flags}",
                file=sys.stderr,
            )
        await self._app(scope, receive, send)

    def _missing_flags(self, scope: Scope) -> str | None:
        if header(scope, b"x-forwarded-proto").lower() != "https" or not scope.get("client"):
            return None
        peer = ipaddress.ip_address(scope["client"][0])
        hosts = (header(scope, name).lower() for name in (b"host", b"x-forwarded-host"))
        host = next(filter(_HOST.fullmatch, hosts), None)
        if not (host and peer.is_loopback):
            return None
        trusted = any(peer in network for network in self._trusted)
        return f"--public-url https://{host}" + ("" if trusted else f" --trusted-proxy {peer}")
