"""The process that makes boards: its caps, its death and its end."""

import asyncio
import os

import psutil
import pytest

from kamchatka.rules import Refusal
from kamchatka.server.scheduler import board_worker
from kamchatka.server.scheduler.board_worker import BoardWorker


@pytest.fixture
async def worker(monkeypatch):
    """Ends as an idle one does, which is thereby tested too."""
    yield (made := BoardWorker())
    monkeypatch.setattr(board_worker, "IDLE_SECONDS", 0)
    pid = await made.run("ada", os.getpid)
    async with asyncio.timeout(60):
        while psutil.pid_exists(pid):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    "job",
    [
        (os._exit, 1),
        pytest.param((bytearray, 2 << 30), marks=pytest.mark.long),
        pytest.param((sum, range(10**11)), marks=pytest.mark.long),
    ],
    ids=["death", "memory", "time"],
)
async def test_a_job_that_costs_too_much_is_refused_and_the_next_is_done(worker, monkeypatch, job):
    monkeypatch.setattr(board_worker, "MOST_CPU_SECONDS", 1)
    with pytest.raises(Refusal) as caught:
        await worker.run("ada", *job)
    assert (caught.value.reason, caught.value.metadata["field"]) == ("TOO_LARGE", "work")
    assert await worker.run("ada", os.getpid) == await worker.run("bo", os.getpid)
