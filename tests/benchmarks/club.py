"""What the club's pages cost with 10,000 players and 100,000 results, and with a tenth of that.

`python -m tests.benchmarks.club`. Both stores are served at once and asked in turn over REST, so
that they meet the same machine. Each has the same 20 open tables. Results are written to the ledger
without their games, but for the 20 games of the player whose home is read.
"""

import asyncio
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median

from kamchatka.server.players.accounts import Players
from kamchatka.server.store.database import Database
from tests.server.results.games import RULES, won_by
from tests.server.results.made_up import count_all, result
from tests.server.rpcs import Caller
from tests.stack.rest import ME, OPEN
from tests.stack.rest import Caller as RestCaller
from tests.stack.stack import Stack

SIZES = ((1_000, 10_000), (10_000, 100_000))
_TRIES = 200
_START_MS, _YEAR_MS = 1_735_689_600_000, 365 * 24 * 3600_000
# The requests of each page, as the app makes them.
PAGES = {
    "home": ["/v1/games", "/v1/tables", "/v1/standings?page_size=1"],
    "the open tables": ["/v1/tables"],
    "a player's page": ["/v1/players/{player}/record", "/v1/players/{player}/results"],
    "the first page of standings": ["/v1/standings"],
    "the first page of a month's standings": ["/v1/standings?since=2025-03-01&until=2025-03-31"],
}
_FIRST_TIMES = {
    "a month's standings, the first time": "/v1/standings?since=2025-06-01&until=2025-06-30",
    "a year's standings, the first time": "/v1/standings?since=2025-01-01&until=2025-12-31",
}


async def fill(redis_url, players, results):
    """Gives the id of one of the players. The results are spread over 2025."""
    database, chance, ids = await Database.connect(redis_url), Random(1), []
    accounts = Players(database)
    for start in range(0, players, 500):
        names = (f"Player {number}" for number in range(start, start + 500))
        made = await asyncio.gather(*(accounts.create(name, False, "") for name in names))
        ids += [player_id for player_id, _ in made]
    times = range(_START_MS, _START_MS + _YEAR_MS, _YEAR_MS // results)[:results]
    games = [result(*chance.sample(ids, 4), end_ms=end_ms, listed=True) for end_ms in times]
    await count_all(database, games)
    await database.close()
    return ids[0]


def club(stack, players, results):
    player_id = asyncio.run(fill(stack.redis.url, players, results))
    ada, ben = (Caller(stack.grpc).new_player(name) for name in ("Ada", "Ben"))
    for _ in range(20):
        won_by(ada, ben)
        ada.new_player("Host").CreateGame(seats=[ME, OPEN], rules=RULES, listed=True)
    return RestCaller(stack.url, headers={"Authorization": f"Bearer {ada.token}"}), player_id


def milliseconds(caller, player_id, paths):
    start = time.perf_counter()
    for path in paths:
        caller.get(path.format(player=player_id)).raise_for_status()
    return (time.perf_counter() - start) * 1000


def main():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        stacks = [running.enter_context(Stack(Path(folder, str(size[0])))) for size in SIZES]
        clubs = [club(stack, *size) for stack, size in zip(stacks, SIZES, strict=True)]
        rows = {}
        for name, paths in PAGES.items():
            times = [[milliseconds(*each, paths) for each in clubs] for _ in range(_TRIES)]
            rows[name] = [median(column) for column in zip(*times, strict=True)]
        for name, path in _FIRST_TIMES.items():
            rows[name] = [milliseconds(*each, [path]) for each in clubs]
        print("| page | a tenth | all | ratio |\n|---|---|---|---|")
        for name, (small, large) in rows.items():
            print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {large / small:.2f} |")
        with stacks[-1].redis.client() as client:
            print(f"Redis holds {client.info('memory')['used_memory'] / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
