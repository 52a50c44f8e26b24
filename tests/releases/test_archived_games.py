"""Release 1 beside a server that puts its finished games away."""

import time

import pytest

from kamchatka.server.store.keys import key
from tests.releases.test_rolling_upgrade import (
    calls_that_name_a_game,
    due_times,
    make_work_due,
    refusal_of,
)
from tests.server.archive.putting_away import put_away
from tests.server.games.tables import ME, RESIGN, all_moves
from tests.server.rpcs import Caller, refused
from tests.stack.process import wait_until
from tests.stack.stack import Stack

pytestmark = pytest.mark.long

CREATE = {"seats": [ME] * 3, "rules": {"setup": "SETUP_AUTOMATIC"}, "request_id": "create"}


def ended_game(player):
    game_id = player.CreateGame(**CREATE).game.id
    player.StartGame(game_id=game_id)
    for seat in (1, 2):
        player.Play(game_id=game_id, seat=seat, command=RESIGN)
    return game_id


def stored(redis, game_id):
    with redis.client() as client:
        hashes = [client.hgetall(key(kind, game_id)) for kind in ("log", "requests")]
        return *hashes, client.get(key("listing", game_id))


@pytest.mark.parametrize("cache", ["warm", "cold"])
def test_release_1_refuses_an_archived_game_and_leaves_it_as_it_is(release_1, own_stack, cache):
    old, redis = (
        own_stack.add_server("--no-rate-limits", program=release_1.kamchatka),
        own_stack.redis,
    )
    ada = Caller(old.grpc).new_player()
    game_id = ended_game(ada)
    moves = all_moves(ada, game_id)
    put_away(redis, game_id)
    before = stored(redis, game_id)
    if cache == "cold":
        old.restart()

    rpcs = calls_that_name_a_game(release_1)
    reasons = {rpc: (refusal_of(ada, rpc, game_id) or ["served"])[0] for rpc in rpcs}
    assert reasons == dict.fromkeys(rpcs, "GAME_CORRUPT")
    # This request is bound to the game's id, and would found the game if it seemed to be gone.
    with refused("GAME_CORRUPT"):
        ada.CreateGame(**CREATE)
    redis.client().delete(key("requests", game_id))
    with refused("GAME_CORRUPT"):
        ada.CreateGame(**CREATE)
    redis.client().hset(key("requests", game_id), mapping=before[1])
    assert [game.id for game in ada.ListGames().games] == [game_id]
    make_work_due(redis, game_id)
    wait_until(lambda: f"Work on game {game_id} is left alone" in old.log, "its due work")
    # No condition shows that nothing happens, so its scheduler gets a few more turns.
    time.sleep(2)
    assert all(due_times(redis, game_id))
    assert stored(redis, game_id) == before
    served = all_moves(ada.at(own_stack.grpc), game_id)
    assert [move.events for move in served] == [move.events for move in moves]


def test_release_1_does_not_open_an_archived_rematch_again(release_1, own_stack):
    old = own_stack.add_server("--no-rate-limits", program=release_1.kamchatka)
    ada = Caller(old.grpc).new_player()
    game_id = ended_game(ada)
    rematch_id = ada.Rematch(game_id=game_id).game.id
    ada.ChangeTable(game_id=rematch_id, command={"call_off": {}})
    put_away(own_stack.redis, rematch_id)
    before = stored(own_stack.redis, rematch_id)
    old.restart()
    with refused("GAME_CORRUPT", game_id=rematch_id):
        ada.Rematch(game_id=game_id)
    assert stored(own_stack.redis, rematch_id) == before


def test_release_1s_backup_and_restore_carry_an_archived_game(release_1, own_stack, tmp_path):
    ada = Caller(own_stack.grpc).new_player()
    game_id = ended_game(ada)
    moves = all_moves(ada, game_id)
    put_away(own_stack.redis, game_id)
    with Stack(tmp_path / "restored") as other:
        for verb, redis in (("backup", own_stack.redis), ("restore", other.redis)):
            done = release_1.run(
                "-m", "kamchatka.cli", verb, tmp_path / "saved", "--redis-url", redis.url
            )
            assert "1 game" in done.stdout, done.stderr
        assert all_moves(ada.at(other.grpc), game_id) == moves
