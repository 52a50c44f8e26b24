"""No caller can tell that a game has been put away."""

import grpc
import pytest

from kamchatka.cli.backup import restore
from kamchatka.server.store.keys import key
from tests.formats.fixtures import assert_as_it_was, load, send_to_redis
from tests.formats.playing import ASK, play_until
from tests.formats.test_format_1 import FOLDER, GAMES
from tests.server.archive.putting_away import (
    hasten,
    is_put_away,
    put_away,
    wait_until_put_away,
)
from tests.server.games.records import Record
from tests.server.games.tables import (
    ME,
    RESIGN,
    all_moves,
    exported,
    finished,
    imported,
    watched_until,
)
from tests.server.rpcs import Caller, error_info, open_table
from tests.stack.process import wait_until
from tests.stack.stack import Stack


@pytest.fixture(scope="module")
def holding_off(tmp_path_factory, redis_flavour):
    """Release 1's backup, under two servers that archive nothing by themselves."""
    with Stack(tmp_path_factory.mktemp("archive"), redis_flavour) as stack:
        restore(FOLDER / "backup.gz", redis_url=stack.redis.url)
        servers = [stack.add_server("--no-rate-limits", "--no-archive") for _ in range(2)]
        yield stack.redis, *(server.grpc for server in servers)


def or_refusal(call, **fields):
    try:
        return call(**fields)
    except grpc.RpcError as error:
        return error_info(error).reason


def forked(player, game_id, version, seats):
    game = player.ForkGame(game_id=game_id, version=version, seats=[ME] * seats).game
    return list(game.owners), list(game.troops), game.turn_seat, game.rules


def answers(player, game_id, every):
    """What each call that reads a game says of it."""
    named = {"game_id": game_id}
    game = player.GetGame(**named).game
    stream = player.WatchGame(**named, after_version=0)
    streamed = watched_until(stream, game.version)
    stream.cancel()
    people = sum(bool(seat.player_id or seat.bot) for seat in game.seats)
    return {
        "game": game,
        "past": [player.GetGame(**named, version=n) for n in range(1, game.version, every)],
        "moves": all_moves(player, game_id, page_size=100),
        "another's sight": all_moves(player, game_id, sight_seat=2),
        "a stranger's": all_moves(Caller(player.address), game_id),
        "stream": streamed,
        "board": player.GetBoard(**named),
        "chat": player.ListChat(**named),
        "list": [listed for listed in player.ListGames().games if listed.id == game_id],
        "analysis": player.GetAnalysis(**named),
        "export": exported(player, game_id),
        "fork": or_refusal(forked, player=player, **named, version=game.version - 3, seats=people),
        "late move": or_refusal(player.Play, **named, command=RESIGN),
    }


def assert_reads_the_same(holding_off, player, game_id, every=40):
    """On the server that has it in its caches, and on one that has never seen it."""
    redis, _, cold = holding_off
    before = answers(player, game_id, every)
    assert not is_put_away(redis.client(), game_id)
    put_away(redis, game_id)
    for caller in (player, player.at(cold)):
        assert answers(caller, game_id, every) == before
    return before


def test_the_finished_game_in_release_1s_backup_reads_the_same(holding_off):
    then = load(FOLDER, "backup-contents")
    host = Caller(holding_off[1], then["tokens"][0])
    said = assert_reads_the_same(holding_off, host, then["finished"]["id"])
    assert_as_it_was(said["game"], then["finished"])
    assert said["export"] == (FOLDER / "export.json").read_bytes()
    assert not isinstance(said["fork"], str)


@pytest.mark.long
@pytest.mark.parametrize("mode", GAMES)
def test_a_stored_game_of_release_1_reads_the_same_at_every_version(holding_off, mode):
    (redis, warm, cold), fixture = holding_off, load(FOLDER, mode)
    game_id, players = fixture["game_id"], [Caller(warm, token) for token in fixture["tokens"]]
    # The backup has the last of them already.
    if not redis.client().exists(key("log", game_id)):
        send_to_redis(redis.client(), fixture["redis"])
    play_until(players, game_id, lambda game: False)
    players[0].SendChat(game_id=game_id, text="Good game")
    retry = {"game_id": game_id, "command": ASK, "request_id": "ask"}
    repeated = players[1].Play(**retry)

    assert_reads_the_same(holding_off, players[0], game_id, every=1)
    assert players[1].at(cold).Play(**retry) == repeated


@pytest.mark.long
def test_an_imported_game_and_one_in_fog_read_the_same(holding_off):
    redis, warm, cold = holding_off
    ada = Caller(warm).new_player()
    foggy = Record(ada.id, "b", "c", fog=True, round_limit=4).start().play_out().store(redis.url)
    data = assert_reads_the_same(holding_off, ada, foggy)["export"]
    game = imported(ada, data, request_id="once")
    assert_reads_the_same(holding_off, ada, game.id)
    assert imported(ada.at(cold), data, request_id="once") == game


def test_a_server_puts_a_game_away_under_open_streams_and_again_after_its_rematch(stack, ada, ben):
    client = stack.redis.client()
    created = {"seats": [ME, {"kind": "SEAT_KIND_OPEN"}], "request_id": "create"}
    lobby = ada.CreateGame(**created)
    game_id = lobby.game.id
    ben.JoinGame(game_id=game_id)
    ada.StartGame(game_id=game_id)
    stream = ben.WatchGame(game_id=game_id, after_version=0)
    resigning = {"game_id": game_id, "command": RESIGN, "request_id": "resign"}
    end = ada.Play(**resigning)
    watched_until(stream, end.game.version)
    wait_until_put_away(client, game_id)

    assert (ada.Play(**resigning), ada.CreateGame(**created)) == (end, lobby)
    rematch = ada.Rematch(game_id=game_id).game
    (link,) = watched_until(stream, end.game.version + 1)
    assert link.events[0].rematch_created.game_id == rematch.id
    wait_until_put_away(client, game_id)
    assert ben.Rematch(game_id=game_id).game.id == rematch.id
    ada.SendChat(game_id=game_id, text="Again")
    assert next(r.chat for r in stream if r.chat)[0].text == "Again"


def test_a_rematch_is_still_found_once_its_request_ids_have_expired(stack, ada, ben):
    game_id = open_table(ada, ben)
    ada.Play(game_id=game_id, command=RESIGN)
    rematch_id = ada.Rematch(game_id=game_id).game.id
    ben.Rematch(game_id=game_id)
    ada.StartGame(game_id=rematch_id)
    ada.Play(game_id=rematch_id, command=RESIGN)
    stack.redis.client().delete(key("requests", rematch_id))
    game = ben.Rematch(game_id=game_id).game
    assert (game.id, finished(game)) == (rematch_id, True)


@pytest.mark.long
def test_a_restored_game_waits_while_the_host_holds_off_and_is_then_swept_up(own_stack):
    game_id, client = load(FOLDER, "backup-contents")["finished"]["id"], own_stack.redis.client()
    restore(FOLDER / "backup.gz", redis_url=own_stack.redis.url)
    ada = Caller(own_stack.add_server("--no-archive").grpc).new_player()
    new = open_table(ada, ada)
    ada.Play(game_id=new, seat=1, command=RESIGN)
    hasten(client, new)
    heartbeat = key("heartbeat", "service")
    for _ in range(3):
        last = client.get(heartbeat)
        wait_until(lambda last=last: client.get(heartbeat) != last, "a round of due work")
    assert not is_put_away(client, new)

    own_stack.add_server()
    wait_until(lambda: is_put_away(client, new) and is_put_away(client, game_id), "a sweep")
