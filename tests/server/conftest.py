import pytest

from kamchatka.server.store.database import Database
from tests.server.rpcs import Caller


@pytest.fixture
def stranger(stack):
    return Caller(stack.grpc)


@pytest.fixture
def ada(stranger):
    return stranger.new_player("Ada")


@pytest.fixture
def ben(stranger):
    return stranger.new_player("Ben")


@pytest.fixture
def cleo(stranger):
    return stranger.new_player("Cleo")


@pytest.fixture
async def database(redis_url):
    """On an empty Redis that no server uses."""
    connected = await Database.connect(redis_url)
    yield connected
    await connected.close()
