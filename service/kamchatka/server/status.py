"""The one place where a failure becomes a gRPC status."""

import logging

import grpc
from google.protobuf.any_pb2 import Any as Packed
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from kamchatka.rules import Refusal
from kamchatka.v1.error_pb2 import ErrorReason

DOMAIN = "kamchatka"
# A status travels in the trailers, which clients cut off at 8 kB.
_MOST_DETAIL_BYTES = 600
_MOST_VALUE_BYTES = 200
_REASONS = dict(ErrorReason.items())

_log = logging.getLogger(__name__)


def as_refusal(rpc: str, error: Exception) -> Refusal:
    if isinstance(error, Refusal) and f"ERROR_REASON_{error.reason}" in _REASONS:
        return error
    _log.error("%s failed", rpc, exc_info=error)
    return Refusal("INTERNAL", "The server failed; its log says why.")


def status_of(refusal: Refusal) -> grpc.Status:
    info = Packed()
    info.Pack(
        error_details_pb2.ErrorInfo(
            reason=refusal.reason,
            domain=DOMAIN,
            metadata={k: _cut(str(v), _MOST_VALUE_BYTES) for k, v in refusal.metadata.items()},
        )
    )
    status: grpc.Status = rpc_status.to_status(
        status_pb2.Status(
            code=_REASONS[f"ERROR_REASON_{refusal.reason}"] // 100,
            message=_cut(refusal.detail, _MOST_DETAIL_BYTES),
            details=[info],
        )
    )
    return status


def _cut(text: str, most: int) -> str:
    encoded = text.encode(errors="replace")
    return encoded[:most].decode(errors="ignore") + ("…" if len(encoded) > most else "")
