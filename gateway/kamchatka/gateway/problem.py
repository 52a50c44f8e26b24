"""Refusals as application/problem+json, whether the server's or the gateway's own."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2

from kamchatka.crowds import Busy
from kamchatka.v1.game_service_pb2 import PlayRefusal

MEDIA_TYPE = "application/problem+json"

_HTTP_STATUS = {
    grpc.StatusCode.INVALID_ARGUMENT: 400,
    grpc.StatusCode.UNAUTHENTICATED: 401,
    grpc.StatusCode.PERMISSION_DENIED: 403,
    grpc.StatusCode.NOT_FOUND: 404,
    grpc.StatusCode.FAILED_PRECONDITION: 409,
    grpc.StatusCode.ABORTED: 409,
    grpc.StatusCode.RESOURCE_EXHAUSTED: 429,
    grpc.StatusCode.UNAVAILABLE: 503,
}
_CODES = {code.value[0]: code for code in grpc.StatusCode}
_NO_ANSWER = (
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.DEADLINE_EXCEEDED,
    grpc.StatusCode.CANCELLED,
)

log = logging.getLogger(__name__)


class Problem(Exception):
    def __init__(self, status: int, reason: str, detail: str, /, **metadata: str) -> None:
        super().__init__(detail)
        self.status, self.reason, self.detail, self.metadata = status, reason, detail, metadata

    @property
    def headers(self) -> dict[str, str]:
        headers = {"Content-Type": MEDIA_TYPE}
        if self.status == 401:
            headers["WWW-Authenticate"] = "Bearer"
        elif self.status == 405:
            headers["Allow"] = self.metadata["allow"]
        elif self.status == 503 or "retry_seconds" in self.metadata:
            headers["Retry-After"] = self.metadata.get("retry_seconds", "1")
        return headers

    @property
    def body(self) -> bytes:
        document = {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "reason": self.reason,
            "detail": self.detail,
            "metadata": self.metadata,
        }
        # A refusal may quote text that was not valid Unicode.
        return json.dumps(document, ensure_ascii=False).encode(errors="replace")


def invalid_field(field: str, complaint: str) -> Problem:
    return Problem(400, "INVALID_FIELD", f"{field} {complaint}.", field=field)


def too_large(what: str, limit: int) -> Problem:
    detail = f"The {what} is larger than the limit of {limit:,} bytes."
    return Problem(413, "TOO_LARGE", detail, field=what, limit=str(limit))


def server_unavailable() -> Problem:
    detail = "The game server is not answering. Try again shortly, with the same request id."
    return Problem(503, "SERVER_UNAVAILABLE", detail)


def busy(error: Busy) -> Problem:
    return Problem(503, "SERVER_BUSY", str(error), **error.metadata)


def internal() -> Problem:
    return Problem(500, "INTERNAL", "Something went wrong on the server. Its log says more.")


def from_refusal(refusal: PlayRefusal) -> Problem:
    return _refused(_CODES[refusal.code], refusal.reason, refusal.detail, refusal.metadata)


def _refused(
    code: grpc.StatusCode, reason: str, detail: str, metadata: Mapping[str, str]
) -> Problem:
    status = 413 if reason == "TOO_LARGE" else _HTTP_STATUS.get(code, 500)
    return Problem(status, reason, detail, **metadata)


def from_grpc(error: grpc.RpcError) -> Problem:
    code, info = error.code(), error_details_pb2.ErrorInfo()
    trailers: Any = error.trailing_metadata() or ()
    details = (value for key, value in trailers if key == "grpc-status-details-bin")
    status = status_pb2.Status.FromString(next(details, b""))
    if any(detail.Unpack(info) for detail in status.details):
        return _refused(code, info.reason, status.message, info.metadata)
    if code in _NO_ANSWER:
        return server_unavailable()
    if code is grpc.StatusCode.UNIMPLEMENTED:
        detail = "The game server is older than this gateway and lacks this call; upgrade it."
        return Problem(404, "ROUTE_NOT_FOUND", detail)
    log.error("The server answered %s without a reason: %s", code.name, error.details())
    return internal()
