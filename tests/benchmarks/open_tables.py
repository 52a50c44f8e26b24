"""The open tables and home, on a small server and on one with ten times its past.

Run: python -m tests.benchmarks.open_tables
"""

import asyncio
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter

from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import key
from tests.server.games.tables import RESIGN
from tests.server.rpcs import Caller, open_table
from tests.server.tables.listing import table
from tests.stack.stack import Stack

OPEN_TABLES = 20
TRIES = 200
# The member whose home is timed has played one game in so many.
ONE_IN = 100


async def add_past(redis_url: str, member_id: str, model_id: str, players: range) -> None:
    """Ten finished games for each player, as copies of one game's listing."""
    database = await Database.connect(redis_url)
    listing = await database.call("GET", key("listing", model_id))

    async def add(player: int) -> None:
        await database.call("HSET", key("player", f"P{player}"), "name", f"Player {player}")
        for game in range(10 * player, 10 * player + 10):
            await database.call("SET", key("listing", f"G{game}"), listing)
            owner = f"P{player}" if game % ONE_IN else member_id
            await database.call("ZADD", key("games", owner), game, f"G{game}")

    for start in range(0, len(players), 500):
        await asyncio.gather(*map(add, players[start : start + 500]))
    await database.close()


def median_ms(call: Callable[[], object]) -> float:
    times = []
    for _ in range(TRIES):
        start = perf_counter()
        call()
        times.append(perf_counter() - start)
    return 1000 * median(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        member, host = (Caller(stack.grpc).new_player(name) for name in ("Ada", "Ben"))
        model_id = open_table(member, host)
        member.Play(game_id=model_id, command=RESIGN)
        for _ in range(OPEN_TABLES):
            table(host, listed=True)

        def home() -> None:
            member.ListGames(page_size=20)
            member.ListGames(page_size=20, hidden=True)
            for stream in (member.WatchGames(), member.WatchTables()):
                next(stream)
                stream.cancel()

        for players in (range(1_000), range(1_000, 10_000)):
            asyncio.run(add_past(stack.redis.url, member.id, model_id, players))
            tables_ms, home_ms = median_ms(member.ListTables), median_ms(home)
            print(f"{players.stop} players: open tables {tables_ms:.1f} ms, home {home_ms:.1f} ms")


if __name__ == "__main__":
    main()
