"""Release 1's server and today's on one Redis, as they are in the middle of an upgrade."""

import json
import time

import grpc
import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from kamchatka.bots import make_bot
from kamchatka.client import Client
from kamchatka.server.store.keys import key, tag_of
from tests.server.games.tables import all_moves, exported, finished, imported, play_one
from tests.server.rpcs import METHODS, Caller, error_info, open_table, refused, request_of
from tests.stack.process import wait_until
from tests.stack.rest import Caller as RestCaller

pytestmark = pytest.mark.long

DUE_WORK = ("due:clock", "due:bots")
MOVE = {"seat": 1, "command": {"resign": {}}}
# What a call needs besides the game's id, so that it is not refused as malformed.
OTHER_FIELDS = {
    "Play": MOVE,
    "ChangeTable": {"command": {"pause": {}}},
    "SendChat": {"text": "Hello"},
    "CreateSeatCode": {"seat": 1},
    "ReclaimSeat": {"code": "ABCD-EFGH"},
    "ForkGame": {"version": 2},
}


@pytest.fixture
def old_server(release_1, own_stack):
    return own_stack.add_server("--no-rate-limits", program=release_1.kamchatka)


def calls_that_name_a_game(release):
    files = FileDescriptorSet.FromString(
        (release.source / "proto/baseline.binpb").read_bytes()
    ).file
    messages = {
        f".{f.package}.{message.name}": message for f in files for message in f.message_type
    }

    def names_a_game(type_name):
        fields = messages[type_name].field if type_name in messages else ()
        return any(field.name == "game_id" or names_a_game(field.type_name) for field in fields)

    methods = [method for file in files for service in file.service for method in service.method]
    return [method.name for method in methods if names_a_game(method.input_type)]


def refusal_of(player, rpc, game_id):
    """Its reason and its sentence, or None if the call is served."""
    if rpc == "PlayMany":
        request = request_of(rpc, plays=[{"game_id": game_id, **MOVE}])
    else:
        request = request_of(rpc, game_id=game_id, **OTHER_FIELDS.get(rpc, {}))
    try:
        reply = player.send(rpc, request.SerializeToString())
        if METHODS[rpc].server_streaming:
            reply = next(reply)
    except grpc.RpcError as error:
        return error_info(error).reason, error.details()
    if rpc == "PlayMany" and reply.outcomes[0].HasField("refused"):
        return reply.outcomes[0].refused.reason, reply.outcomes[0].refused.detail
    return None


def stored(redis, game_id):
    with redis.client() as client:
        return (
            client.xrange(key("log", game_id)),
            client.get(key("listing", game_id)),
            client.xrange(key("chat", game_id)),
        )


def make_work_due(redis, game_id):
    with redis.client() as client:
        for work in DUE_WORK:
            client.zadd(tag_of(game_id) + work, {game_id: 1})


def due_times(redis, game_id):
    with redis.client() as client:
        return [client.zscore(tag_of(game_id) + work, game_id) for work in DUE_WORK]


def play_to_the_end(player, game_id):
    with Client(player.address, token=player.token, timeout=60) as client:
        client.run_bot(make_bot("normal", 1), game_id)
    return player.GetGame(game_id=game_id).game


def verify_by(release, file, data):
    file.write_bytes(data)
    return release.run("-m", "kamchatka.cli", "verify", file)


def test_release_1_neither_serves_nor_changes_a_game_of_format_2(release_1, own_stack, old_server):
    ada = Caller(own_stack.grpc).new_player()
    lobby = open_table(ada, bots=2, start=False)
    started = open_table(ada, bots=2, mode="MODE_SECRET_MISSION", round_limit=3, turn_seconds=3600)
    for game_id in (lobby, started):
        ada.SendChat(game_id=game_id, text="Before")
    # From here on, only release 1 could change anything.
    own_stack.server.stop()
    before = {game_id: stored(own_stack.redis, game_id) for game_id in (lobby, started)}
    assert all(all(parts) for parts in before.values())

    rpcs = calls_that_name_a_game(release_1)
    assert {"Play", "PlayMany", "WatchGame", "GetBoard", "ListChat"} <= set(rpcs)
    for game_id in before:
        too_new = (
            "GAME_CORRUPT",
            f"Move 1 of game {game_id} was stored by a later release; upgrade the server. "
            "Other games are not affected.",
        )
        refusals = {rpc: refusal_of(ada.at(old_server.grpc), rpc, game_id) for rpc in rpcs}
        assert refusals == dict.fromkeys(rpcs, too_new)
        make_work_due(own_stack.redis, game_id)
    wait_until(
        lambda: all(
            f"Work on game {game_id} is left alone" in old_server.log for game_id in before
        ),
        "release 1 to try the games' due work",
    )
    listed = ada.at(old_server.grpc).ListGames().games
    assert {summary.id for summary in listed} == set(before)
    assert not any(seat.cards or seat.HasField("mission") for g in listed for seat in g.seats)
    # No condition shows that nothing happens, so its scheduler gets a few more turns.
    time.sleep(3)
    assert {game_id: stored(own_stack.redis, game_id) for game_id in before} == before
    # Its work is put off, and not dropped.
    assert all(due and due > 1 for game_id in before for due in due_times(own_stack.redis, game_id))

    # Release 1 would go on taking the bots' turns from the queue, and putting them off.
    old_server.stop()
    own_stack.server.start()
    assert finished(play_to_the_end(ada, started))


def test_release_1_refuses_a_file_of_format_2_as_too_new(
    release_1, own_stack, old_server, tmp_path
):
    ada = Caller(own_stack.grpc).new_player()
    game_id = open_table(ada, ada, ada)
    for seat in (1, 2):
        ada.Play(game_id=game_id, seat=seat, command={"resign": {}})
    data = exported(ada, game_id)
    assert json.loads(data)["format_version"] == 2

    with refused("FILE_TOO_NEW", format="2") as caught:
        imported(ada.at(old_server.grpc), data)
    ended = verify_by(release_1, tmp_path / "game.json", data)
    assert (ended.returncode, ended.stderr) == (1, f"kamchatka: {caught.value.details()}\n")


def test_the_two_releases_take_turns_in_a_game_of_edition_1(own_stack, old_server):
    then = Caller(old_server.grpc).new_player()
    now = then.at(own_stack.grpc)
    game_id = open_table(then, then, then)
    start = now.GetGame(game_id=game_id).game.version
    for player in (now, then) * 40:
        play_one(player, game_id)
    ours, theirs = (player.GetGame(game_id=game_id).game for player in (now, then))
    assert (ours.rules_version, ours.version) == (1, start + 80)
    for field in ("version", "phase", "turn_seat", "owners", "troops"):
        assert getattr(ours, field) == getattr(theirs, field)


def test_a_game_of_release_1_ends_on_todays_server_and_stays_release_1s(
    release_1, own_stack, old_server, tmp_path
):
    then = Caller(old_server.grpc).new_player()
    game_id = open_table(then, bots=2, round_limit=20)
    wait_until(lambda: then.GetGame(game_id=game_id).game.waiting_for == [1], "the first turn")
    play_one(then, game_id)
    old_server.stop()

    now = then.at(own_stack.add_server("--no-rate-limits", "--no-archive").grpc)
    end = play_to_the_end(now, game_id)
    assert finished(end)

    old_server.start()
    served = then.GetGame(game_id=game_id).game
    for field in ("version", "phase", "winners", "owners", "troops"):
        assert getattr(served, field) == getattr(end, field)
    assert len(all_moves(then, game_id)) == end.version
    data = exported(now, game_id)
    assert data == exported(then, game_id)
    ended = verify_by(release_1, tmp_path / "game.json", data)
    assert ended.returncode == 0, ended.stderr


def test_todays_gateway_says_that_release_1s_server_lacks_a_call(own_stack, old_server):
    with RestCaller(own_stack.add_gateway(old_server).url) as stranger:
        assert stranger.get("/v1/server").is_success
        reply = stranger.get("/v1/options")
    assert (reply.status_code, reply.json()["reason"]) == (404, "ROUTE_NOT_FOUND")
    assert "older" in reply.json()["detail"]
