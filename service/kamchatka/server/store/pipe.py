"""One connection to one Redis node, on which concurrent commands travel together.

Commands that arrive while a batch is out form the next batch, and so share one write, one read
and one fsync. Nothing is ever sent twice: after a lost reply the outcome is unknown, and only the
caller knows whether a repeat is safe.
"""

import asyncio
from typing import Any

from hiredis import pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ReadOnlyError, RedisError, ResponseError

from kamchatka.server.timeouts import timeout_while_awake

Argument = str | bytes | int | float
Command = tuple[Argument, ...]
_Batch = list[tuple[bytes, "asyncio.Future[Any]"]]

REPLY_SECONDS = 3.0
_MOST_IN_BATCH = 512
_WORTH_SENDING = 16
_GATHER_SECONDS = 0.004


class Pipe:
    def __init__(self, connection: AbstractConnection) -> None:
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._waiting: _Batch = []
        self._work = asyncio.Event()
        self._write_waits = False
        self._silent = False
        self._misplaced = False
        # How often it has left a node that was no longer the primary.
        self.failovers = 0
        self._task = self._loop.create_task(self._carry())

    def send(self, command: Command, writes: bool = False) -> "asyncio.Future[Any]":
        """The raw reply. Commands run in the order in which they were sent."""
        reply = self._loop.create_future()
        if self._silent:
            reply.set_exception(RedisConnectionError("It does not answer"))
        else:
            # Packed here, so that a bad argument fails its own command and no other.
            packed = pack_command(command)  # type: ignore[arg-type]
            self._waiting.append((packed, reply))
            self._write_waits |= writes
            self._work.set()
        return reply

    def leave_node(self) -> None:
        """The next batch takes a new connection, which finds whichever node is the primary now."""
        self._misplaced = True
        self.failovers += 1

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        await self._connection.disconnect(nowait=True)

    async def _carry(self) -> None:
        wrote = False
        while True:
            if not self._waiting:
                self._work.clear()
                await self._work.wait()
            elif wrote and self._write_waits and len(self._waiting) < _WORTH_SENDING:
                # A write came while another was out, so the server is busy. Without a pause each
                # would pay for an fsync of its own. The reads of streams' heartbeats cause none.
                await asyncio.sleep(_GATHER_SECONDS)
            wrote, self._write_waits = self._write_waits, False
            batch, self._waiting = self._waiting[:_MOST_IN_BATCH], self._waiting[_MOST_IN_BATCH:]
            try:
                await self._exchange(batch)
            except TimeoutError:
                self._fail(batch, RedisConnectionError("It does not answer"))
                await self._wait_for_an_answer()
            except (RedisError, OSError) as error:
                self._fail(batch, RedisConnectionError(str(error)))
                await self._connection.disconnect(nowait=True)

    async def _exchange(self, batch: _Batch) -> None:
        connection = self._connection
        async with timeout_while_awake(REPLY_SECONDS):
            if connection.is_connected and (self._misplaced or await self._was_closed()):
                await connection.disconnect(nowait=True)
            if not connection.is_connected:
                self._misplaced = False
                # Not left to the sending, which would not ask Sentinel for the address.
                await connection.connect()  # type: ignore[no-untyped-call]
            packed = b"".join([command for command, _ in batch])
            await connection.send_packed_command(packed, check_health=False)
            for _, reply in batch:
                try:
                    answer = await connection.read_response()
                except ResponseError as error:
                    if isinstance(error, ReadOnlyError):
                        self.leave_node()
                    if not reply.done():
                        reply.set_exception(error)
                else:
                    if not reply.done():
                        reply.set_result(answer)

    async def _was_closed(self) -> bool:
        """Whether Redis hung up while we were idle. A new connection then spares the batch."""
        try:
            return bool(await self._connection.can_read())
        except RedisConnectionError:
            return True

    async def _wait_for_an_answer(self) -> None:
        """While Redis is frozen or cut off, callers are refused at once and not left to wait."""
        self._silent = True
        while self._silent:
            await self._connection.disconnect(nowait=True)
            try:
                await self._exchange([(pack_command(("PING",)), self._ignored())])
            except TimeoutError:
                continue
            except (RedisError, OSError):
                await self._connection.disconnect(nowait=True)
            self._silent = False

    def _ignored(self) -> "asyncio.Future[Any]":
        reply = self._loop.create_future()
        reply.cancel()
        return reply

    def _fail(self, batch: _Batch, error: RedisError) -> None:
        failed, self._waiting = batch + self._waiting, []
        for _, reply in failed:
            if not reply.done():
                reply.set_exception(error)
