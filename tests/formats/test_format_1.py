"""What the first release stored must open, and play on, in every later one."""

import time

import pytest

from kamchatka.cli.backup import restore
from kamchatka.gamefile import read_game, verify
from kamchatka.v1.game_service_pb2_grpc import GameServiceStub
from tests.formats.fixtures import assert_as_it_was, folder_of, load, send_to_redis
from tests.formats.playing import ASK, assert_plays_on_and_verifies
from tests.server.rpcs import Caller, request_of
from tests.stack.process import wait_until

FOLDER = folder_of(1)
GAMES = ("classic", "secret-mission", "two-player", "capitals")


@pytest.mark.parametrize("mode", GAMES)
def test_a_stored_game_has_every_state_as_it_was_and_plays_on(stack, mode):
    fixture = load(FOLDER, mode)
    send_to_redis(stack.redis.client(), fixture["redis"])
    game_id, players = fixture["game_id"], [Caller(stack.grpc, t) for t in fixture["tokens"]]

    for version, then in enumerate(fixture["served"], 1):
        assert_as_it_was(players[0].GetGame(game_id=game_id, version=version).game, then)
    repeated = players[1].Play(game_id=game_id, command=ASK, request_id="ask")
    assert repeated.move.version < len(fixture["served"])
    assert_plays_on_and_verifies(players, game_id)


def test_an_export_verifies_and_imports(stack):
    data, then = (FOLDER / "export.json").read_bytes(), load(FOLDER, "backup-contents")["finished"]
    assert list(verify(read_game(data)).troops) == then["troops"]
    ada = Caller(stack.grpc).new_player()
    imported = GameServiceStub(ada.channel).ImportGame(
        iter([request_of("ImportGame", chunk=data)]),
        metadata=[("authorization", f"Bearer {ada.token}")],
    )
    kept = ("version", "owners", "troops", "winners", "seed", "rules")
    assert_as_it_was(imported.game, {name: then[name] for name in kept})


def test_a_backup_restores_with_its_players_and_its_games_play_on(own_stack):
    then = load(FOLDER, "backup-contents")
    restore(FOLDER / "backup.gz", redis_url=own_stack.redis.url)
    host, _ = players = [Caller(own_stack.grpc, token) for token in then["tokens"]]

    assert_as_it_was(host.ListDevices(), then["devices"])
    assert_as_it_was(host.ListChat(game_id=then["in_play"]), then["chat"])
    assert_as_it_was(host.GetGame(game_id=then["finished"]["id"]).game, then["finished"])
    assert [game.id for game in host.ListGames().games] == then["games"]
    (result,) = wait_until(lambda: host.ListResults(player_id="me").results, "the old result")
    (listed,) = [game for game in host.ListGames().games if game.id == result.game_id]
    assert (result.game_id, result.rated) == (then["finished"]["id"], False)
    assert [seat.number for seat in listed.seats if seat.place == 1] == then["finished"]["winners"]
    assert host.GetServer().push_key == then["push_key"]
    assert host.sign_in(then["recovery_key"]).id == host.GetPlayer().player.id
    assert_plays_on_and_verifies(players, then["in_play"])

    # However old the backup is, a game on the clock gets that time back and loses no turn.
    timed = {"game_id": then["on_the_clock"]}
    wait_until(lambda: host.GetGame(**timed).game.deadline.seconds > time.time(), "the clock")
    moves = host.ListMoves(**timed, after_version=3).moves
    assert {event.WhichOneof("kind") for move in moves for event in move.events} <= {
        "clock_extended"
    }
