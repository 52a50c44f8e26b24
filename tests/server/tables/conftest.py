import pytest


@pytest.fixture(scope="session")
def limited_server(stack):
    """On the shared stack's Redis, with its rate limits."""
    return stack.add_server()
