"""A relay between two parts on loopback, which can lose replies, go silent or lead elsewhere."""

import asyncio
from contextlib import suppress


class Link:
    def __init__(self, target_port):
        # For new connections. Those that are open stay where they are.
        self.target_port = target_port
        self._writers = set()
        self._dropped = None
        self._silent = False
        self._dead = set()

    async def start(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def drop_replies(self):
        """Swallows what comes back for a moment, then cuts every connection."""
        self._dropped = asyncio.Event()
        try:
            await asyncio.wait_for(self._dropped.wait(), 120)
            await asyncio.sleep(0.05)
        finally:
            self._cut()
            self._dropped = None

    async def go_silent(self, seconds):
        """Connections that are open or opened meanwhile never carry anything again, nor close."""
        self._silent = True
        self._dead |= self._writers
        try:
            await asyncio.sleep(seconds)
        finally:
            self._silent = False

    def close(self):
        self._server.close()
        self._cut()

    def _cut(self):
        for writer in self._writers | self._dead:
            writer.transport.abort()
        self._dead.clear()

    async def _relay(self, requests, to_caller):
        try:
            replies, to_target = await asyncio.open_connection("127.0.0.1", self.target_port)
        except OSError:
            to_caller.close()
            return
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._pump(requests, to_target, lossy=False),
                self._pump(replies, to_caller, lossy=True),
            )

    async def _pump(self, reader, writer, lossy):
        self._writers.add(writer)
        if self._silent:
            self._dead.add(writer)
        with suppress(OSError):
            while (data := await reader.read(1 << 16)) and not writer.is_closing():
                if writer in self._dead:
                    continue
                if lossy and self._dropped:
                    self._dropped.set()
                else:
                    writer.write(data)
        self._writers.discard(writer)
        if writer not in self._dead:
            writer.close()
