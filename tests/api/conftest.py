import pytest

from tests.api.callers import GrpcCaller, RestCaller


@pytest.fixture(params=[GrpcCaller, RestCaller], ids=["grpc", "rest"])
def caller(request, stack):
    """`caller("Ann")` is a new player, and `caller()` a spectator."""
    made = []

    def make(name=""):
        made.append(request.param(stack))
        if name:
            made[-1].token = made[-1].CreatePlayer(name=name)["token"]
        return made[-1]

    yield make
    for each in made:
        each.close()
