"""Long polling: an event stream in whole answers, for proxies that hold a body back until its end.

The stream to the server stays open between two polls, so the caller stays present in its game.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from urllib.parse import unquote_to_bytes

from kamchatka.gateway import problem
from kamchatka.gateway.transport import asgi, tokens
from kamchatka.gateway.transport.asgi import Event, Receive, Scope, Send
from kamchatka.gateway.transport.slow_readers import SlowReaders

PARAMETER = "poll"
START = "start"
TICKET_HEADER = "X-Kamchatka-Poll"
KEPT_SECONDS = 10
# With this much unfetched, the stream waits as it does for any slow reader.
_MOST_UNFETCHED_BYTES = 64 * 1024
_END_OF_EVENT = b"\n\n"

ServeStream = Callable[[Receive, Send], Awaitable[None]]


def split_ticket(query: bytes) -> tuple[bytes, str]:
    """The query without `poll`, and its value, which is empty for an ordinary stream."""
    rest, tickets = [], []
    for pair in query.split(b"&"):
        name, _, value = pair.partition(b"=")
        if unquote_to_bytes(name) == PARAMETER.encode():
            tickets.append(unquote_to_bytes(value).decode(errors="replace"))
        else:
            rest.append(pair)
    if len(tickets) > 1:
        raise problem.invalid_field(PARAMETER, "is given twice")
    if tickets == [""]:
        raise problem.invalid_field(PARAMETER, f"must be {START}, or the last {TICKET_HEADER}")
    return b"&".join(rest), "".join(tickets)


class _KeptStream:
    """Stands in for the client of an ordinary stream, and collects its events."""

    def __init__(self, serve: ServeStream) -> None:
        self.ended = False
        self._error: Exception | None = None
        self._unfetched = bytearray()
        self._wanted = False
        self._changed = asyncio.Condition()
        self._task = asyncio.create_task(self._run(serve))

    def close(self) -> None:
        self._task.cancel()

    async def fetch(self) -> bytes:
        """Waits for whole events. The server sends one at least every 15 s."""
        async with self._changed:
            self._wanted = True
            self._changed.notify_all()
            await self._changed.wait_for(lambda: self.ended or self._whole())
            self._wanted = False
            if self._error:
                raise self._error
            events = bytes(self._unfetched) if self._whole() else b""
            self._unfetched.clear()
            self._changed.notify_all()
            return events

    def _whole(self) -> bool:
        return self._unfetched.endswith(_END_OF_EVENT)

    def _has_room(self) -> bool:
        return len(self._unfetched) < _MOST_UNFETCHED_BYTES or (self._wanted and not self._whole())

    async def _run(self, serve: ServeStream) -> None:
        try:
            # Its `receive` never returns: this client leaves by `close`.
            await serve(asyncio.get_running_loop().create_future, self._collect)
        except asgi.ClientLeft:
            pass
        except Exception as error:
            self._error = error
        finally:
            self.ended = True
            async with self._changed:
                self._changed.notify_all()

    async def _collect(self, event: Event) -> None:
        if body := event.get("body"):
            async with self._changed:
                await self._changed.wait_for(self._has_room)
                self._unfetched += body
                self._changed.notify_all()


class Polls:
    def __init__(self, readers: SlowReaders) -> None:
        self._readers = readers
        self._kept: dict[tuple[str, ...], tuple[_KeptStream, asyncio.TimerHandle]] = {}

    async def answer(
        self, ticket: str, serve: ServeStream, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """An answer with no ticket is the stream's end. So is the answer to an unknown ticket."""
        # A ticket is in the URL and so in proxies' logs: it is worth nothing without the token.
        owner = (scope["path"], tokens.authorization(scope) or "")
        headers, events = {"Content-Type": "text/event-stream"}, b""
        if stream := _KeptStream(serve) if ticket == START else self._take((*owner, ticket)):
            hang_up = asyncio.create_task(asgi.on_hang_up(receive, stream.close))
            try:
                events = await stream.fetch()
            except BaseException:
                stream.close()
                raise
            finally:
                hang_up.cancel()
            if not stream.ended:
                # A new one each time, so that a repeated request cannot skip a lost answer.
                headers[TICKET_HEADER] = ticket = secrets.token_hex(16)
                self._keep((*owner, ticket), stream)
        await asgi.send_head(send, 200, {**headers, "Content-Length": str(len(events))})
        await self._readers.send(send, events)
        await asgi.send_part(send, b"", last=True)

    def _keep(self, key: tuple[str, ...], stream: _KeptStream) -> None:
        def lapse() -> None:
            del self._kept[key]
            stream.close()

        self._kept[key] = stream, asyncio.get_running_loop().call_later(KEPT_SECONDS, lapse)

    def _take(self, key: tuple[str, ...]) -> _KeptStream | None:
        if key not in self._kept:
            return None
        stream, lapse = self._kept.pop(key)
        lapse.cancel()
        return stream
