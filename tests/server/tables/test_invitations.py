"""Finding a player by name, and keeping a seat for it."""

import pytest

from kamchatka.server.codes import new_code
from kamchatka.server.limits import RATES
from kamchatka.server.store.keys import key
from kamchatka.v1.game_pb2 import SEAT_KIND_OPEN, WAIT_REASON_ACCEPT
from tests.server.games.records import open_store
from tests.server.games.tables import EASY, ME, OPEN, RESIGN, exported, imported
from tests.server.rpcs import open_table, refused
from tests.server.tables.listing import kept_for, table


def found(caller, name=""):
    return [(one.player_id, one.recent) for one in caller.ListOpponents(name=name).opponents]


def test_recent_opponents_come_before_other_members_of_that_name(stranger, ada):
    surname = new_code(8)
    first, met = (stranger.new_player(f"{surname} {name}") for name in ("Ann", "Zoe"))
    assert found(ada) == []
    open_table(ada, met)
    assert found(ada) == [(met.id, True)]
    assert found(ada, f" {surname.lower()} ") == [(met.id, True), (first.id, False)]
    assert found(first, surname) == [(met.id, False)]


async def test_a_banned_player_is_neither_found_nor_asked(stack, stranger, ada):
    name = new_code(8)
    rogue = stranger.new_player(name)
    game_id = open_table(ada, rogue)
    ada.Play(game_id=game_id, command=RESIGN)
    async with open_store(stack.redis.url) as store:
        await store.database.call("HSET", key("player", rogue.id), "banned", 1)
    assert found(ada) == found(ada, name) == []
    with refused("PLAYER_NOT_FOUND"):
        ada.InvitePlayer(game_id=table(ada).id, player_id=rogue.id)
    with refused("PLAYER_NOT_FOUND"):
        table(ada, ME, kept_for(rogue))
    assert ada.Rematch(game_id=game_id).game.seats[1].kind == SEAT_KIND_OPEN


def test_an_invitation_waits_in_the_guests_list_until_it_is_declined(ada, stranger):
    namesake, game_id = stranger.new_player("Ada"), table(ada).id
    ada.InvitePlayer(game_id=game_id, player_id=f" {namesake.id.lower()} ")
    (asking,) = namesake.ListGames(needs_me=True).games
    assert [wait.reason for wait in asking.waits] == [WAIT_REASON_ACCEPT]
    assert (asking.invited_player_ids, asking.seats[1].name) == ([namesake.id], "Ada 2")
    namesake.ChangeTable(game_id=game_id, command={"leave": {}})
    assert not namesake.ListGames().games
    with refused("ALREADY_ASKED"):
        ada.InvitePlayer(game_id=game_id, player_id=namesake.id)


def test_a_rematch_is_no_way_to_start_a_game_with_somebody_who_never_said_yes(ada, ben):
    game_id = table(ada, ME, kept_for(ben)).id
    ada.ChangeTable(game_id=game_id, command={"call_off": {}})
    assert ada.Rematch(game_id=game_id).game.seats[1].kind == SEAT_KIND_OPEN


def test_an_organiser_keeps_seats_for_others_and_their_game_verifies(ada, ben, cleo):
    game_id = table(ada, kept_for(ben), OPEN, rated=True).id
    ada.InvitePlayer(game_id=game_id, player_id=cleo.id)
    ben.ChangeTable(game_id=game_id, command={"accept": {"entropy": "b"}})
    game = cleo.JoinGame(game_id=game_id).game
    assert (game.round, game.host_player_id) == (1, ada.id)
    assert {seat.player_id for seat in game.seats} == {ben.id, cleo.id, ""}
    ended = ben.Play(game_id=game_id, command=RESIGN).game
    assert imported(ada, exported(ada, game_id)).winners == ended.winners


@pytest.mark.parametrize(
    ("seat", "reason"),
    [({"player_id": "nobody"}, "PLAYER_NOT_FOUND"), ({"player_id": "x"} | EASY, "INVALID_FIELD")],
)
def test_a_seat_is_kept_only_for_a_player(ada, seat, reason):
    with refused(reason):
        table(ada, ME, seat)


def test_invitations_have_a_rate(ada, ben, cleo, limited_server):
    host = ada.at(limited_server.grpc)

    def invite_many():
        for _ in range(RATES["invitations"]):
            table(host, kept_for(ben), kept_for(cleo))

    with refused("RATE_LIMITED", name="invitations_per_minute"):
        invite_many()
