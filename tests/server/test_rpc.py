"""What every call passes through."""

import logging

import grpc
import pytest

from kamchatka.rules import Refusal
from kamchatka.server.limits import SIZES
from kamchatka.server.rpc.status import as_refusal, status_of
from kamchatka.v1.error_pb2 import ErrorReason
from tests.server.rpcs import METHODS, error_info, refused

TAKING_ONE_MESSAGE = [name for name, method in METHODS.items() if not method.client_streaming]


def send(caller, rpc, data):
    response = caller.send(rpc, data)
    return next(response) if METHODS[rpc].server_streaming else response


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"\x0a\x7fcut short", "MALFORMED_REQUEST"), (b"\xf8\x06\x01", "UNKNOWN_FIELD")],
)
def test_every_rpc_refuses_a_message_that_it_cannot_read(ada, data, reason):
    for rpc in TAKING_ONE_MESSAGE:
        with refused(reason) as caught:
            send(ada, rpc, data)
        assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT


def test_text_that_is_not_utf_8_is_refused(stranger):
    with refused("INVALID_FIELD", field="name") as caught:
        stranger.send("CreatePlayer", b"\x0a\x02\xff\xfe")
    assert "UTF-8" in caught.value.details()


def test_an_unknown_enum_value_is_refused_by_its_field(ada):
    with refused("INVALID_FIELD", field="rules.mode") as caught:
        ada.CreateGame(rules={"mode": 99})
    assert error_info(caught.value).domain == "kamchatka"


def test_an_oversized_request_is_refused(ada):
    with refused("TOO_LARGE", field="request", limit=str(SIZES["request_bytes"])):
        ada.UpdatePlayer(name="x" * SIZES["request_bytes"])


def test_an_oversized_request_id_is_refused(ada):
    with refused("TOO_LARGE", field="request_id"):
        ada.CreateGame(request_id="x" * (SIZES["request_id_characters"] + 1))


def test_no_reason_has_the_status_ok_or_unknown():
    names = [name.removeprefix("ERROR_REASON_") for name, number in ErrorReason.items() if number]
    codes = {name: status_of(Refusal(name, "Why.")).code for name in names}
    assert codes["STALE_VERSION"] == grpc.StatusCode.ABORTED
    assert not {grpc.StatusCode.OK, grpc.StatusCode.UNKNOWN} & set(codes.values())


def test_a_refusal_that_quotes_much_still_fits_in_the_trailers():
    status = status_of(Refusal("INVALID_FIELD", "🐻" * 9000, field="🐻" * 9000, value="\ud800"))
    on_the_wire = 3 * len(status.details.encode()) + 4 / 3 * len(status.trailing_metadata[0][1])
    assert on_the_wire < 6000


@pytest.mark.parametrize("error", [KeyError("private"), Refusal("NO_SUCH_REASON", "private")])
def test_an_unforeseen_failure_is_logged_and_tells_the_caller_nothing(error, caplog):
    refusal = as_refusal("Play", error)
    assert (refusal.reason, "private" in refusal.detail) == ("INTERNAL", False)
    assert [record.levelno for record in caplog.records] == [logging.ERROR]
