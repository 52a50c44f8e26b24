import asyncio
import os
import signal
import time

import pytest

from kamchatka.server.scheduler import worker
from kamchatka.server.store import pipe
from kamchatka.server.timeouts import timeout_while_awake


async def test_a_silent_peer_times_out():
    with pytest.raises(TimeoutError):
        async with timeout_while_awake(0.6):
            await asyncio.Event().wait()


@pytest.mark.long
async def test_a_server_that_stalls_does_not_take_redis_to_be_away(database):
    blocked = asyncio.create_task(database.call("BLPOP", "nothing", 0.2))
    await asyncio.sleep(0.1)

    time.sleep(pipe.REPLY_SECONDS + 0.5)  # noqa: ASYNC251

    assert await blocked is None


async def test_a_frozen_worker_is_replaced_and_the_call_is_answered(monkeypatch):
    monkeypatch.setattr(worker, "FROZEN_SECONDS", 2)
    process = worker.Worker()
    first = await process.run(os.getpid)
    os.kill(first, signal.SIGSTOP)

    assert await process.run(os.getpid) != first
    await process.stop()


@pytest.mark.long
async def test_a_worker_that_computes_for_long_is_left_alone(monkeypatch):
    monkeypatch.setattr(worker, "FROZEN_SECONDS", 2)
    process = worker.Worker()
    first = await process.run(os.getpid)

    await process.run(exec, "import time\nwhile time.process_time() < 5: pass", {})

    assert await process.run(os.getpid) == first
    await process.stop()
