"""The one place where a failure becomes a gRPC status."""

import logging

import grpc
from google.protobuf.any_pb2 import Any as Packed
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from kamchatka.crowds import Busy
from kamchatka.rules import Refusal
from kamchatka.server import metrics
from kamchatka.server.limits import Limits
from kamchatka.v1.error_pb2 import ErrorReason
from kamchatka.v1.game_service_pb2 import PlayRefusal

DOMAIN = "kamchatka"
# A status travels in the trailers, which clients cut off at 8 kB.
_MOST_DETAIL_BYTES = 600
_MOST_VALUE_BYTES = 200
_REASONS = dict(ErrorReason.items())

_log = logging.getLogger(__name__)


def as_refusal(rpc: str, error: Exception) -> Refusal:
    if isinstance(error, Refusal) and f"ERROR_REASON_{error.reason}" in _REASONS:
        return error
    if isinstance(error, Busy):
        return Refusal("SERVER_BUSY", str(error), **error.metadata)
    _log.error("%s failed", rpc, exc_info=error)
    return Refusal("INTERNAL", "The server failed; its log says why.")


def counted_refusal(rpc: str, error: Exception, address: str, limits: Limits) -> Refusal:
    """What to tell the caller, once the failure has gone into the metrics and the rates."""
    refusal = as_refusal(rpc, error)
    try:
        if refusal.reason == "GAME_NOT_FOUND":
            limits.spend("unknown_games", address)
        elif refusal.reason in ("NOT_IN_GAME", "NOT_YOUR_SEAT"):
            # These would tell a guesser that the game exists.
            limits.check_rate("unknown_games", address)
    except Refusal as limited:
        refusal = limited
    metrics.CALLS.labels(rpc, refusal.reason).inc()
    _log.debug("%s refused: %s", rpc, refusal.reason)
    return refusal


def describe(refusal: Refusal) -> PlayRefusal:
    return PlayRefusal(
        code=_REASONS[f"ERROR_REASON_{refusal.reason}"] // 100,
        reason=refusal.reason,
        detail=_cut(refusal.detail, _MOST_DETAIL_BYTES),
        metadata={k: _cut(str(v), _MOST_VALUE_BYTES) for k, v in refusal.metadata.items()},
    )


def status_of(refusal: Refusal) -> grpc.Status:
    told, info = describe(refusal), Packed()
    info.Pack(
        error_details_pb2.ErrorInfo(reason=told.reason, domain=DOMAIN, metadata=told.metadata)
    )
    status: grpc.Status = rpc_status.to_status(
        status_pb2.Status(code=told.code, message=told.detail, details=[info])
    )
    return status


def _cut(text: str, most: int) -> str:
    encoded = text.encode(errors="replace")
    return encoded[:most].decode(errors="ignore") + ("…" if len(encoded) > most else "")
