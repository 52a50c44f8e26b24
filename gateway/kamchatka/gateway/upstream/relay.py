"""The gateway's end of the relay: its clients' moves and event streams on one gRPC stream."""

import asyncio
import logging
from collections import deque
from itertools import count
from typing import Any

import grpc

from kamchatka.gateway import problem
from kamchatka.gateway.metrics import RELAY_OPEN
from kamchatka.relay.v1 import relay_pb2 as pb
from kamchatka.relay.v1.relay_pb2_grpc import RelayServiceStub

# The server sends something at least every 15 s. After this long, it has hung.
SILENT_SERVER_SECONDS = 40
_RETRY_SECONDS = 0.2
# For a server that has no relay, or another secret.
_SLOW_RETRY_SECONDS = 10

log = logging.getLogger(__name__)


class RelayedCall:
    """Read like a gRPC stream, but a refusal is a `Problem`. A unary call has one message."""

    __slots__ = ("_id", "_link", "_outcomes", "_unreceipted", "_waiter")

    def __init__(self, link: "_Link", call_id: int) -> None:
        self._link = link
        self._id = call_id
        self._outcomes: deque[Any] = deque()
        self._waiter: asyncio.Future[None] | None = None
        self._unreceipted = 0

    async def read(self) -> Any:
        # Only now, when the client has taken what was read before.
        if self._unreceipted >= pb.WINDOW_BYTES // 2:
            self._link.outgoing().receipts.add(id=self._id, size=self._unreceipted)
            self._unreceipted = 0
        if not self._outcomes:
            self._waiter = self._link.loop.create_future()
            await self._waiter
        outcome = self._outcomes.popleft()
        if isinstance(outcome, bytes):
            self._unreceipted += len(outcome)
        elif isinstance(outcome, problem.Problem):
            raise outcome
        return outcome

    def put(self, outcome: object) -> None:
        self._outcomes.append(outcome)
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def forget(self) -> None:
        """For a call that has been answered."""
        self._link.calls.pop(self._id, None)

    def cancel(self) -> None:
        if self._link.calls.pop(self._id, None):
            self._link.outgoing().cancelled.append(self._id)
        self._outcomes.clear()
        self.put(problem.server_unavailable())


class _Link:
    """The relay, from when the server has answered until it stops or is lost."""

    def __init__(self, stream: Any) -> None:
        self.loop = asyncio.get_running_loop()
        self.calls: dict[int, RelayedCall] = {}
        self.closing = False
        self._stream = stream
        self._ids = count(1)
        self._outgoing = pb.RelayRequest()
        self._filled = asyncio.Event()

    def outgoing(self) -> pb.RelayRequest:
        """The next message, which leaves as soon as the one before it has."""
        self._filled.set()
        return self._outgoing

    def start(self, path: str, request: bytes, authorization: str, client: str) -> RelayedCall:
        call_id = next(self._ids)
        self.outgoing().calls.add(
            id=call_id, path=path, request=request, authorization=authorization, client=client
        )
        call = self.calls[call_id] = RelayedCall(self, call_id)
        return call

    async def run(self) -> None:
        sender = asyncio.create_task(self._send())
        try:
            while response := await _next(self._stream):
                for reply in response.replies:
                    self._deliver(reply)
                if response.closing:
                    self.closing = True
                    self._filled.set()
        finally:
            self.closing = True
            sender.cancel()
            for call in self.calls.values():
                call.put(problem.server_unavailable())

    def _deliver(self, reply: pb.Reply) -> None:
        kind = reply.WhichOneof("outcome")
        if kind == "message":
            # One object for all, so that they find its JSON made.
            message = reply.message
            for call_id in reply.ids[:]:
                if call := self.calls.get(call_id):
                    call.put(message)
        elif call := self.calls.pop(reply.ids[0], None):
            call.put(problem.from_refusal(reply.refusal) if kind else grpc.aio.EOF)

    async def _send(self) -> None:
        last = False
        try:
            while not last:
                await self._filled.wait()
                self._filled.clear()
                last, request, self._outgoing = self.closing, self._outgoing, pb.RelayRequest()
                await self._stream.write(request)
            await self._stream.done_writing()
        except (asyncio.InvalidStateError, grpc.RpcError):
            # The stream has ended, and reading it says why.
            return


class Relay:
    """While it is not open, each call goes to the server by itself."""

    def __init__(self, channel: grpc.aio.Channel, secret: str) -> None:
        self._stub: Any = RelayServiceStub(channel)
        self._secret = secret
        self._link: _Link | None = None
        RELAY_OPEN.set_function(lambda: self.is_open)

    @property
    def is_open(self) -> bool:
        return self._link is not None and not self._link.closing

    def start(self, path: str, request: bytes, authorization: str, client: str) -> RelayedCall:
        assert self._link
        return self._link.start(path, request, authorization, client)

    async def run(self) -> None:
        warned = False
        while self._secret:
            metadata = (("x-kamchatka-relay", self._secret),)
            stream, pause = self._stub.Relay(metadata=metadata, wait_for_ready=True), _RETRY_SECONDS
            try:
                if await _next(stream):
                    self._link = _Link(stream)
                    await self._link.run()
            except grpc.RpcError as error:
                if error.code() is not grpc.StatusCode.UNAVAILABLE:
                    pause = _SLOW_RETRY_SECONDS
                if error.code() is grpc.StatusCode.UNAUTHENTICATED and not warned:
                    log.warning("The server has another --gateway-secret, so moves cost more.")
                    warned = True
            except TimeoutError:
                pass
            finally:
                stream.cancel()
            await asyncio.sleep(pause)


async def _next(stream: Any) -> pb.RelayResponse | None:
    async with asyncio.timeout(SILENT_SERVER_SECONDS):
        response = await stream.read()
    return None if response is grpc.aio.EOF else response
