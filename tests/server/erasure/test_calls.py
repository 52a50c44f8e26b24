"""Downloading one's data, and the owner's ways to erase a player."""

import json
import subprocess

import pytest

from kamchatka.client import Client, NotSignedIn
from kamchatka.server.store.keys import key
from kamchatka.v1.admin_pb2 import ACT_KIND_ERASE
from tests.server.erasure.scene import NAME
from tests.server.erasure.traces import in_folder
from tests.server.games.tables import ME, OPEN, RESIGN, front_line, game_when
from tests.server.rpcs import Caller, refused
from tests.stack.process import KAMCHATKA, clean_environment, wait_until
from tests.stack.serve import Serve

RATED = {"seats": [ME, OPEN], "rules": {"turn_seconds": 180}, "rated": True}


def rated_game(winner, loser):
    game_id = winner.CreateGame(**RATED).game.id
    loser.JoinGame(game_id=game_id)
    loser.Play(game_id=game_id, command=RESIGN)
    wait_until(lambda: loser.ListResults(player_id="me").results, "the result")
    return game_id


def test_a_player_gets_its_own_data_and_no_secret(stack, ada, ben, cleo):
    rated, playing = rated_game(ada, ben), front_line(ada, ben, cleo)
    ada.SendChat(game_id=playing, text="Mine, with 🐻")
    ben.SendChat(game_id=playing, text="For Ada", to_player_id=ada.id)
    ben.SendChat(game_id=playing, text="For Cleo", to_player_id=cleo.id)
    ada.CreateRecoveryKey()
    ada.MutePlayer(player_id=cleo.id)
    with Client(stack.grpc, token=ada.token) as client:
        file = client.export_player()
    data = json.loads(file)

    assert (data["player"]["name"], data["has_recovery_key"]) == ("Ada", True)
    assert [device["id"] for device in data["devices"]] == [ada.ListDevices().devices[0].id]
    assert [game["game"]["id"] for game in data["games"]] == [playing, rated]
    assert [said["text"] for said in data["games"][0]["chat"]] == ["Mine, with 🐻", "For Ada"]
    assert [result["game_id"] for result in data["results"]] == [rated]
    assert data["muted_player_ids"] == [cleo.id]
    assert not any(secret in file for secret in (b"For Cleo", b"seed", b"token", b'"cards"'))


def test_an_admin_erases_a_player_with_its_rating_and_the_act_is_recorded(own_stack):
    stranger, store = Caller(own_stack.grpc), own_stack.redis.client()
    admin, ada, ben, cleo = map(stranger.new_player, ("Olga", "Ada", "Ben", "Cleo"))
    store.hset(key("player", admin.id), "admin", 1)
    rated_game(ada, ben)
    teams = ada.CreateGame(seats=[ME, OPEN, OPEN, OPEN], rules={"team_size": 2}).game.id
    for guest in (ben, cleo, cleo):
        guest.JoinGame(game_id=teams)
    ada.StartGame(game_id=teams)
    ben.MutePlayer(player_id=ada.id)
    ratings = {row.player.id: row.rating for row in ada.ListStandings().standings}

    rivals = admin.CreateGame(**RATED).game.id
    cleo.JoinGame(game_id=rivals)
    with refused("OWN_GAME", game_id=rivals):
        admin.ErasePlayer(player_id=cleo.id)
    with refused("NOT_ADMIN"):
        ada.ErasePlayer(player_id=ben.id)
    with Client(own_stack.grpc, token=admin.token) as client:
        client.erase_player(f" {ben.id.lower()} ")
    with refused("PLAYER_NOT_FOUND"):
        admin.ErasePlayer(player_id=ben.id)
    (act,) = admin.ListActs().acts
    assert (act.kind, act.player.id, act.player.name) == (ACT_KIND_ERASE, ben.id, "")
    seat = game_when(ada, teams, lambda game: game.seats[1].name == "Anonymous").seats[1]
    assert (seat.away, seat.resigned) == (True, False)
    wait_until(lambda: not list(store.scan_iter(f"*{ben.id}*")), "its keys to go")
    assert {row.player.id: row.rating for row in ada.ListStandings().standings} == {
        ada.id: ratings[ada.id]
    }

    with Client(own_stack.grpc, token=cleo.token) as client:
        client.delete_player()
        assert not client.token
    with Client(own_stack.grpc, token=cleo.token) as client, pytest.raises(NotSignedIn):
        client.get_player()


@pytest.mark.long
@pytest.mark.parametrize("running", [False, True])
def test_the_command_returns_once_the_files_are_clean(tmp_path, running):
    serve = Serve(tmp_path).start()
    try:
        zed = Caller(serve.grpc).new_player(NAME)
        front_line(zed, zed, zed)
        if not running:
            serve.stop()
        (serve.data_dir / "redis" / "temp-rewriteaof-1.aof").write_text(NAME)
        assert len(in_folder(serve.data_dir, [NAME])) == 2
        command = [*KAMCHATKA, "admin", "erase", zed.id, "--data-dir", serve.data_dir]
        done = subprocess.run(command, env=clean_environment(), capture_output=True, check=True)
        assert done.stdout.startswith(f"Erased {zed.id}.".encode())
        assert in_folder(serve.data_dir, [NAME]) == {}
    finally:
        serve.stop()
