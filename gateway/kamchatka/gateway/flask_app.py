"""The Flask application: a view for each RPC, the probes, the documents and the app."""

import gzip
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import flask
import greenback
from google.protobuf.message import Message
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.routing import BaseConverter

from kamchatka.gateway import openapi, pages, problem
from kamchatka.gateway.link_preview import LinkPreviews
from kamchatka.gateway.messages import proto_json
from kamchatka.gateway.messages.contract import ID, ROUTES, Route
from kamchatka.gateway.messages.reading import read_request
from kamchatka.gateway.problem import Problem
from kamchatka.gateway.transport import asgi
from kamchatka.gateway.upstream.calls import Upstream

# A move's reply stays below this: compressing it would cost more time than it saves.
COMPRESS_FROM_BYTES = 8 * 1024
# What is read, such as the board, is part of the app's first load.
COMPRESS_READS_FROM_BYTES = 1024

_PLAY = next(route for route in ROUTES if route.rpc.name == "Play")


def is_move(scope: asgi.Scope) -> bool:
    """Flask must serve such a request in a greenback portal: its view waits on the event loop."""
    return _PLAY.match(scope["method"], scope["path"]) is not None


class Identifier(BaseConverter):
    regex = ID
    part_isolating = True


def create_flask_app(upstream: Upstream, app_dir: Path) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None, template_folder="reference")
    app.url_map.converters["id"] = Identifier
    app.url_map.merge_slashes = False
    for route in ROUTES:
        rule = re.sub(r"\{(\w+)\}", r"<id:\1>", route.path)
        app.add_url_rule(rule, route.rpc.name, _view(route, upstream), methods=[route.verb])
    _add_probes(app, upstream)
    pages.add_pages(app, openapi.document(), app_dir, LinkPreviews(upstream.public_url))
    for kind in (Exception, HTTPException):
        app.register_error_handler(kind, _refuse)
    return app


def _view(route: Route, upstream: Upstream) -> Callable[..., flask.Response]:
    least = COMPRESS_FROM_BYTES if route is _PLAY else COMPRESS_READS_FROM_BYTES

    def call(request: Message, scope: asgi.Scope) -> Message:
        if route is not _PLAY:
            return upstream.call(route, request, scope)
        reply = greenback.await_(upstream.relayed(route, request, scope))
        return route.response_class.FromString(reply)

    # Streams and long calls are here only for their 405s: the event loop answers them first.
    def view(**path: str) -> flask.Response:
        environ = flask.request.environ
        scope = environ["asgi.scope"]
        scope[asgi.ROUTE_NAME] = route.rpc.name
        request = read_request(route, path, scope["query_string"], environ["wsgi.input"].read())
        body = proto_json.encode(call(request, scope))
        if len(body) < least or not asgi.accepts_gzip(scope):
            return flask.Response(body, content_type="application/json")
        headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        return flask.Response(gzip.compress(body, 4), 200, headers, content_type="application/json")

    return view


def _add_probes(app: flask.Flask, upstream: Upstream) -> None:
    @app.get("/healthz")
    def healthz() -> dict[str, Any]:
        return {"status": "ok"}

    @app.get("/readyz")
    def readyz() -> dict[str, Any]:
        upstream.check_ready()
        return {"status": "ok"}


def _refuse(error: Exception) -> flask.Response:
    if isinstance(error, Problem):
        refusal = error
    elif isinstance(error, MethodNotAllowed):
        allow = ", ".join(sorted(error.valid_methods or ()))
        detail = f"This route does not take {flask.request.method}. It takes {allow}."
        refusal = Problem(405, "METHOD_NOT_ALLOWED", detail, allow=allow)
    elif isinstance(error, HTTPException) and error.code == 404:
        refusal = Problem(404, "ROUTE_NOT_FOUND", "There is no such route. /docs lists them all.")
    else:
        flask.current_app.logger.error("%s failed", flask.request.endpoint, exc_info=error)
        refusal = problem.internal()
    return flask.Response(refusal.body, refusal.status, refusal.headers)
