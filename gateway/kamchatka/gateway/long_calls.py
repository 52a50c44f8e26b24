"""The unary calls that may wait in one of the server's queues, or whose replies are long.

They run on the event loop, where any number can wait without holding a thread.
"""

from kamchatka.crowds import Line
from kamchatka.gateway.flask_app import COMPRESS_READS_FROM_BYTES
from kamchatka.gateway.long_replies import LongReplies
from kamchatka.gateway.messages import proto_json
from kamchatka.gateway.messages.contract import ROUTES, Route
from kamchatka.gateway.messages.reading import MAX_BODY_BYTES, read_request
from kamchatka.gateway.transport import asgi
from kamchatka.gateway.transport.asgi import Receive, Scope, Send
from kamchatka.gateway.transport.slow_readers import SlowReaders
from kamchatka.gateway.upstream.calls import LONG_CALL_SECONDS, Upstream

# Each with what its query holds when the call is long.
_LONG = {
    "GetAnalysis": b"",
    "GetReview": b"",
    "TryTurn": b"",
    "GradeTurn": b"",
    "TakeHint": b"",
    "GetOverview": b"",
    "ListAllGames": b"",
    "ListAllBoards": b"",
    "RemoveBoard": b"",
    "GetOdds": b"",
    "GetRouteOdds": b"",
    "ListMoves": b"",
    "ListChat": b"",
    "ListStandings": b"",
    "ForkGame": b"",
    "GetDrawing": b"",
    "GenerateBoard": b"",
    "GetGame": b"version",
}
_ROUTES = [route for route in ROUTES if route.rpc.name in _LONG]


def match(scope: Scope) -> tuple[Route, dict[str, str]] | None:
    for route in _ROUTES:
        if (fields := route.match(scope["method"], scope["path"])) is not None:
            is_long = _LONG[route.rpc.name] in scope["query_string"]
            return (route, fields) if is_long else None
    return None


class LongCalls:
    def __init__(self, upstream: Upstream, replies: LongReplies, readers: SlowReaders) -> None:
        self._upstream = upstream
        self._replies = replies
        self._readers = readers
        # Each call under way may hold a megabyte, here and in the server.
        self._lines = {
            name: Line("long_calls", at_once=32, places=1024, wait_seconds=30) for name in _LONG
        }

    async def serve(
        self, route: Route, path: dict[str, str], scope: Scope, receive: Receive, send: Send
    ) -> None:
        parts = [part async for part in asgi.read_body(scope, receive, "body", MAX_BODY_BYTES)]
        request = read_request(route, path, scope["query_string"], b"".join(parts))
        who, headers = asgi.client_address(scope), {"Content-Type": "application/json"}
        async with self._lines[route.rpc.name].turn(who):
            reply = await self._upstream.ask(route, request, scope, LONG_CALL_SECONDS)
            # As JSON it is about four times the size.
            if len(reply) < COMPRESS_READS_FROM_BYTES // 4:
                body = proto_json.encode(route.response_class.FromString(reply))
            else:
                if gzipped := asgi.accepts_gzip(scope):
                    headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
                body = await self._replies.body(who, route.response_class, reply, gzipped)
            del reply
        await asgi.send_head(send, 200, headers | {"Content-Length": str(len(body))})
        await self._readers.send(send, body)
        await asgi.send_part(send, b"", last=True)
