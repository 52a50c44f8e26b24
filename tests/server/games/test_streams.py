import grpc

from kamchatka.server.live.inbox import Inbox
from kamchatka.server.store.wakeups import MISSED
from kamchatka.v1.game_pb2 import PHASE_LOBBY
from tests.server.games.records import Record, open_store
from tests.server.games.tables import (
    ATTACK,
    EASY,
    END_TURN,
    ME,
    OPEN,
    RESIGN,
    all_moves,
    finished,
    front_line,
    watched_until,
)
from tests.server.rpcs import Caller, first_with, open_table, refused


def test_a_stream_begins_with_the_game_and_then_has_each_move_once(ada, ben, cleo, second_server):
    game_id = front_line(ada, ben, cleo, troops=100)
    streams = [p.WatchGame(game_id=game_id) for p in (ben, ben.at(second_server.grpc))]
    for first in map(next, streams):
        assert (first.game.version, first.game.viewer_seat, first.moves) == (5, 2, [])

    for _ in range(20):
        ada.Play(game_id=game_id, command=ATTACK)

    for stream in streams:
        assert watched_until(stream, 25) == all_moves(ben, game_id)[5:]


def test_a_stream_resumes_after_a_version_that_the_log_has(ada, ben, cleo):
    game_id = front_line(ada, ben, cleo)

    assert [m.version for m in next(ada.WatchGame(game_id=game_id, after_version=3)).moves] == [
        4,
        5,
    ]
    assert not next(ada.WatchGame(game_id=game_id, after_version=5)).moves
    with refused("VERSION_AHEAD", version="5"):
        next(ada.WatchGame(game_id=game_id, after_version=6))


def test_quiet_streams_still_carry_the_time(ada):
    game_id = open_table(ada, bots=1, start=False)
    of_game, of_games = ada.WatchGame(game_id=game_id), ada.WatchGames()
    for stream, opened in [(stream, next(stream)) for stream in (of_game, of_games)]:
        beat = first_with(stream, lambda response: len(response.ListFields()) == 1)

        assert beat.time.seconds > opened.time.seconds


def test_a_stream_follows_its_player_to_another_seat(ada, ben):
    game_id = ada.CreateGame(seats=[ME, EASY, OPEN, EASY]).game.id
    stream = ben.WatchGame(game_id=game_id)
    assert next(stream).game.viewer_seat == 0

    ben.JoinGame(game_id=game_id)
    assert first_with(stream, lambda r: r.moves).game.viewer_seat == 3
    ada.ChangeTable(game_id=game_id, command={"remove_seat": {"seat": 2}})
    moved = first_with(stream, lambda r: r.moves)
    assert (moved.game.viewer_seat, moved.presence.seats) == (2, [2])
    ada.ChangeTable(game_id=game_id, command={"open_seat": {"seat": 2}})
    assert first_with(stream, lambda r: r.moves).game.viewer_seat == 0


async def test_a_reader_that_stalls_gets_all_it_missed_in_bounded_batches(stack, ada):
    record = Record(ada.id, ada.id).start()
    game_id = record.store(stack.redis.url)
    narrow = grpc.insecure_channel(stack.grpc, [("grpc.http2.bdp_probe", 0)])
    stream = Caller(stack.grpc, channel=narrow).WatchGame(game_id=game_id)
    next(stream)

    async with open_store(stack.redis.url) as store:
        await store.extend(game_id, record.play_on(until=2500).moves)

    versions = []
    while len(versions) < 2498:
        response = next(stream)
        assert len(response.moves) <= 500
        assert not response.moves or response.game.version == response.moves[-1].version
        versions += [move.version for move in response.moves]
    assert versions == list(range(3, 2501))


async def test_news_that_nobody_takes_costs_bounded_memory():
    inbox = Inbox()
    for number in range(100_000):
        inbox.put(b"%d" % number)

    news, _ = await inbox.take()
    inbox.close()

    assert MISSED in news and len(news) < 2000


def test_a_watcher_misses_nothing_when_pub_sub_is_cut(stack, ada, ben, cleo, second_server):
    game_id = front_line(ada, ben, cleo, troops=100)
    stream = ben.at(second_server.grpc).WatchGame(game_id=game_id)
    next(stream)

    for node in stack.redis.nodes:
        node.client().client_kill_filter(_type="pubsub")
    for _ in range(3):
        ada.Play(game_id=game_id, command=ATTACK)

    assert [move.version for move in watched_until(stream, 8)] == [6, 7, 8]


def test_the_stream_of_my_games_has_the_unfinished_ones_and_then_each_change(
    ada, ben, cleo, played, second_server
):
    running = front_line(ada, ben, cleo)
    stream = ben.at(second_server.grpc).WatchGames()

    def change():
        (game,) = first_with(stream, lambda response: response.games).games
        return game

    assert change().id == running
    ada.Play(game_id=running, command=END_TURN)
    assert change().waiting_for == [2]
    rematch = ada.Rematch(game_id=played).game.id
    lobby = first_with(stream, lambda r: rematch in [game.id for game in r.games]).games
    assert PHASE_LOBBY in [game.phase for game in lobby]
    ada.Play(game_id=running, command=RESIGN)
    cleo.Play(game_id=running, command=RESIGN)
    first_with(stream, lambda r: any(g.id == running and finished(g) for g in r.games))
