"""uvicorn's quickest HTTP parser, with bounds on a request's head."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from kamchatka.gateway.problem import too_large
from kamchatka.gateway.transport.asgi import SILENT_CLIENT_SECONDS

MAX_HEAD_BYTES = 32 * 1024

_REFUSAL = too_large("head", MAX_HEAD_BYTES).body
_HEAD_TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\ncontent-type: application/problem+json\r\n"
    b"content-length: %d\r\nconnection: close\r\n\r\n%b" % (len(_REFUSAL), _REFUSAL)
)


class Connection(HttpToolsProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # How much of the next request's head has come. None while a body is coming.
        self._head_bytes: int | None = 0
        self._head_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_head_timer()

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            data = _without_upgrade_offer(data)
        super().data_received(data)
        # The parser would wait for the end of a head, and gather it, for ever.
        if self._head_bytes and not self.transport.is_closing():
            self._start_head_timer()
            if self._head_bytes > MAX_HEAD_BYTES:
                self.transport.write(_HEAD_TOO_LARGE)
                self.transport.close()

    def on_headers_complete(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
        self._head_bytes = self._head_timer = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def _start_head_timer(self) -> None:
        if self._head_timer is None:
            self._head_timer = self.loop.call_later(SILENT_CLIENT_SECONDS, self.transport.close)


def _without_upgrade_offer(data: bytes) -> bytes:
    """Java's HTTP client offers HTTP/2 with every request, and the parser then drops the body."""
    head, gap, body = data.partition(b"\r\n\r\n")
    return head.replace(b"\r\nUpgrade: h2c", b"") + gap + body
