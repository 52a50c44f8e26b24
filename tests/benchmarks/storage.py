"""What long games and many games cost."""

import time
from contextlib import contextmanager
from itertools import cycle
from statistics import median

import redis

from kamchatka.bots import make_bot
from kamchatka.hosting.embedded_redis import reach_redis
from kamchatka.server.store.due_queue import Work
from kamchatka.server.store.ids import new_game_id
from kamchatka.server.store.keys import key, tag_of
from tests.benchmarks.plan import Measure
from tests.benchmarks.workload import ENCODED_ROUND, POSITION, ROUND, cpu_seconds, long_game
from tests.server.archive.putting_away import hasten, is_put_away, wait_until_put_away
from tests.server.games.records import Record
from tests.server.games.tables import ME, all_moves, command_for, finished, game_when
from tests.server.rpcs import Caller
from tests.stack.process import wait_until

STORED_GAMES = 10_000
_BOT_GAMES = 8
_COPIES = 100
# As many as the stacks of the workload's position last for.
_FIGHTING_ROUNDS = 1300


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


def longest_game():
    """A finished one of about 50,000 moves."""
    record = Record(*["LONG"] * 4, position=POSITION).start()
    for seat, command in ROUND * _FIGHTING_ROUNDS:
        record.play(seat, command)
    return record.play_on()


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


def _is_due(client, game_id):
    return client.zscore(tag_of(game_id) + Work.ARCHIVE.value, game_id)


def many_games(serve, _length):
    player = Caller(serve.grpc).new_player()
    games = [_whole_game(player, seed) for seed in range(20)]
    with redis_of(serve) as client:
        # Release 1 lists none for archiving.
        wait_until_put_away(client, *(game.id for game in games if _is_due(client, game.id)))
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


def _game_of_bots(player):
    bots = [{"kind": "SEAT_KIND_BOT", "bot": "normal"}] * 4
    game_id = player.CreateGame(seats=bots, rules={"setup": "SETUP_AUTOMATIC"}).game.id
    player.StartGame(game_id=game_id)
    return game_when(player, game_id, finished)


def _bytes_a_move(client, game):
    """By how much Redis's memory grows for a copy of all of the game's keys."""
    before = client.info("memory")
    copies = copies_of(client, game.id, _COPIES)
    after = client.info("memory")
    client.delete(*(key(kind, copy) for copy in copies for kind in ("log", "requests", "listing")))
    start, end = (
        info["used_memory"] - info["mem_clients_normal"] - info["mem_aof_buffer"]
        for info in (before, after)
    )
    return (end - start) / _COPIES / game.version


def archived_games(serve, _length):
    player = Caller(serve.grpc).new_player()
    while True:
        sizes, streams, archives = [], [], []
        with redis_of(serve) as client:
            for _ in range(_BOT_GAMES):
                game = _game_of_bots(player)
                as_stream = _bytes_a_move(client, game)
                streams += copies_of(client, game.id, 1)
                # Or a sweep could put the stream away before it is timed.
                client.delete(key("listing", streams[-1]))
                wait_until_put_away(client, game.id)
                sizes.append((as_stream, _bytes_a_move(client, game)))
                archives += copies_of(client, game.id, 1)
        loads, replays = [0, 0], [0, 0]
        for pair in zip(streams, archives, strict=True):
            for side, game_id in enumerate(pair):
                load = _milliseconds(player.GetGame, game_id=game_id)
                loads[side] += load
                replays[side] += load + _milliseconds(all_moves, caller=player, game_id=game_id)
        before, after = zip(*sizes, strict=True)
        yield {
            Measure("a finished game of bots, as a stream: bytes a move"): median(before),
            Measure("archived: bytes a move", "40"): median(after),
            Measure("the most of eight games", "40"): max(after),
            Measure("loading it, in times the stream", "1.5"): loads[1] / loads[0],
            Measure("loading it and listing its moves, likewise", "1.5"): replays[1] / replays[0],
        }


def archiving_a_long_game(serve, _length):
    player = Caller(serve.grpc).new_player()
    record = longest_game()
    other, plays = long_game(player, 0), cycle(ENCODED_ROUND)

    def move():
        seat, command = next(plays)
        return _milliseconds(player.Play, game_id=other, seat=seat, command=command)

    with redis_of(serve) as client:
        idle = [move() for _ in range(300)]
        with reach_redis(None, serve.data_dir) as url:
            game_id = record.store(url)
        (stream,) = copies_of(client, game_id, 1)
        client.delete(key("listing", stream))
        client.config_set("slowlog-log-slower-than", 0)
        client.config_set("slowlog-max-len", 1_000_000)
        hasten(client, game_id)
        start, beside = time.perf_counter(), []
        while not is_put_away(client, game_id):
            beside.append(move())
        seconds = time.perf_counter() - start
        slowest = max(command["duration"] for command in client.slowlog_get(1_000_000))
        client.config_set("slowlog-log-slower-than", -1)
        (archive,) = copies_of(client, game_id, 1)
    before, after = (_milliseconds(player.GetGame, game_id=copy) for copy in (stream, archive))
    yield {
        Measure("archiving 50,000 moves, s"): seconds,
        Measure("Redis's slowest command meanwhile, ms"): slowest / 1000,
        Measure("another game's move meanwhile: median, in times idle"): median(beside)
        / median(idle),
        Measure("its slowest, ms"): max(beside),
        Measure("its slowest when idle, ms"): max(idle),
        Measure("loading the long game, in times the stream", "1.5"): after / before,
    }
