"""What long games and many games cost."""

import time
from contextlib import contextmanager
from statistics import median

import redis

from kamchatka import wire
from kamchatka.bots import make_bot
from kamchatka.hosting.embedded_redis import reach_redis
from kamchatka.server.store.ids import new_game_id
from kamchatka.server.store.keys import key
from kamchatka.v1.command_pb2 import Command
from tests.benchmarks.workload import ROUND, record_of
from tests.server.games.tables import ME, command_for, finished
from tests.server.rpcs import Caller
from tests.stack.process import wait_until

STORED_GAMES = 10_000


@contextmanager
def _redis_of(serve):
    with reach_redis(None, serve.data_dir) as url, redis.Redis.from_url(url) as client:
        yield url, client


def _milliseconds(call, **fields):
    start = time.perf_counter()
    call(**fields)
    return (time.perf_counter() - start) * 1000


def _copies(client, game_id, count):
    """The ids of new games with the same log, which no server has loaded."""
    dumps = {kind: client.dump(key(kind, game_id)) for kind in ("log", "requests", "listing")}
    game_ids = [new_game_id() for _ in range(count)]
    with client.pipeline(transaction=False) as pipeline:
        for copy_id in game_ids:
            for kind, dump in dumps.items():
                pipeline.restore(key(kind, copy_id), 0, dump)
        pipeline.execute()
    return game_ids


def late_moves(serve):
    player = Caller(serve.grpc).new_player()
    with _redis_of(serve) as (url, _):
        times = {record_of(player.id, n // len(ROUND)).store(url): [] for n in (100, 19_900)}
    for game_id in times:
        player.GetGame(game_id=game_id)
    # In turn, so that both games meet the same machine.
    for seat, command in ROUND * (200 // len(ROUND)):
        move = {"seat": seat, "command": wire.encode(command, Command)}
        for game_id, taken in times.items():
            taken.append(_milliseconds(player.Play, game_id=game_id, **move))
    early, late = map(median, times.values())
    figure = f"{late / early:.2f} times that of move 200 ({late:.2f} and {early:.2f} ms)"
    yield "cost of move 20,000", figure, "1.2 times"


def cold_loads(serve):
    player, times = Caller(serve.grpc).new_player(), {}
    with _redis_of(serve) as (url, client):
        for moves in (2_000, 20_000):
            copies = _copies(client, record_of(player.id, moves // len(ROUND)).store(url), 9)
            times[moves] = median(_milliseconds(player.GetGame, game_id=copy) for copy in copies)
    figure = f"{times[2_000]:.0f} ms; 20,000 moves take {times[20_000]:.0f} ms"
    yield "rebuilding a 2,000-move game, cold", figure, "50 ms, and linear"


def _whole_game(player, seed):
    """Four people who play as the normal bot does, so that every move has its request id."""
    game_id = player.CreateGame(seats=[ME] * 4, rules={"setup": "SETUP_AUTOMATIC"}).game.id
    game, bot = player.StartGame(game_id=game_id).game, make_bot("normal", seed)
    while not finished(game):
        seat = game.waiting_for[0]
        if game.viewer_seat != seat:
            game = player.GetGame(game_id=game_id, seat=seat).game
        game = player.Play(game_id=game_id, seat=seat, command=command_for(game, bot.act)).game
    return game


def many_games(serve):
    player = Caller(serve.grpc).new_player()
    games = [_whole_game(player, seed) for seed in range(20)]
    with _redis_of(serve) as (_, client):
        empty = client.info("memory")["used_memory"]
        for game in games:
            last_copy = _copies(client, game.id, STORED_GAMES // len(games))[-1]
        memory = client.info("memory")["used_memory"] - empty

        def rewriting():
            return client.info("persistence")["aof_rewrite_in_progress"]

        wait_until(lambda: not rewriting(), "Redis to compact its file")
        client.bgrewriteaof()
        wait_until(lambda: not rewriting(), "Redis to compact its file")
    serve.stop()
    disk = sum(path.stat().st_size for path in serve.data_dir.rglob("*") if path.is_file())

    start = time.perf_counter()
    serve.start()
    seconds = time.perf_counter() - start

    assert finished(player.GetGame(game_id=last_copy).game)
    moves = sum(game.version for game in games) / len(games)
    yield "`kamchatka serve` ready, with 10,000 stored games", f"{seconds:.1f} s", ""
    yield (
        f"size of a finished game ({moves:.0f} moves on average)",
        f"{memory / STORED_GAMES / 1000:.0f} kB in memory ({memory / STORED_GAMES / moves:.0f} "
        f"bytes a move), {disk / STORED_GAMES / 1000:.0f} kB on disk",
        "",
    )
