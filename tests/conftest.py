"""The real parts that tests run against. `pytest --redis cluster` picks another Redis."""

import pytest

from tests.stack.redis import FLAVOURS
from tests.stack.stack import Stack


def pytest_addoption(parser):
    parser.addoption("--redis", choices=FLAVOURS, default="valkey", help="the Redis to test on")
    parser.addoption("--fault-scale", type=float, default=1, help="shrinks the long fault runs")


@pytest.fixture(scope="session")
def redis_flavour(request):
    return request.config.getoption("--redis")


@pytest.fixture(scope="session")
def stack(tmp_path_factory, redis_flavour):
    """Shared by the tests of one worker, which must not stop its parts."""
    with Stack(tmp_path_factory.mktemp("stack"), redis_flavour) as shared:
        yield shared


@pytest.fixture
def own_stack(tmp_path, redis_flavour):
    """For one test, which may kill and pause what it likes."""
    with Stack(tmp_path / "stack", redis_flavour) as own:
        yield own


@pytest.fixture(scope="session")
def serverless_redis(tmp_path_factory, redis_flavour):
    with Stack(tmp_path_factory.mktemp("redis"), redis_flavour) as own:
        yield own.redis


@pytest.fixture
def redis_url(serverless_redis):
    """An empty Redis that no server uses."""
    serverless_redis.flush()
    return serverless_redis.url
