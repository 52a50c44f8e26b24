"""Failovers under a real Sentinel, and which moves each was free to lose."""

import asyncio
import math
import time
from contextlib import suppress

from redis import ResponseError

from tests.stack.process import wait_until
from tests.stack.redis import replicate


class Failovers:
    """Its times are the machine's, and so are those of the moves while no clock is faked."""

    def __init__(self):
        # For each: since when the replica may have lagged, and until when the old primary wrote.
        self._windows = []
        self._lock = asyncio.Lock()

    def held_off(self):
        """No failover loses what is written within this."""
        return self._lock

    def risks(self, mark, first_heard):
        *_, made_ms = mark
        return any(first_heard > since and made_ms / 1000 < until for since, until in self._windows)

    def any_since(self, moment):
        return any(moment < until for _, until in self._windows)

    async def bring_about(self, redis, how):
        async with self._lock:
            await asyncio.to_thread(redis.wait_for_replica)
            window = [time.time(), math.inf]
            self._windows.append(window)
            await asyncio.to_thread(redis.wait_for_replica)
            window[1] = await asyncio.to_thread(fail_over, redis, how)


def fail_over(redis, how):
    """Returns when the two have changed roles, with the time of the old primary's last write."""
    primary, replica = redis.roles()
    if how == "depose":
        wait_until(lambda: _depose(redis.sentinel), "Sentinel to agree")
    elif how == "freeze":
        primary.pause()
    else:
        _kill_ahead_of_replica(primary, replica)
    struck = time.time()
    if how != "depose":
        # After a stall Sentinel distrusts its clock for 30 s, and does nothing. It then refuses a
        # replica that has been cut off for over ten times this.
        redis.sentinel.ask("SET", "down-after-milliseconds", 4000)
    wait_until(lambda: redis.roles()[0] is replica, "the failover")
    redis.sentinel.ask("SET", "down-after-milliseconds", 600_000)
    if how == "freeze":
        primary.resume()
    # Sentinel would do the same, but only after some ten seconds.
    replicate(primary.start(), replica)
    # A server's time may be a little ahead of the machine's.
    return (struck if how == "kill" else time.time()) + 0.1


def _depose(sentinel):
    with suppress(ResponseError):
        return sentinel.ask("FAILOVER")
    return False


def _kill_ahead_of_replica(primary, replica):
    replica.pause()
    with primary.client() as client:
        client.client_kill_filter(_type="replica")
    time.sleep(0.3)
    primary.kill()
    replica.resume()
