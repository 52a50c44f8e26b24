"""Clients that do as little as they can, since they share the cores with what they measure.

Each kind has `play()`, which makes the table's next move, and `watch()`.
"""

import asyncio
import itertools
import json
import os
from urllib.parse import urlsplit

from google.protobuf.json_format import MessageToDict

from kamchatka.v1.game_service_pb2 import (
    PlayManyRequest,
    PlayManyResponse,
    PlayRequest,
    WatchGameRequest,
    WatchGameResponse,
)
from tests.benchmarks.workload import ENCODED_ROUND
from tests.server.rpcs import path_of

_JSON_COMMANDS = [
    (seat, MessageToDict(command, preserving_proto_field_name=True))
    for seat, command in ENCODED_ROUND
]


class GrpcTable:
    def __init__(self, channel, table):
        self._table = table
        self._play = channel.unary_unary(path_of("Play"))
        self._watch = channel.unary_stream(path_of("WatchGame"))
        self._moves = itertools.cycle(ENCODED_ROUND)

    async def play(self):
        request, bearer = self._next_move()
        await self._play(request.SerializeToString(), metadata=bearer)

    def _next_move(self):
        seat, command = next(self._moves)
        request = PlayRequest(
            game_id=self._table.game_id, seat=seat, command=command, request_id=os.urandom(8).hex()
        )
        return request, self._bearer(seat)

    def _bearer(self, seat):
        return (("authorization", f"Bearer {self._table.player(seat).token}"),)

    async def watch(self, seat=0):
        """Yields each version that the seat's stream reaches."""
        request = WatchGameRequest(game_id=self._table.game_id, seat=seat)
        bearer = self._bearer(seat) if seat else ()
        async for data in self._watch(request.SerializeToString(), metadata=bearer):
            if version := WatchGameResponse.FromString(data).game.version:
                yield version


class StreamingTable(GrpcTable):
    """Each player keeps a PlayMany stream open, and sends one move at a time."""

    def __init__(self, channel, table):
        super().__init__(channel, table)
        self._open = channel.stream_stream(path_of("PlayMany"))
        self._streams = {}

    async def play(self):
        request, bearer = self._next_move()
        if bearer not in self._streams:
            self._streams[bearer] = self._open(metadata=bearer)
        await self._streams[bearer].write(PlayManyRequest(plays=[request]).SerializeToString())
        (outcome,) = PlayManyResponse.FromString(await self._streams[bearer].read()).outcomes
        assert outcome.HasField("played"), outcome


class RestTable:
    def __init__(self, url, table):
        self._address = urlsplit(url)
        self._table = table
        self._moves = itertools.cycle(_JSON_COMMANDS)
        self._connection = None

    async def play(self, keep_alive=True):
        """Answers with the seat that moved."""
        seat, command = next(self._moves)
        body = json.dumps({"seat": seat, "command": command, "request_id": os.urandom(8).hex()})
        self._connection = reader, writer = self._connection or await self._connect()
        head = await self._ask(reader, writer, "POST", "moves", seat, body)
        length = head.lower().partition(b"content-length:")[2].partition(b"\r")[0]
        await reader.readexactly(int(length))
        if not keep_alive:
            self.close()
        return seat

    async def watch(self, seat=0):
        """Yields each version that the seat's stream reaches."""
        reader, writer = await self._connect()
        try:
            await self._ask(reader, writer, "GET", f"stream?seat={seat}", seat)
            while line := await reader.readline():
                if line.startswith(b"id:"):
                    yield int(line[3:])
            raise ConnectionError("A stream ended")
        finally:
            writer.close()

    def close(self):
        if self._connection:
            self._connection[1].close()
            self._connection = None

    def _connect(self):
        return asyncio.open_connection(self._address.hostname, self._address.port, limit=1 << 22)

    async def _ask(self, reader, writer, method, route, seat, body=""):
        lines = [f"{method} /v1/games/{self._table.game_id}/{route} HTTP/1.1"]
        lines.append(f"Host: {self._address.netloc}")
        if seat:
            lines.append(f"Authorization: Bearer {self._table.player(seat).token}")
        if body:
            lines += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
        writer.write("\r\n".join([*lines, "", body]).encode())
        head = await reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 200"):
            raise ConnectionError((head + await reader.read(1000)).decode())
        return head
