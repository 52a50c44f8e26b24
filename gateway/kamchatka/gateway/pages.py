"""What a browser asks for: the app's files, and the documents of the API."""

import gzip
import hashlib
import json
import mimetypes
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Self

import flask
from werkzeug.routing import PathConverter
from werkzeug.security import safe_join

from kamchatka.gateway.link_preview import LinkPreviews
from kamchatka.gateway.problem import Problem
from kamchatka.gateway.transport import asgi

# The build names the files in this folder by their content.
HASHED_FOLDER = "assets/"
_GAME_PATH = re.compile(r"g/[^/]+/?")

# Python's own table, not the machine's, which has been known to call scripts text/plain.
_MEDIA_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".map": "application/json",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


@dataclass(frozen=True)
class Page:
    media_type: str
    plain: bytes
    packed: bytes
    etag: str

    @classmethod
    def of(cls, content: bytes, suffix: str) -> Self:
        media_type = _MEDIA_TYPES.get(suffix, "application/octet-stream")
        etag = hashlib.sha256(content).hexdigest()[:20]
        return cls(media_type, content, gzip.compress(content, mtime=0), etag)

    def answer(self, cache_control: str = "no-cache") -> flask.Response:
        scope = flask.request.environ["asgi.scope"]
        scope[asgi.ROUTE_NAME] = "page"
        headers = {"Cache-Control": cache_control, "Vary": "Accept-Encoding"}
        headers["ETag"] = f'W/"{self.etag}"'
        if flask.request.if_none_match.contains_weak(self.etag):
            return flask.Response(status=304, headers=headers)
        body = self.plain
        if len(self.packed) < 0.9 * len(body) and asgi.accepts_gzip(scope):
            body, headers["Content-Encoding"] = self.packed, "gzip"
        return flask.Response(body, headers=headers, mimetype=self.media_type)


class AppPath(PathConverter):
    """Leaves the API's paths alone, so that a wrong one gets a 404 or a 405 and not the app."""

    regex = r"(?!(?:api|v[0-9]+)(?:/|\Z))[^/].*?"
    part_isolating = False


def add_pages(
    app: flask.Flask, openapi: dict[str, Any], app_dir: Path, previews: LinkPreviews
) -> None:
    app.url_map.converters["app_path"] = AppPath
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True

    @cache
    def openapi_page() -> Page:
        return Page.of(json.dumps(openapi, ensure_ascii=False).encode(), ".json")

    @cache
    def reference_page() -> Page:
        html = flask.render_template("reference.html", api=openapi, dumps=json.dumps)
        return Page.of(html.encode(), ".html")

    @app.get("/openapi.json")
    def openapi_json() -> flask.Response:
        return openapi_page().answer()

    @app.get("/docs", strict_slashes=False)
    def reference() -> flask.Response:
        return reference_page().answer()

    @app.get("/docs/reference.css")
    def reference_style() -> flask.Response:
        page = _file_page(Path(__file__).parent / "reference", "reference.css")
        return page.answer() if page else flask.abort(404)

    @app.get("/")
    @app.get("/<app_path:path>")
    def app_file(path: str = "") -> flask.Response:
        if page := _file_page(app_dir, path):
            hashed = path.startswith(HASHED_FOLDER)
            return page.answer("public, max-age=31536000, immutable" if hashed else "no-cache")
        # A missing script must not come back as HTML. Any other path is one of the app's routes.
        if path.startswith(HASHED_FOLDER) or Path(path).suffix:
            flask.abort(404)
        if page := _file_page(app_dir, "index.html"):
            return _with_head(page, previews.tags_for(path) + _preloads(app_dir, path)).answer()
        raise Problem(404, "ROUTE_NOT_FOUND", "The app has not been built. Run `make app`.")


def _preloads(app_dir: Path, path: str) -> str:
    """The build's <link> elements for a game's code, which then loads beside the shell's."""
    links = _file_page(app_dir, "game-preloads.txt") if _GAME_PATH.fullmatch(path) else None
    return links.plain.decode() if links else ""


@lru_cache(maxsize=16)
def _with_head(page: Page, tags: str) -> Page:
    return Page.of(page.plain.replace(b"</head>", f"{tags}</head>".encode(), 1), ".html")


def _file_page(folder: Path, name: str) -> Page | None:
    path = safe_join(str(folder), name)
    try:
        return _read(Path(path), Path(path).stat().st_mtime_ns) if path else None
    except (OSError, ValueError):
        return None


@lru_cache(maxsize=256)
def _read(path: Path, _changed: int) -> Page:
    return Page.of(path.read_bytes(), path.suffix)
