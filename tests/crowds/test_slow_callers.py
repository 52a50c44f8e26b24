import asyncio

import pytest

from kamchatka.crowds import Busy
from kamchatka.gamefile import MAX_FILE_BYTES
from kamchatka.gateway.transport import asgi, slow_readers
from kamchatka.rules import Refusal
from kamchatka.server.api import uploads
from kamchatka.server.limits import Limits
from kamchatka.server.players.accounts import Caller
from kamchatka.v1.game_service_pb2 import ImportGameRequest


async def never_reads(_event):
    await asyncio.Event().wait()


async def test_a_reader_that_has_stopped_is_dropped(monkeypatch):
    monkeypatch.setattr(asgi, "SILENT_CLIENT_SECONDS", 0.01)
    with pytest.raises(asgi.ClientLeft):
        await slow_readers.SlowReaders().send(never_reads, b"an answer")


async def test_the_oldest_slow_reader_is_dropped_when_their_answers_take_too_much(monkeypatch):
    monkeypatch.setattr(slow_readers, "MOST_UNSENT_BYTES", 2_500_000)
    readers, same = slow_readers.SlowReaders(), bytes(1_000_000)
    bodies = [bytes(1_000_000), same, same, same, bytes(1_000_000)]
    sending = [asyncio.create_task(readers.send(never_reads, body)) for body in bodies]

    with pytest.raises(asgi.ClientLeft):
        await sending[0]

    assert [task.cancel() for task in sending] == [False, True, True, True, True]


async def file_of(size):
    for _ in range(size >> 20):
        yield ImportGameRequest(chunk=bytes(1 << 20))


class SignedIn:
    async def player(self):
        return Caller("ADA", "Ada", program=False, device_id="")


def receiver():
    held = uploads.Uploads(Limits(enforced=False))
    return lambda parts: held.received(parts, SignedIn(), "imports", "file_bytes")


async def test_uploads_are_refused_while_too_many_bytes_are_held_and_no_longer():
    received = receiver()
    async with received(file_of(MAX_FILE_BYTES)):
        with pytest.raises(Busy):
            await received(file_of(MAX_FILE_BYTES)).__aenter__()

    async with received(file_of(MAX_FILE_BYTES)) as upload:
        assert len(upload.data) == MAX_FILE_BYTES


async def test_an_upload_that_stops_coming_is_refused(monkeypatch):
    async def stalled():
        yield ImportGameRequest(chunk=b"{")
        await asyncio.Event().wait()

    monkeypatch.setattr(uploads, "_SILENT_SECONDS", 0.01)
    with pytest.raises(Refusal, match="stopped coming"):
        await receiver()(stalled()).__aenter__()
