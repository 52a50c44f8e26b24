"""What release 1.1 stored must open, and play on, in every later one."""

import time
from dataclasses import replace

import pytest

from kamchatka.cli.backup import restore
from kamchatka.gamefile import read_game, verify
from kamchatka.server.backup.file import Writer, read_records
from kamchatka.server.store.keys import key
from tests.formats.fixtures import (
    assert_as_it_was,
    assert_same_answers,
    folder_of,
    load,
    send_to_redis,
)
from tests.formats.playing import assert_plays_on_and_verifies
from tests.server.games.tables import RESIGN, events_of, exported, game_when, imported
from tests.server.results.games import result_of
from tests.server.rpcs import Caller, refused
from tests.stack.stack import Stack

FOLDER = folder_of(2)
CLUB = load(FOLDER, "backup-contents")


def without_expiry(backup, path):
    """A copy in which codes, which last minutes or a day, still work."""
    with path.open("wb") as file:
        writer = Writer(file, 0)
        for record in read_records(backup):
            writer.write(replace(record, expire_ms=0))
        writer.finish()
    return path


@pytest.fixture(scope="module")
def club(tmp_path_factory, redis_flavour):
    """Restored, and held to its answers before any test changes them. Stored games join it."""
    folder = tmp_path_factory.mktemp("club")
    with Stack(folder, redis_flavour) as stack:
        restore(without_expiry(FOLDER / "backup.gz", folder / "backup"), redis_url=stack.redis.url)
        assert_same_answers(lambda token: Caller(stack.grpc, token), CLUB["answers"])
        yield stack


@pytest.fixture
def members(club):
    return [Caller(club.grpc, CLUB["tokens"][name]) for name in ("ida", "jon", "kim")]


def opened(stack, name):
    """The game's id and its players, once it has told them and a spectator what it told then."""
    fixture = load(FOLDER, name)
    send_to_redis(stack.redis.client(), fixture["redis"])
    assert_same_answers(lambda token: Caller(stack.grpc, token), fixture["answers"])
    return fixture["game_id"], [Caller(stack.grpc, token) for token in fixture["tokens"]]


@pytest.mark.parametrize("name", ["eight-in-fog", "guarded-table", "helped"])
def test_a_stored_game_is_as_it_was_and_plays_on(club, name):
    game_id, players = opened(club, name)
    assert_plays_on_and_verifies(players, game_id)


def test_a_stored_invitation_is_accepted_and_its_game_is_rated(club):
    game_id, (host, guest) = opened(club, "invited")
    guest.ChangeTable(game_id=game_id, command={"accept": {}})
    assert_plays_on_and_verifies([host, guest], game_id)
    assert result_of(host, game_id).rated


def test_an_archived_game_is_as_it_was_and_gives_the_same_file(club):
    game_id, (host, _) = opened(club, "archived")
    assert club.redis.client().hexists(key("log", game_id), "tail")
    assert read_game(exported(host, game_id)) == read_game((FOLDER / "export.json.gz").read_bytes())


def test_an_export_verifies_and_imports_with_its_board(stack):
    data = (FOLDER / "export.json.gz").read_bytes()
    then = load(FOLDER, "archived")["answers"][-1]["reply"]["game"]
    assert list(verify(read_game(data)).troops) == then["troops"]
    ada = Caller(stack.grpc).new_player()
    kept = ("owners", "troops", "winners", "seed", "rules")
    assert_as_it_was(imported(ada, data), {name: then[name] for name in kept})
    assert ada.GetDrawing(board_id=then["rules"]["board_id"]).drawing.territories


def test_a_backups_keys_codes_and_bans_hold(club, members):
    (ida, *_), stranger, codes = members, Caller(club.grpc), CLUB["codes"]
    assert stranger.GetServer().push_key == CLUB["push_key"]
    signed_in = {stranger.sign_in(codes[kind]).id for kind in ("recovery", "transfer")}
    assert signed_in == {ida.GetPlayer().player.id}
    newcomer = stranger.new_player("Liv", invite_code=codes["invitation"])
    assert newcomer.ReclaimSeat(**codes["seat"]).game.viewer_seat == 2
    assert Caller(club.grpc, codes["screen_token"]).GetGame(game_id=CLUB["teams"]).game.id
    with refused("BANNED"):
        Caller(club.grpc, CLUB["banned_token"]).GetPlayer()


def test_a_backups_games_play_on_and_its_ratings_go_on(members):
    ida, _, kim = members
    assert_plays_on_and_verifies(members, CLUB["teams"])

    before = ida.GetRecord(player_id="me").standing
    assert ida.FindGame(turn_seconds=86_400, rated=True).game.id == CLUB["open_table"]
    kim.Play(game_id=CLUB["open_table"], command=RESIGN)
    result_of(ida, CLUB["open_table"])
    after = ida.GetRecord(player_id="me").standing
    assert (after.games, after.rating > before.rating) == (before.games + 1, True)


def test_a_backups_game_on_the_clock_loses_no_turn(members):
    ida, game_id = members[0], CLUB["on_the_clock"]
    assert game_when(ida, game_id, lambda game: game.deadline.seconds > time.time()).turn_seat == 2
    assert not events_of(ida.ListMoves(game_id=game_id).moves, "seat_timed_out")
