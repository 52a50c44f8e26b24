"""How long an erasure takes: `python -m tests.benchmarks.erasure [GAMES [OWN_GAMES]]`.

The store holds GAMES archived copies of one game of three seats. The player sat in OWN_GAMES.
"""

import sys
import tempfile
import time
from pathlib import Path

import psutil

from kamchatka.server.players.erased import ERASED_KEY
from kamchatka.server.store.ids import new_game_id
from kamchatka.server.store.keys import key
from tests.server.archive.putting_away import put_away
from tests.server.games.records import Record
from tests.server.rpcs import Caller
from tests.stack.process import wait_until
from tests.stack.stack import Stack


def fill(stack: Stack, player_id: str, copies: int) -> int:
    """Answers with the game's number of moves."""
    record, client = Record(player_id, "ANN", "BOB").start().play_out(), stack.redis.client()
    game_id = record.store(stack.redis.url)
    put_away(stack.redis, game_id)
    log, listing = client.hgetall(key("log", game_id)), client.get(key("listing", game_id))
    with client.pipeline(transaction=False) as pipe:
        for copy in (new_game_id() for _ in range(copies - 1)):
            pipe.hset(key("log", copy), mapping=log).set(key("listing", copy), listing)
            if len(pipe) >= 1000:
                pipe.execute()
        pipe.execute()
    return len(record.moves)


def _cpu_seconds(stack: Stack) -> float:
    return sum(
        sum(psutil.Process(part.pid).cpu_times()[:4]) for part in (stack.server, stack.redis)
    )


def main(games: int = 10_000, own_games: int = 100) -> None:
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        player, client = Caller(stack.grpc).new_player(), stack.redis.client()
        fill(stack, "ANOTHER", games - own_games)
        moves = fill(stack, player.id, own_games)
        began, cpu = time.monotonic(), _cpu_seconds(stack)
        player.DeletePlayer()
        wait_until(lambda: client.zscore(ERASED_KEY, player.id), "the erasure", 1800)
        seconds = time.monotonic() - began
        print(f"{games} games of {moves} moves, {own_games} of them the player's:")
        print(f"{seconds:.1f} s, and {_cpu_seconds(stack) - cpu:.1f} s of CPU in server and Redis")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
