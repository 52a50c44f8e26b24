"""Redis away, frozen or full: calls are told so, and all recovers unaided."""

import grpc
import httpx
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from psutil import RLIM_INFINITY, RLIMIT_FSIZE, Process

from tests.server.rpcs import Caller, first_with, open_table, refused, succeeds
from tests.stack.process import wait_until
from tests.stack.stack import Stack


@pytest.fixture(scope="module")
def stack(tmp_path_factory, redis_flavour):
    """Each test leaves it as it found it."""
    with Stack(tmp_path_factory.mktemp("outages"), redis_flavour) as own:
        yield own


def configure(stack, name, value):
    for node in stack.redis.nodes:
        node.client().config_set(name, value)


def kill(stack):
    stack.redis.kill()
    return stack.redis.start


def freeze(stack):
    stack.redis.pause()
    return stack.redis.resume


def fill_memory(stack):
    configure(stack, "maxmemory", 1)
    return lambda: configure(stack, "maxmemory", 0)


def fill_disk(stack):
    """No file of Redis's may grow. It stops at its next write, as it does on a full disk."""
    for node in stack.redis.nodes:
        Process(node.pid).rlimit(RLIMIT_FSIZE, (0, RLIM_INFINITY))
    return stack.redis.restart


def readiness(stack, player):
    health = HealthStub(player.channel).Check(HealthCheckRequest()).status
    return health, httpx.get(f"{stack.url}/readyz", trust_env=False, timeout=60).status_code


READY, NOT_READY = (HealthCheckResponse.SERVING, 200), (HealthCheckResponse.NOT_SERVING, 503)


@pytest.mark.parametrize("outage", [kill, freeze, fill_memory, fill_disk])
def test_calls_are_unavailable_during_an_outage_and_nothing_is_lost(stack, outage):
    ada, ben = Caller(stack.grpc).new_player(), Caller(stack.grpc).new_player()
    game_id = open_table(ada, ben)
    version = ada.GetGame(game_id=game_id).game.version
    assert wait_until(lambda: readiness(stack, ada) == READY, "readiness")
    move = {"command": {"set_defense": {"defense": "DEFENSE_ONE_DIE"}}, "request_id": "once"}

    mend = outage(stack)
    try:
        with refused("STORE_UNAVAILABLE") as caught:
            ada.Play(game_id=game_id, **move)
        assert caught.value.code() == grpc.StatusCode.UNAVAILABLE
        wait_until(lambda: readiness(stack, ada) == NOT_READY, "the outage to show")
    finally:
        mend()

    wait_until(lambda: readiness(stack, ada) == READY, "recovery")
    played = wait_until(lambda: succeeds(lambda: ada.Play(game_id=game_id, **move)), "the retry")
    assert played.move.version == ben.GetGame(game_id=game_id).game.version == version + 1
    assert stack.server.running
    assert "Traceback" not in stack.server.log


def test_a_stream_resumed_after_redis_restarts_has_the_next_move(stack):
    ada, ben = Caller(stack.grpc).new_player(), Caller(stack.grpc).new_player()
    game_id = open_table(ada, ben, start=False)
    stream = ben.WatchGame(game_id=game_id)
    version = next(stream).game.version
    stack.redis.restart()
    wait_until(lambda: succeeds(lambda: ada.StartGame(game_id=game_id, request_id="go")), "Redis")

    def next_moves(stream):
        return succeeds(lambda: first_with(stream, lambda response: response.moves).moves)

    moves = next_moves(stream) or next_moves(ben.WatchGame(game_id=game_id, after_version=version))
    assert moves[0].version == version + 1
