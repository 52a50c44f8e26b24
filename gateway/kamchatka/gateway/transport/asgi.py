"""The few pieces of ASGI that the routes on the event loop need."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, MutableMapping
from typing import Any

from werkzeug.http import parse_accept_header

from kamchatka.gateway.problem import Problem, too_large

Scope = MutableMapping[str, Any]
Event = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

# Where a handler leaves its route's name in the scope, for the metrics.
ROUTE_NAME = "kamchatka.route"
SILENT_CLIENT_SECONDS = 30


class ClientLeft(Exception):
    pass


def header(scope: Scope, name: bytes) -> str:
    for key, value in scope["headers"]:
        if key == name:
            return str(value.decode("latin-1").strip())
    return ""


def client_address(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def accepts_gzip(scope: Scope) -> bool:
    return parse_accept_header(header(scope, b"accept-encoding"))["gzip"] > 0


async def read_body(scope: Scope, receive: Receive, what: str, limit: int) -> AsyncIterator[bytes]:
    """A body that declares itself too large is refused before any of it is read."""
    if int(header(scope, b"content-length").lstrip("0") or 0) > limit:
        raise too_large(what, limit)
    size, more = 0, True
    while more:
        try:
            async with asyncio.timeout(SILENT_CLIENT_SECONDS):
                event = await receive()
        except TimeoutError:
            detail = f"The {what} stopped coming before its end."
            raise Problem(400, "MALFORMED_REQUEST", detail, field=what) from None
        if event["type"] == "http.disconnect":
            raise ClientLeft
        size += len(event["body"])
        if size > limit:
            raise too_large(what, limit)
        more = event["more_body"]
        yield event["body"]


async def on_hang_up(receive: Receive, act: Callable[[], object]) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    act()


def encode_headers(headers: Iterable[tuple[str, str]]) -> list[tuple[bytes, bytes]]:
    return [(name.lower().encode(), value.encode()) for name, value in headers]


async def send_head(send: Send, status: int, headers: Mapping[str, str]) -> None:
    encoded = encode_headers(headers.items())
    await send({"type": "http.response.start", "status": status, "headers": encoded})


async def send_part(send: Send, body: bytes, last: bool = False) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": not last})


async def send_whole(send: Send, status: int, headers: Mapping[str, str], body: bytes) -> None:
    await send_head(send, status, {**headers, "Content-Length": str(len(body))})
    await send_part(send, body, last=True)
