"""The gateway's uploads in this process, where a test can choose the order of events."""

import asyncio
import time

import pytest

from kamchatka.gateway.front import Front
from kamchatka.gateway.messages.contract import ROUTES
from kamchatka.gateway.problem import Problem
from kamchatka.gateway.settings import Settings
from kamchatka.gateway.upstream.calls import Upstream

IMPORT = next(route for route in ROUTES if route.rpc.name == "ImportBoard")
SCOPE = {"method": "POST", "headers": [], "query_string": b"", "client": ("127.0.0.1", 1)}


def file_after(turns):
    """The body comes after so many turns of the event loop, each slow enough for gRPC to act."""

    async def receive():
        for _ in range(turns):
            await asyncio.sleep(0)
            time.sleep(0.005)  # noqa: ASYNC251
        return {"type": "http.request", "body": b"{}", "more_body": False}

    return receive


def test_a_refusal_keeps_its_reason_wherever_it_crosses_the_file(own_stack):
    server = own_stack.add_server("--members-only")
    settings = Settings(host="127.0.0.1", port=0, server=server.grpc)

    async def upload_at_each_moment():
        upstream = Upstream(settings)
        streams = Front(settings, upstream).streams
        for turns in range(20):
            with pytest.raises(Problem) as refused:
                await streams.serve(IMPORT, {}, SCOPE, file_after(turns), None)
            assert refused.value.reason == "TOKEN_REQUIRED"
        await upstream.close()

    asyncio.run(upload_at_each_moment())
