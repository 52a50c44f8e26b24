"""Calls to a real server, with nothing in between: no retries and no request ids of its own."""

from contextlib import contextmanager

import grpc
import pytest
from google.protobuf import message_factory
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_status import rpc_status

from tests.api.callers import METHODS

# A channel finds a restarted server at once, and shares no connection with an earlier one.
QUICK_TO_RECONNECT = (
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 200),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.enable_http_proxy", 0),
)


def path_of(name):
    return f"/{METHODS[name].containing_service.full_name}/{name}"


def request_of(rpc, /, **fields):
    return message_factory.GetMessageClass(METHODS[rpc].input_type)(**fields)


def stub_of(channel, name):
    """It takes the request as bytes."""
    method = METHODS[name]
    kind = channel.unary_stream if method.server_streaming else channel.unary_unary
    parse = message_factory.GetMessageClass(method.output_type).FromString
    return kind(path_of(name), response_deserializer=parse)


def error_info(error):
    info = ErrorInfo()
    if status := rpc_status.from_call(error):
        status.details[0].Unpack(info)
    return info


class Caller:
    """`caller.GetGame(game_id=...)`, for every RPC."""

    def __init__(self, address, token="", metadata=(), channel=None):
        self.address = address
        self.token = token
        self.metadata = tuple(metadata)
        self.channel = channel or grpc.insecure_channel(address, QUICK_TO_RECONNECT)
        self.id = ""

    def __getattr__(self, rpc):
        if rpc not in METHODS:
            raise AttributeError(rpc)
        return lambda **fields: self.send(rpc, request_of(rpc, **fields).SerializeToString())

    def send(self, rpc, data):
        bearer = (("authorization", f"Bearer {self.token}"),) if self.token else ()
        stub = stub_of(self.channel, rpc)
        return stub(data, metadata=bearer + self.metadata, timeout=120, wait_for_ready=True)

    def new_player(self, name="Ada", **fields):
        return self._as(self.CreatePlayer(name=name, **fields))

    def sign_in(self, code, **fields):
        return self._as(self.SignIn(code=code, **fields))

    def at(self, address):
        """The same player, calling another server."""
        moved = Caller(address, self.token, self.metadata)
        moved.id = self.id
        return moved

    def _as(self, response):
        player = Caller(self.address, response.token, self.metadata, self.channel)
        player.id = response.player.id
        return player


@contextmanager
def refused(reason, **metadata):
    with pytest.raises(grpc.RpcError) as caught:
        yield caught
    info = error_info(caught.value)
    assert info.reason == reason, caught.value.details()
    assert {name: info.metadata[name] for name in metadata} == metadata


def succeeds(call):
    try:
        return call()
    except grpc.RpcError:
        return None


def open_table(host, *guests, bots=0, start=True, **rules):
    """The id of a game with automatic setup, whose seats are the host, the guests, the bots."""
    seats = [{"kind": "SEAT_KIND_PLAYER"}] + [{"kind": "SEAT_KIND_OPEN"}] * len(guests)
    seats += [{"kind": "SEAT_KIND_BOT", "bot": "easy"}] * bots
    game_id = host.CreateGame(seats=seats, rules={"setup": "SETUP_AUTOMATIC"} | rules).game.id
    for guest in guests:
        guest.JoinGame(game_id=game_id)
    if start:
        host.StartGame(game_id=game_id)
    return game_id


def first_with(stream, condition):
    return next(response for response in stream if condition(response))
