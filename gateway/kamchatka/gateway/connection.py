"""uvicorn's quickest HTTP parser, with two gaps closed."""

from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from kamchatka.gateway.problem import too_large

MAX_HEAD_BYTES = 32 * 1024


class Connection(HttpToolsProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # How much of the next request's head has come. None while a body is coming.
        self._head_bytes: int | None = 0

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            data = _without_upgrade_offer(data)
        super().data_received(data)
        # The parser would gather a head without an end for ever.
        if (self._head_bytes or 0) > MAX_HEAD_BYTES and not self.transport.is_closing():
            refusal = too_large("head", MAX_HEAD_BYTES)
            self.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\ncontent-type: application/problem+json\r\n"
                b"content-length: %d\r\nconnection: close\r\n\r\n%b"
                % (len(refusal.body), refusal.body)
            )
            self.transport.close()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()


def _without_upgrade_offer(data: bytes) -> bytes:
    """Java's HTTP client offers HTTP/2 with every request, and the parser then drops the body."""
    head, gap, body = data.partition(b"\r\n\r\n")
    return head.replace(b"\r\nUpgrade: h2c", b"") + gap + body
