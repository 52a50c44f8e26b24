"""The server's end of a gateway's relay: many clients' calls on one stream.

Each call runs by itself, with its own token, quota and place in its game. Only then are equal
replies joined, so no client can be given what it would not have got alone.
"""

import asyncio
import hmac
from typing import Any

import grpc

from kamchatka.relay.v1 import relay_pb2 as pb
from kamchatka.rules import Refusal
from kamchatka.server import metrics
from kamchatka.server.rpc.calls import Context
from kamchatka.server.rpc.relay_outbox import Outbox
from kamchatka.server.rpc.router import Router, abort, written
from kamchatka.server.rpc.status import describe
from kamchatka.v1.game_service_pb2 import PlayRefusal

_BEAT_SECONDS = 10


class _Stream:
    """One client's stream, which waits while the gateway has not passed its last parts on."""

    __slots__ = ("_id", "_last", "_outbox", "_room", "_unreceipted")

    def __init__(self, call_id: int, outbox: Outbox) -> None:
        self._id = call_id
        self._outbox = outbox
        self._last = self._unreceipted = 0
        self._room: asyncio.Event | None = None

    async def write(self, data: bytes) -> bool:
        self._last = self._outbox.add_part(self._id, data, self._last)
        self._unreceipted += len(data)
        if self._unreceipted >= pb.WINDOW_BYTES:
            self._room = asyncio.Event()
            await self._room.wait()
        return True

    def receipt(self, size: int) -> None:
        self._unreceipted -= size
        if self._room and self._unreceipted < pb.WINDOW_BYTES:
            self._room.set()

    def end(self, refusal: PlayRefusal | None) -> None:
        self._outbox.add_part(self._id, refusal, self._last)


class _Link:
    """One gateway's relay."""

    def __init__(self, router: Router, context: Context) -> None:
        self._router = router
        self._context = context
        self._outbox = Outbox()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._streams: dict[int, _Stream] = {}
        self._closing = self._done = False

    def close(self) -> None:
        self._closing = True
        self._outbox.filled.set()

    async def serve(self) -> None:
        sender = asyncio.create_task(self._send())
        try:
            while isinstance(data := await self._context.read(), bytes):
                self._take_in(pb.RelayRequest.FromString(data))
            for call_id in list(self._streams):
                self._cancel(call_id)
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)
            self._done = True
            self._outbox.filled.set()
            await sender
        finally:
            for task in (sender, *self._tasks.values()):
                task.cancel()

    def _take_in(self, request: pb.RelayRequest) -> None:
        for call in request.calls:
            self._tasks[call.id] = asyncio.create_task(self._run(call))
        for receipt in request.receipts:
            if stream := self._streams.get(receipt.id):
                stream.receipt(receipt.size)
        for call_id in request.cancelled:
            self._cancel(call_id)

    def _cancel(self, call_id: int) -> None:
        if task := self._tasks.pop(call_id, None):
            task.cancel()

    async def _run(self, relayed: pb.Call) -> None:
        call_id, data, stream = relayed.id, relayed.request, None
        call = self._router.relayed_call(self._context, relayed.authorization, relayed.client)
        try:
            rpc = self._router.find(relayed.path)
            if rpc.gives_stream:
                stream = self._streams[call_id] = _Stream(call_id, self._outbox)
                # A stream lasts for hours, and would keep the whole message that it came in.
                del relayed
                await rpc.stream(data, call, stream.write)
                stream.end(None)
            else:
                self._outbox.answer(call_id, await rpc.answer(data, call))
        except Refusal as refusal:
            if stream:
                stream.end(describe(refusal))
            else:
                self._outbox.answer(call_id, describe(refusal))
        finally:
            self._tasks.pop(call_id, None)
            self._streams.pop(call_id, None)

    async def _send(self) -> None:
        loop, filled = asyncio.get_running_loop(), self._outbox.filled
        while True:
            done, response = self._done, self._outbox.take()
            response.closing = self._closing
            metrics.RELAYED_REPLIES.inc(len(response.replies))
            if not await written(self._context, response.SerializeToString()) or done:
                return
            if not filled.is_set():
                beat = loop.call_later(_BEAT_SECONDS, filled.set)
                try:
                    await filled.wait()
                finally:
                    beat.cancel()


class Relays:
    def __init__(self, router: Router, gateway_secret: str) -> None:
        self._router = router
        self._secret = gateway_secret.encode()
        self._links: set[_Link] = set()

    def handler(self) -> "grpc.GenericRpcHandler":
        methods: dict[str, Any] = {"Relay": grpc.stream_stream_rpc_method_handler(self._relay)}
        service = pb.DESCRIPTOR.services_by_name["RelayService"]
        return grpc.method_handlers_generic_handler(service.full_name, methods)

    def close_all(self) -> None:
        for link in self._links:
            link.close()

    async def _relay(self, _requests: object, context: Context) -> None:
        # Not `x-kamchatka-gateway`, which a reverse proxy adds to every stranger's call.
        metadata: dict[str, Any] = dict(context.invocation_metadata() or ())
        given = metadata.get("x-kamchatka-relay", "").encode()
        if not (given and hmac.compare_digest(given, self._secret)):
            await abort(context, Refusal("TOKEN_INVALID", "The relay needs the gateway secret."))
        self._links.add(link := _Link(self._router, context))
        try:
            with metrics.STREAMS.labels("Relay").track_inprogress():
                await link.serve()
        finally:
            self._links.remove(link)
