import pytest

from kamchatka.rules import Refusal
from kamchatka.v1.game_service_pb2 import ChangeTableRequest, CreateGameRequest, PlayRequest
from kamchatka.wire import check_request, parse_request

ATTACK_WITH_FIELD_9 = b"\x1a\x04\x2a\x02\x48\x01"


@pytest.mark.parametrize(
    ("message", "reason", "field"),
    [
        (PlayRequest(), "INVALID_FIELD", "command"),
        (ChangeTableRequest(command={}), "INVALID_FIELD", "command"),
        (
            PlayRequest(command={"set_defense": {"defense": 9}}),
            "INVALID_FIELD",
            "command.set_defense.defense",
        ),
        (CreateGameRequest(seats=[{}, {"color": -1}]), "INVALID_FIELD", "seats[1].color"),
        (
            CreateGameRequest(position={"holdings": [{"mission": {}}]}),
            "INVALID_FIELD",
            "position.holdings[0].mission",
        ),
        (PlayRequest.FromString(b"\x08\x01"), "INVALID_FIELD", "game_id"),
        (PlayRequest.FromString(ATTACK_WITH_FIELD_9), "UNKNOWN_FIELD", "command.attack.9"),
        (CreateGameRequest(seats=[{}] * 1001), "TOO_LARGE", "seats"),
    ],
)
def test_what_protobuf_lets_through_is_refused_by_name(message, reason, field):
    with pytest.raises(Refusal) as refused:
        check_request(message)
    assert (refused.value.reason, refused.value.metadata["field"]) == (reason, field)
    assert field.endswith(".9") or field in refused.value.detail


@pytest.mark.parametrize(
    ("data", "reason", "metadata"),
    [
        (b"\x0a\x01\xff", "INVALID_FIELD", {"field": "game_id"}),
        (b"\x1a\x05\x2a\x03\x12\x01\xff", "INVALID_FIELD", {"field": "command.attack.target"}),
        (b"\x0a\x09cut", "MALFORMED_REQUEST", {}),
        (b"\x7b" * 50_000, "MALFORMED_REQUEST", {}),
        (b"\x78\x01" * 50_000, "UNKNOWN_FIELD", {"field": "request"}),
        (b"", "INVALID_FIELD", {"field": "command"}),
    ],
    ids=["text", "nested text", "cut short", "deeply nested", "a flood of fields", "empty"],
)
def test_bytes_that_are_no_request_are_refused(data, reason, metadata):
    with pytest.raises(Refusal) as refused:
        parse_request(data, PlayRequest)
    assert (refused.value.reason, refused.value.metadata) == (reason, metadata)


def test_what_is_left_unset_is_not_refused():
    assert check_request(CreateGameRequest(position={"holdings": [{}]}, seats=[{}])) is None
    assert check_request(PlayRequest(command={"place": {"troops": {"peru": 1}}})) is None
