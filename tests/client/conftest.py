import asyncio
import inspect

import pytest

from kamchatka.client import AsyncClient, Client


class Awaited:
    """An `AsyncClient` with every call awaited, so that one test serves both flavours."""

    def __init__(self, runner, *args, **options):
        self._runner, self._client = runner, AsyncClient(*args, **options)

    def __getattr__(self, name):
        member = getattr(self._client, name)
        if inspect.isasyncgenfunction(member):
            return lambda *args, **kwargs: self._iterate(member(*args, **kwargs))
        if inspect.iscoroutinefunction(member):
            return lambda *args, **kwargs: self._runner.run(member(*args, **kwargs))
        return member

    def _iterate(self, items):
        async def following():
            return await anext(items, None)

        while item := self._runner.run(following()):
            yield item


@pytest.fixture(params=["blocking", "asyncio"])
def connect(request, stack):
    """`connect("Ann")` is a new player on the shared server, and `connect()` a spectator."""
    made = []

    def make(name="", address=None, **options):
        address = address or stack.grpc
        blocking = request.param == "blocking"
        made.append(Client(address, **options) if blocking else Awaited(runner, address, **options))
        if name:
            made[-1].create_player(name)
        return made[-1]

    with asyncio.Runner() as runner:
        yield make
        for client in made:
            client.close()
