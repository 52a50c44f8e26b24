"""The streaming RPCs: live events, and files in and out.

They run on the event loop, where a slow or idle client holds no thread.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from functools import lru_cache, partial
from typing import Any

import grpc
from google.protobuf.message import Message
from werkzeug.utils import get_content_type

from kamchatka.crowds import Busy
from kamchatka.gateway import polls, problem
from kamchatka.gateway.long_replies import LongReplies
from kamchatka.gateway.messages import proto_json
from kamchatka.gateway.messages.contract import ROUTES, Route
from kamchatka.gateway.messages.files import FILE_KINDS, FileKind
from kamchatka.gateway.messages.reading import read_request
from kamchatka.gateway.metrics import OPEN_STREAMS
from kamchatka.gateway.transport import asgi
from kamchatka.gateway.transport.asgi import Receive, Scope, Send
from kamchatka.gateway.transport.slow_readers import SlowReaders
from kamchatka.gateway.upstream.calls import CALL_SECONDS, LONG_CALL_SECONDS, Download, Upstream
from kamchatka.gateway.upstream.relay import SILENT_SERVER_SECONDS, RelayedCall
from kamchatka.v1 import game_service_pb2, server_pb2

UPLOAD_CHUNK_BYTES = 256 * 1024
# Moves as they are played stay below this. A stream that catches up does not.
_LONG_EVENT_BYTES = 16 * 1024
_SIZE_LIMITS = {"ImportGame": "file_bytes", "ImportBoard": "map_bytes"}
# What grpc.aio puts in the place of a refusal that crosses a write.
_LOST_REFUSAL = "Internal error from Core"
_GZIP = b"\x1f\x8b"

_EVENT_HEADERS = {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-store, no-transform",
    "X-Accel-Buffering": "no",
}
_ROUTES = [route for route in ROUTES if not route.is_unary]
_GET_SERVER = next(route for route in ROUTES if route.rpc.name == "GetServer")


def match(scope: Scope) -> tuple[Route, dict[str, str]] | None:
    for route in _ROUTES:
        if (fields := route.match(scope["method"], scope["path"])) is not None:
            return route, fields
    return None


class Streams:
    def __init__(self, upstream: Upstream, replies: LongReplies, readers: SlowReaders) -> None:
        self._upstream = upstream
        self._replies = replies
        self._readers = readers
        self._polls = polls.Polls(readers)
        self._calls: set[grpc.aio.Call | RelayedCall] = set()

    def end_all(self) -> None:
        """A stream never ends by itself, so shutting down would wait for ever."""
        for call in self._calls:
            call.cancel()

    async def serve(
        self, route: Route, path: dict[str, str], scope: Scope, receive: Receive, send: Send
    ) -> None:
        query, ticket = scope["query_string"], ""
        if route.gives_events:
            query, ticket = polls.split_ticket(query)
        request = read_request(route, path, query)
        if route.takes_file:
            reply = await self._import(route, request, scope, receive)
            headers = {"Content-Type": "application/json"}
            await asgi.send_whole(send, 200, headers, proto_json.encode(reply))
            return
        if isinstance(request, game_service_pb2.WatchGameRequest):
            _resume(request, asgi.header(scope, b"last-event-id"))
        download = partial(self._download, route, request, path, scope)
        if ticket and scope["method"] == "GET":
            await self._polls.answer(ticket, download, scope, receive, send)
        else:
            await download(receive, send)

    async def _download(
        self,
        route: Route,
        request: Message,
        path: dict[str, str],
        scope: Scope,
        receive: Receive,
        send: Send,
    ) -> None:
        call = self._upstream.download(route, request, scope)
        hang_up = asyncio.create_task(asgi.on_hang_up(receive, call.cancel))
        try:
            with self._open(call):
                if route.gives_file:
                    await self._send_file(call, FILE_KINDS[route.rpc.name], path, scope, send)
                else:
                    await self._send_events(route, call, scope, send)
        finally:
            hang_up.cancel()

    async def _import(self, route: Route, request: Message, scope: Scope, receive: Receive) -> Any:
        reply = await self._upstream.ask(
            _GET_SERVER, server_pb2.GetServerRequest(), scope, CALL_SECONDS
        )
        server = server_pb2.GetServerResponse.FromString(reply)
        body = asgi.read_body(scope, receive, "file", server.limits[_SIZE_LIMITS[route.rpc.name]])
        call = self._upstream.upload(route, scope)
        with self._open(call):
            # A write fails when the server has already refused; awaiting the call says why.
            with suppress(asyncio.InvalidStateError, grpc.RpcError):
                async for message in _file_messages(request, body):
                    async with asyncio.timeout(LONG_CALL_SECONDS):
                        await call.write(message)
                await call.done_writing()
            async with asyncio.timeout(LONG_CALL_SECONDS):
                if await call.details() == _LOST_REFUSAL:
                    # Asked with no file, the server says again why it turns this caller away.
                    call = self._upstream.upload(route, scope)
                    await call.done_writing()
                return await call

    async def _send_events(self, route: Route, call: Download, scope: Scope, send: Send) -> None:
        # The status waits for the first message, so that a refusal is a proper one.
        reply = await _read(call, CALL_SECONDS)
        await asgi.send_head(send, 200, _EVENT_HEADERS)
        who, kind = asgi.client_address(scope), route.response_class
        # However the stream ends, the client reconnects, and is told then if anything is wrong.
        with (
            OPEN_STREAMS.track_inprogress(),
            suppress(grpc.RpcError, TimeoutError, asyncio.CancelledError, Busy, problem.Problem),
        ):
            while reply is not grpc.aio.EOF and scope["method"] == "GET":
                if len(reply) < _LONG_EVENT_BYTES:
                    await asgi.send_part(send, _short_event(route, reply))
                else:
                    event = _event(*await self._replies.event(who, kind, reply))
                    await self._readers.send(send, event)
                    del event
                # The relay has one timeout for all its streams.
                relayed = isinstance(call, RelayedCall)
                reply = await (call.read() if relayed else _read(call, SILENT_SERVER_SECONDS))
        await asgi.send_part(send, b"", last=True)

    async def _send_file(
        self, call: Download, kind: FileKind, path: dict[str, str], scope: Scope, send: Send
    ) -> None:
        chunk = await _read_chunk(call)
        ids = {field: re.sub("[^A-Z0-9]", "", value.upper()) for field, value in path.items()}
        headers = {
            "Content-Type": get_content_type(kind.media_type, "utf-8"),
            "Content-Disposition": f'attachment; filename="{kind.name.format_map(ids)}"',
            "Vary": "Accept-Encoding",
        }
        # A server of release 1 sends the plain file, whatever it is asked for.
        if chunk and chunk.startswith(_GZIP):
            headers["Content-Encoding"] = "gzip"
        await asgi.send_head(send, 200, headers)
        while chunk is not None:
            await self._readers.send(send, chunk)
            chunk = await _read_chunk(call)
        await asgi.send_part(send, b"", last=True)

    @contextmanager
    def _open(self, call: grpc.aio.Call | RelayedCall) -> Iterator[None]:
        self._calls.add(call)
        try:
            yield
        except grpc.RpcError as error:
            raise problem.from_grpc(error) from None
        except (TimeoutError, asyncio.CancelledError):
            task = asyncio.current_task()
            if task and task.cancelling():
                raise
            # Not this task but the call was cancelled.
            raise problem.server_unavailable() from None
        finally:
            self._calls.discard(call)
            call.cancel()


def _resume(request: game_service_pb2.WatchGameRequest, last_event_id: str) -> None:
    """The header wins over the query, which a browser repeats unchanged when it reconnects."""
    if re.fullmatch("[0-9]{1,9}", last_event_id):
        request.after_version = int(last_event_id)
    elif last_event_id:
        raise problem.invalid_field("Last-Event-ID", "must be a version, as an event's id is")


async def _read(call: Download, seconds: float) -> Any:
    async with asyncio.timeout(seconds):
        return await call.read()


async def _read_chunk(call: Download) -> bytes | None:
    reply = await _read(call, LONG_CALL_SECONDS)
    if reply is grpc.aio.EOF:
        return None
    return game_service_pb2.ExportGameResponse.FromString(reply).chunk


@lru_cache(maxsize=64)
def _short_event(route: Route, reply: bytes) -> bytes:
    """Made once for all who were sent the same bytes, since they are woken one after another."""
    message = route.response_class.FromString(reply)
    return _event(message, proto_json.encode(message))


def _event(message: Message, json: bytes) -> bytes:
    version = 0
    if isinstance(message, game_service_pb2.WatchGameResponse):
        # Moves come with the game as they leave it.
        version = message.game.version
    data = b"data: %b\n\n" % json
    return b"id: %d\n%b" % (version, data) if version else data


async def _file_messages(request: Any, body: AsyncIterator[bytes]) -> AsyncIterator[Message]:
    async for part in body:
        for start in range(0, len(part) or 1, UPLOAD_CHUNK_BYTES):
            message = copy(request)
            message.chunk = part[start : start + UPLOAD_CHUNK_BYTES]
            yield message
