import pytest

from tests.stack.rest import Caller


@pytest.fixture
def stranger(stack):
    with Caller(stack.url) as caller:
        yield caller


@pytest.fixture
def ada(stack):
    with Caller(stack.url) as caller:
        yield caller.sign_up("Ada")
