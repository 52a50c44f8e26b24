"""The ASGI application: serves each request on the event loop or in Flask, and adds headers."""

import asyncio
import io
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import greenback
from a2wsgi.wsgi import build_environ

from kamchatka.crowds import Busy, Line
from kamchatka.gateway import headers, local_https, long_calls, problem, streams
from kamchatka.gateway.flask_app import create_flask_app, is_move
from kamchatka.gateway.long_replies import LongReplies
from kamchatka.gateway.messages.reading import MAX_BODY_BYTES
from kamchatka.gateway.metrics import ANSWER_SECONDS
from kamchatka.gateway.settings import Settings
from kamchatka.gateway.transport import asgi
from kamchatka.gateway.transport.asgi import Event, Receive, Scope, Send
from kamchatka.gateway.transport.slow_readers import SlowReaders
from kamchatka.gateway.upstream.calls import Upstream

# Each spends nearly all its time waiting for the server.
FLASK_THREADS = 64
# Each has that many threads of its own, so that a crowd of one kind holds up no other.
_KINDS = ("writes", "reads", "probes", "pages")
_MOVES_AT_ONCE = 256

log = logging.getLogger(__name__)


class Front:
    def __init__(self, settings: Settings, upstream: Upstream) -> None:
        replies, readers = LongReplies(), SlowReaders()
        self.streams = streams.Streams(upstream, replies, readers)
        self._long_calls = long_calls.LongCalls(upstream, replies, readers)
        self._origins = settings.cors_origins
        self._flask = create_flask_app(upstream, settings.app_dir)
        self._local_https = settings.local_https
        local_https.add_routes(self._flask, settings.local_https)
        self._threads = ThreadPoolExecutor(FLASK_THREADS * len(_KINDS))
        self._lines = {
            kind: Line(kind, at_once=FLASK_THREADS, places=8192, wait_seconds=30) for kind in _KINDS
        }
        self._moves = Line("moves", at_once=_MOVES_AT_ONCE, places=8192, wait_seconds=30)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        arrived, answering = time.perf_counter(), False

        async def send_finished(event: Event) -> None:
            nonlocal answering
            if not answering:
                answering = True
                self._add_headers(scope, event["headers"])
                ANSWER_SECONDS.labels(scope.get(asgi.ROUTE_NAME, "none"), event["status"]).observe(
                    time.perf_counter() - arrived
                )
            await send(event)

        try:
            await self._dispatch(scope, receive, send_finished)
        except asgi.ClientLeft:
            pass
        except Exception as error:
            refusal = _as_problem(error, scope)
            # Otherwise the connection is dropped, so that half a file cannot pass for a whole one.
            if not answering:
                await asgi.send_whole(send_finished, refusal.status, refusal.headers, refusal.body)

    async def _dispatch(self, scope: Scope, receive: Receive, send: Send) -> None:
        if matched := streams.match(scope):
            route, path = matched
            scope[asgi.ROUTE_NAME] = route.rpc.name
            await self.streams.serve(route, path, scope, receive, send)
            return
        if matched := long_calls.match(scope):
            route, path = matched
            scope[asgi.ROUTE_NAME] = route.rpc.name
            await self._long_calls.serve(route, path, scope, receive, send)
            return
        # Read here, so that a client that sends slowly holds none of Flask's threads.
        parts = [part async for part in asgi.read_body(scope, receive, "body", MAX_BODY_BYTES)]
        environ = build_environ(scope, io.BytesIO(b"".join(parts)))  # type: ignore[arg-type]
        who, loop = asgi.client_address(scope), asyncio.get_running_loop()
        if is_move(scope):
            # In a greenlet, since handing over to a thread and back costs more than Flask does.
            async with self._moves.turn(who):
                head, body = await greenback.with_portal_run_sync(self._call_flask, environ)
        else:
            async with self._lines[_kind(scope)].turn(who):
                head, body = await loop.run_in_executor(self._threads, self._call_flask, environ)
        await send(head)
        await asgi.send_part(send, body, last=True)

    def _call_flask(self, environ: Any) -> tuple[Event, bytes]:
        """The whole answer in one piece: a2wsgi's own bridge changes threads for each part."""
        head: Event = {"type": "http.response.start"}

        def start_response(status: str, fields: list[tuple[str, str]], _error: Any = None) -> Any:
            head["status"], head["headers"] = int(status[:3]), asgi.encode_headers(fields)

        body = b"".join(self._flask(environ, start_response))
        return head, body

    def _add_headers(self, scope: Scope, present: headers.Headers) -> None:
        if all(name != b"cache-control" for name, _ in present):
            present.append(headers.NO_STORE)
        present += headers.security(scope, self._local_https) + headers.cors(scope, self._origins)


def _kind(scope: Scope) -> str:
    if scope["path"].startswith("/v1/"):
        return "reads" if scope["method"] in ("GET", "HEAD") else "writes"
    return "probes" if scope["path"] == "/readyz" else "pages"


def _as_problem(error: Exception, scope: Scope) -> problem.Problem:
    if isinstance(error, problem.Problem):
        return error
    if isinstance(error, Busy):
        return problem.busy(error)
    log.error("A request to %s failed", scope.get(asgi.ROUTE_NAME), exc_info=error)
    return problem.internal()
