"""What every call gets: the token, a request id, a deadline, and retries where they are safe."""

import logging
import random
import secrets
import threading
import time
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Sequence
from contextlib import aclosing, asynccontextmanager
from functools import cache
from typing import Any, TypeVar

import grpc
from google.protobuf.message import Message

from kamchatka.client.channels import Channel, Metadata, Target
from kamchatka.client.errors import NotSignedIn, OverLimit, Unavailable, no_answer, refusal_of
from kamchatka.rules import Refusal

Response = TypeVar("Response", bound=Message)
Result = TypeVar("Result")

log = logging.getLogger("kamchatka.client")

# A server that has never answered is more likely a wrong address than an outage.
_FIRST_PATIENCE = 2.0
# Whole games take the server longer than a move does.
_SLOW = 12


class Connection:
    def __init__(
        self,
        flavour: type[Channel],
        target: Target,
        token: str,
        *,
        timeout: float,
        patience: float,
        silence: float,
    ) -> None:
        self.token = token
        self._flavour, self._target = flavour, target
        self._timeout, self._patience, self._silence = timeout, patience, silence
        self._answered = self._closed = False
        # The collector may close an abandoned stream at any moment, even while this is held.
        self._lock = threading.RLock()
        self._current: Channel | None = None
        self._users: Counter[Channel] = Counter()

    async def call(
        self, request: Any, answer: type[Response], *, slow: bool = False, once: bool = False
    ) -> Response:
        """`once` sends no request id and no repeat, which could turn a success into a refusal."""
        path = _path_to(answer.DESCRIPTOR)
        body = request.SerializeToString() if once else _identified(request)
        seconds = self._timeout * (_SLOW if slow else 1)
        data = await self._persist(
            lambda channel: channel.call(path, body, self._metadata(), seconds),
            repeatable=not once,
        )
        return answer.FromString(data)

    async def upload(self, requests: Sequence[Message], answer: type[Response]) -> Response:
        path, seconds = _path_to(answer.DESCRIPTOR), self._timeout * _SLOW
        bodies = [_identified(requests[0]), *(r.SerializeToString() for r in requests[1:])]
        data = await self._persist(lambda c: c.upload(path, bodies, self._metadata(), seconds))
        return answer.FromString(data)

    async def download(self, request: Message, answer: type[Response]) -> list[Response]:
        path, body = _path_to(answer.DESCRIPTOR), request.SerializeToString()

        async def read_all(channel: Channel) -> list[Response]:
            parts = channel.stream(path, body, self._metadata(), self._timeout * _SLOW)
            return [answer.FromString(part) async for part in parts]

        return await self._persist(read_all)

    async def follow(
        self, request: Message, answer: type[Response]
    ) -> AsyncGenerator[tuple[Response, bool], None]:
        """The responses of a stream, each with whether it is the first after a break.

        The stream is opened again, with the request as the reader has changed it by then, for as
        long as it takes: the end of a stream is never the end of a game.
        """
        path, pauses = _path_to(answer.DESCRIPTOR), _Pauses()
        opened = False
        while not self._closed:
            resumed, body = opened, request.SerializeToString()
            try:
                async with (
                    self._channel() as channel,
                    aclosing(channel.stream(path, body, self._metadata(), self._silence)) as stream,
                ):
                    async for data in stream:
                        if opened and not pauses.first:
                            log.info("Connected again.")
                        opened = self._answered = True
                        yield answer.FromString(data), resumed
                        resumed, pauses = False, _Pauses()
                raise no_answer(self._target.address, "the stream ended")
            except (Unavailable, OverLimit) as refusal:
                # After a break, the server may still count the old stream against a limit.
                if not opened and not self._may_retry(refusal, pauses):
                    raise
                await self._pause(refusal, pauses)

    async def close(self) -> None:
        with self._lock:
            self._closed = True
            channels, self._current = {*self._users, self._current}, None
        for channel in channels:
            if channel:
                await channel.close()

    async def _persist(
        self, attempt: Callable[[Channel], Awaitable[Result]], *, repeatable: bool = True
    ) -> Result:
        pauses = _Pauses()
        while True:
            try:
                async with self._channel() as channel:
                    result = await attempt(channel)
                self._answered = True
                return result
            except (Unavailable, OverLimit) as refusal:
                if not (repeatable and self._may_retry(refusal, pauses)):
                    if pauses.first and isinstance(refusal, Unavailable):
                        # So that a caller who retries in a loop of its own cannot spin.
                        await self._flavour.sleep(pauses.next())
                    raise
                await self._pause(refusal, pauses)

    def _may_retry(self, refusal: Refusal, pauses: "_Pauses") -> bool:
        patience = self._patience if self._answered else min(self._patience, _FIRST_PATIENCE)
        passing = isinstance(refusal, Unavailable) or refusal.reason == "RATE_LIMITED"
        return passing and not self._closed and pauses.spent + _asked_wait(refusal) < patience

    async def _pause(self, refusal: Refusal, pauses: "_Pauses") -> None:
        if pauses.first and self._answered and not self._closed:
            log.info("%s Trying again.", refusal)
        await self._flavour.sleep(_asked_wait(refusal) + pauses.next())

    @asynccontextmanager
    async def _channel(self) -> AsyncIterator[Channel]:
        """Lends the channel, and turns gRPC's errors into refusals.

        A channel that has gone silent is left to those who are using it, and the last closes it.
        """
        with self._lock:
            if self._closed:
                raise RuntimeError("The client is closed.")
            channel = self._current = self._current or self._flavour(self._target)
            self._users[channel] += 1
        silent = False
        try:
            yield channel
        except TimeoutError:
            silent = True
            raise no_answer(self._target.address, "the stream went silent") from None
        except grpc.RpcError as error:
            silent = error.code() is grpc.StatusCode.DEADLINE_EXCEEDED
            refusal = refusal_of(error, self._target.address)
            self._answered |= refusal.reason != "SERVER_UNAVAILABLE"
            raise refusal from None
        finally:
            await self._give_back(channel, silent)

    async def _give_back(self, channel: Channel, silent: bool) -> None:
        with self._lock:
            if silent and channel is self._current:
                self._current = None
            self._users[channel] -= 1
            if self._users[channel]:
                return
            del self._users[channel]
            if self._closed or channel is self._current:
                return
        await channel.close()

    def _metadata(self) -> Metadata:
        token = self.token.strip()
        if not (token.isascii() and token.isprintable()):
            raise NotSignedIn("TOKEN_INVALID", "The token has characters that no token has.")
        return (("authorization", f"Bearer {token}"),) if token else ()


class _Pauses:
    """Growing waits, spread so that a server's clients do not all come back at once."""

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._count = 0

    @property
    def first(self) -> bool:
        return not self._count

    @property
    def spent(self) -> float:
        return time.monotonic() - self._start

    def next(self) -> float:
        self._count += 1
        return min(2.0, 0.05 * 2.0 ** min(self._count, 6)) * random.uniform(0.5, 1)


def _asked_wait(refusal: Refusal) -> float:
    return float(refusal.metadata.get("retry_seconds", 0))


def _identified(request: Any) -> bytes:
    """The request's bytes, with the id that makes sending them twice harmless."""
    if getattr(request, "request_id", None) == "":
        request.request_id = secrets.token_urlsafe(12)
    body: bytes = request.SerializeToString()
    return body


@cache
def _path_to(answer: Any) -> str:
    """Each RPC has a response type of its own, in the file of its service."""
    (path,) = (
        f"/{service.full_name}/{method.name}"
        for service in answer.file.services_by_name.values()
        for method in service.methods
        if method.output_type is answer
    )
    return path
