"""What long games and many games cost."""

import time
from contextlib import contextmanager
from statistics import median

import redis

from kamchatka.bots import make_bot
from kamchatka.hosting.embedded_redis import reach_redis
from kamchatka.server.store.ids import new_game_id
from kamchatka.server.store.keys import key
from tests.benchmarks.plan import Measure
from tests.benchmarks.workload import ENCODED_ROUND, cpu_seconds, long_game
from tests.server.games.tables import ME, command_for, finished
from tests.server.rpcs import Caller
from tests.stack.process import wait_until

STORED_GAMES = 10_000


@contextmanager
def redis_of(serve):
    with reach_redis(None, serve.data_dir) as url, redis.Redis.from_url(url) as client:
        yield client


def _milliseconds(call, **fields):
    start = time.perf_counter()
    call(**fields)
    return (time.perf_counter() - start) * 1000


def copies_of(client, game_id, count):
    """The ids of new games with the same log, which no server has loaded."""
    dumps = {kind: client.dump(key(kind, game_id)) for kind in ("log", "requests", "listing")}
    game_ids = [new_game_id() for _ in range(count)]
    with client.pipeline(transaction=False) as pipeline:
        for copy_id in game_ids:
            for kind, dump in dumps.items():
                pipeline.restore(key(kind, copy_id), 0, dump)
        pipeline.execute()
    return game_ids


def late_moves(serve, _length):
    player = Caller(serve.grpc).new_player()
    late_game = long_game(player, 19_900)
    while True:
        times = {long_game(player, 100): [], late_game: []}
        # In turn, so that both games meet the same machine.
        for seat, command in ENCODED_ROUND * (200 // len(ENCODED_ROUND)):
            for game_id, taken in times.items():
                taken.append(
                    _milliseconds(player.Play, game_id=game_id, seat=seat, command=command)
                )
        early, late = map(median, times.values())
        yield {
            Measure("move 20,000, ms"): late,
            Measure("move 20,000, in times move 200", "1.2"): late / early,
        }


def cold_loads(serve, length):
    player = Caller(serve.grpc).new_player()
    games = {moves: long_game(player, moves) for moves in length.cold_moves}
    while True:
        figures = {}
        for moves, game_id in games.items():
            with redis_of(serve) as client:
                # Enough for a second of work, since CPU time is counted in hundredths.
                copies = copies_of(client, game_id, 40_000 // moves)
            start = cpu_seconds(serve)["server"]
            waits = [_milliseconds(player.GetGame, game_id=copy) for copy in copies]
            cpu = (cpu_seconds(serve)["server"] - start) * 1000 / len(copies)
            name = f"rebuilding {moves:,} moves"
            figures[Measure(f"{name}: the server's CPU, ms")] = cpu
            figures[Measure(f"{name}: the wait, ms", f"{moves // 40}")] = median(waits)
        yield figures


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


def many_games(serve, _length):
    player = Caller(serve.grpc).new_player()
    games = [_whole_game(player, seed) for seed in range(20)]
    with redis_of(serve) as client:
        empty = client.info("memory")["used_memory"]
        for game in games:
            last_copy = copies_of(client, game.id, STORED_GAMES // len(games))[-1]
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
    yield {
        Measure("`kamchatka serve` ready, with 10,000 stored games, s"): seconds,
        Measure("a finished game: moves"): moves,
        Measure("a finished game: bytes a move in memory"): memory / STORED_GAMES / moves,
        Measure("a finished game: bytes a move on disk"): disk / STORED_GAMES / moves,
    }
