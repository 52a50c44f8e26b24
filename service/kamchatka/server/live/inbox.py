"""What an open stream sleeps on."""

import asyncio
import random
from collections.abc import Iterator
from contextlib import contextmanager

from kamchatka.rules import Refusal
from kamchatka.server.store.wakeups import MISSED

# The contract promises a message every 15 s. The pauses vary, so that streams which were opened
# together, as after a restart, do not all beat together.
_FIRST_PAUSE_SECONDS = (2, 13)
_PAUSE_SECONDS = (10, 13)
_MOST_NEWS = 1024


class Inbox:
    """The news since it was last taken, each item once. Too much of it collapses into MISSED."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._news: set[bytes] = set()
        self._bell = asyncio.Event()
        self._timer = self._loop.call_later(random.uniform(*_FIRST_PAUSE_SECONDS), self._beat)
        self._beaten = False
        self.closed = False

    def put(self, news: bytes) -> None:
        self._news.add(news if len(self._news) < _MOST_NEWS else MISSED)
        self._bell.set()

    async def take(self) -> tuple[set[bytes], bool]:
        """Waits for news, and says whether it is time for a message even without any."""
        await self._bell.wait()
        if self.closed:
            raise Refusal("SERVER_UNAVAILABLE", "The server is stopping; open the stream again.")
        self._bell.clear()
        taken = self._news, self._beaten
        self._news, self._beaten = set(), False
        return taken

    def close(self) -> None:
        self.closed = True
        self._timer.cancel()
        self._bell.set()

    def _beat(self) -> None:
        self._beaten = True
        self._bell.set()
        self._timer = self._loop.call_later(random.uniform(*_PAUSE_SECONDS), self._beat)


class Inboxes:
    def __init__(self) -> None:
        self._open: set[Inbox] = set()
        self._ended = False

    @contextmanager
    def open(self) -> Iterator[Inbox]:
        inbox = Inbox()
        self._open.add(inbox)
        if self._ended:
            inbox.close()
        try:
            yield inbox
        finally:
            inbox.close()
            self._open.remove(inbox)

    def close_all(self) -> None:
        self._ended = True
        for inbox in self._open:
            inbox.close()
