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


async def add_past(redis_url: str, member_id: str, model_id: str, players: int) -> None:
    """Ten finished games for each player, as copies of one game's listing."""
    database = await Database.connect(redis_url)
    listing = await database.call("GET", key("listing", model_id))

    async def add(player: int) -> None:
        await database.call("HSET", key("player", f"P{player}"), "name", f"Player {player}")
        for game in range(10 * player, 10 * player + 10):
            await database.call("SET", key("listing", f"G{game}"), listing)
            owner = f"P{player}" if game % ONE_IN else member_id
            await database.call("ZADD", key("games", owner), game, f"G{game}")

    for start in range(0, players, 500):
        await asyncio.gather(*map(add, range(start, start + 500)))
    await database.close()


def member_of(stack: Stack, players: int) -> Caller:
    member, host = (Caller(stack.grpc).new_player(name) for name in ("Ada", "Ben"))
    model_id = open_table(member, host)
    member.Play(game_id=model_id, command=RESIGN)
    for _ in range(OPEN_TABLES):
        table(host, listed=True)
    asyncio.run(add_past(stack.redis.url, member.id, model_id, players))
    return member


def open_tables(member: Caller) -> None:
    member.ListTables()


def home(member: Caller) -> None:
    member.ListGames(page_size=20)
    member.ListGames(page_size=20, hidden=True)
    for stream in (member.WatchGames(), member.WatchTables()):
        next(stream)
        stream.cancel()


def time_ms(visit: Callable[[Caller], None], member: Caller) -> float:
    start = perf_counter()
    visit(member)
    return 1000 * (perf_counter() - start)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack(Path(folder, "small")) as small,
        Stack(Path(folder, "large")) as large,
    ):
        members = member_of(small, 1_000), member_of(large, 10_000)
        for visit in (open_tables, home):
            # In turns, so that other work on the machine slows both alike.
            times = [[time_ms(visit, member) for member in members] for _ in range(TRIES)]
            few, many = map(median, zip(*times, strict=True))
            print(f"{visit.__name__}: {few:.1f} ms with 1,000 players, {many:.1f} ms with 10,000")


if __name__ == "__main__":
    main()
