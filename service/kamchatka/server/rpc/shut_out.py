"""Ends the streams of a token that has stopped working, whatever they are waiting for."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kamchatka.rules import Refusal
from kamchatka.server.players.accounts import Players
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.database import StoreUnavailable

# Asked of Redis and not heard by pub/sub, whose loss takes longer to notice than a ban may take.
_LOOK_SECONDS = 0.5
_CHECKED_AT_ONCE = 100

_log = logging.getLogger(__name__)


class _Guarded:
    __slots__ = ("call", "cut", "refusal")

    def __init__(self, call: Call, cut: asyncio.Timeout) -> None:
        self.call = call
        self.cut = cut
        self.refusal: Refusal | None = None


class ShutOut:
    def __init__(self, players: Players) -> None:
        self._players = players
        self._open: set[_Guarded] = set()

    @asynccontextmanager
    async def guarding(self, call: Call) -> AsyncIterator[None]:
        """Interrupts its body with the refusal that the call's token would now get."""
        guarded = _Guarded(call, asyncio.timeout(None))
        try:
            async with guarded.cut:
                self._open.add(guarded)
                try:
                    yield
                finally:
                    self._open.remove(guarded)
        except TimeoutError:
            if guarded.refusal:
                raise guarded.refusal from None
            raise

    async def run(self) -> None:
        due = False
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            try:
                if due := await self._players.tokens_shut_out() or due:
                    streams = list(self._open)
                    for start in range(0, len(streams), _CHECKED_AT_ONCE):
                        some = streams[start : start + _CHECKED_AT_ONCE]
                        await asyncio.gather(*map(self._check, some))
                    due = False
            except StoreUnavailable:
                continue
            except Exception:
                _log.exception("The open streams' tokens could not be checked")
                due = False

    async def _check(self, guarded: _Guarded) -> None:
        try:
            await guarded.call.holder()
        except StoreUnavailable:
            raise
        except Refusal as refusal:
            if guarded in self._open and not guarded.refusal:
                guarded.refusal = refusal
                guarded.cut.reschedule(0)
