"""One exception for each kind of refusal. `reason` tells the refusals of a kind apart."""

from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2

from kamchatka.rules import Refusal
from kamchatka.v1.game_service_pb2 import PlayRefusal


class BadRequest(Refusal):
    """The request is malformed, or names a territory, a seat or a value that does not exist."""


class NotSignedIn(Refusal):
    """The call needs a token, or the token is wrong."""


class NotAllowed(Refusal):
    """It is not the caller's seat or game."""


class NotFound(Refusal):
    """There is no such game, board, code or device."""


class AgainstRules(Refusal):
    """The rules do not allow it, or not now."""


class StaleVersion(Refusal):
    """Play has moved on since the version that the command was meant for."""


class OverLimit(Refusal):
    """It is too large, too many or too often."""


class Unavailable(Refusal):
    """No answer came, even after retries. Whether the call took effect is not known."""


class ServerFault(Refusal):
    """The server failed, or is too old to have this call."""


_KINDS: dict[grpc.StatusCode, type[Refusal]] = {
    grpc.StatusCode.INVALID_ARGUMENT: BadRequest,
    grpc.StatusCode.UNAUTHENTICATED: NotSignedIn,
    grpc.StatusCode.PERMISSION_DENIED: NotAllowed,
    grpc.StatusCode.NOT_FOUND: NotFound,
    grpc.StatusCode.FAILED_PRECONDITION: AgainstRules,
    grpc.StatusCode.ABORTED: StaleVersion,
    grpc.StatusCode.RESOURCE_EXHAUSTED: OverLimit,
    grpc.StatusCode.UNAVAILABLE: Unavailable,
}


def refusal_of(error: grpc.RpcError, address: str) -> Refusal:
    code, detail = error.code(), error.details() or ""
    if info := _error_info(error):
        return _KINDS.get(code, ServerFault)(info.reason, detail, **info.metadata)
    # Without a reason, it comes from gRPC itself or from a proxy.
    if code is grpc.StatusCode.RESOURCE_EXHAUSTED:
        return OverLimit("TOO_LARGE", detail)
    if code is grpc.StatusCode.UNIMPLEMENTED:
        return ServerFault("INTERNAL", f"The server at {address} does not have this call.")
    if code in _KINDS and code is not grpc.StatusCode.UNAVAILABLE:
        return _KINDS[code](code.name, detail)
    return no_answer(address, detail)


def refusal_in(told: PlayRefusal) -> Refusal:
    kinds = {code.value[0]: kind for code, kind in _KINDS.items()}
    return kinds.get(told.code, ServerFault)(told.reason, told.detail, **told.metadata)


def no_answer(address: str, cause: str) -> Unavailable:
    detail = f"No Kamchatka server answers gRPC at {address}."
    if "http1" in cause.lower() or "http2" in cause.lower():
        detail += " That may be the app's port; gRPC has its own, 50051 by default."
    if "handshake" in cause.lower():
        detail = f"TLS failed at {address}: it speaks none, or its certificate is not trusted."
    return Unavailable("SERVER_UNAVAILABLE", detail, address=address, cause=cause)


def _error_info(error: grpc.RpcError) -> error_details_pb2.ErrorInfo | None:
    trailers: Any = error.trailing_metadata()
    for key, value in trailers or ():
        if key == "grpc-status-details-bin":
            for packed in status_pb2.Status.FromString(value).details:
                info = error_details_pb2.ErrorInfo()
                if packed.Unpack(info):
                    return info
    return None
