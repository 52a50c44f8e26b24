"""Takes results from the outbox into the ledger."""

import asyncio
import logging
from contextlib import suppress

from kamchatka.server.results.ledger import AT_ONCE, Ledger, parse_result
from kamchatka.server.store.database import Database, StoreUnavailable
from kamchatka.server.store.keys import RESTORING_KEY
from kamchatka.server.store.outbox import Outbox

# The server that ends a game counts it at once. This is for one that died in between.
_LOOK_EVERY_SECONDS = 2
# Lets the results of a busy server gather.
_REST_SECONDS = 0.05

logger = logging.getLogger(__name__)


class Counting:
    def __init__(self, database: Database, ledger: Ledger) -> None:
        self._database = database
        self._outbox = Outbox(database)
        self._ledger = ledger
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            try:
                await self.count_all()
            except StoreUnavailable:
                pass
            except Exception:
                logger.exception("Results could not be counted")
            await asyncio.sleep(_REST_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY_SECONDS):
                    await self._woken.wait()

    async def count_all(self) -> None:
        """A result leaves the outbox only after it is counted, and the ledger ignores a repeat."""
        while waiting := await self._outbox.oldest():
            # A restore may have brought the outbox back, and not yet all of the ledger.
            if await self._database.call("EXISTS", RESTORING_KEY):
                return
            for start in range(0, len(waiting), AT_ONCE):
                batch = waiting[start : start + AT_ONCE]
                await self._ledger.add([r for _, stored in batch if (r := parse_result(stored))])
                await self._outbox.remove(batch)
        await self._ledger.catch_up()
