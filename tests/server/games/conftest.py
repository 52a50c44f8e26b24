import pytest

from tests.server.games.records import Record


@pytest.fixture(scope="session")
def second_server(stack):
    """On the shared stack's Redis."""
    return stack.add_server("--no-rate-limits")


@pytest.fixture
def played(stack, ada, ben):
    """The id of a finished game of Ada, Ben and a bot."""
    return Record(ada.id, ben.id, None, round_limit=6).start().play_out().store(stack.redis.url)
