"""Has games archived now, and not when their time comes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from kamchatka.server.store.due_queue import Work
from kamchatka.server.store.keys import key, tag_of
from tests.server.games.records import open_store
from tests.stack.process import wait_until


def is_put_away(client, game_id):
    log = key("log", game_id)
    return client.type(log) == b"hash" and not client.hexists(log, "tail")


def hasten(client, *game_ids):
    """Only a game that is listed for archiving, so that a missing listing shows."""
    for game_id in game_ids:
        client.zadd(tag_of(game_id) + Work.ARCHIVE.value, {game_id: 1}, xx=True)


def wait_until_put_away(client, *game_ids):
    """By a running server. A lease of one that was killed is not waited out."""
    left = set(game_ids)

    def all_are():
        left.difference_update([game_id for game_id in left if is_put_away(client, game_id)])
        hasten(client, *left)
        return not left

    wait_until(all_are, "games to be put away")


def put_away(redis, game_id):
    """By the test's own process."""

    async def work():
        async with open_store(redis.url) as store:
            assert await store.archiving.put_away(game_id)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, work()).result()
    assert is_put_away(redis.client(), game_id)
