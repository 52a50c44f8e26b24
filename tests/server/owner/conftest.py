import pytest

from tests.server.owner.club import Club
from tests.stack.stack import Stack


@pytest.fixture(scope="session")
def club(tmp_path_factory, redis_flavour):
    with Stack(tmp_path_factory.mktemp("club"), redis_flavour) as stack:
        yield Club(stack)
