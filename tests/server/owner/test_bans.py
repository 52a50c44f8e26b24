import queue

from kamchatka.v1 import admin_pb2, game_service_pb2, game_service_pb2_grpc
from tests.server.games.tables import OPEN
from tests.server.owner.club import CLUB_URL
from tests.server.rpcs import open_table, refused
from tests.server.tables.listing import open_ids, table
from tests.stack.rest import Caller as RestCaller
from tests.stack.rest import refusal


def test_a_ban_on_one_server_ends_every_kind_of_stream_on_another(club):
    cheat, other = club.members(2)
    # It only watches, so no move of the ban's wakes its streams.
    game_id = open_table(other, start=False, bots=1)
    streams = [cheat.WatchGame(game_id=game_id), cheat.WatchGames()]
    plays = queue.Queue()
    plays.put(game_service_pb2.PlayManyRequest())
    stub = game_service_pb2_grpc.GameServiceStub(cheat.channel)
    bearer = ("authorization", f"Bearer {cheat.token}")
    streams.append(stub.PlayMany(iter(plays.get, None), metadata=[bearer], timeout=60))
    bystander = other.WatchGame(game_id=game_id)
    for stream in (*streams, bystander):
        next(stream)
    second = club.stack.add_server("--members-only", "--public-url", CLUB_URL)
    with RestCaller(club.stack.url, headers=[bearer]) as rest:
        with rest.watch(f"/v1/games/{game_id}/stream") as relayed:
            next(relayed)
            assert club.admin.at(second.grpc).BanPlayer(player_id=cheat.id).player.banned
            assert not any(data["moves"] for _, data in relayed)
        assert refusal(rest.get("/v1/games")) == (403, "BANNED")
    second.kill()
    for stream in streams:
        with refused("BANNED"):
            list(stream)
    plays.put(None)
    other.SendChat(game_id=game_id, text="Still here")
    assert next(response for response in bystander if response.chat)
    bystander.cancel()
    assert "Traceback" not in club.stack.server.log


def test_a_banned_player_leaves_its_lobbies_and_is_away_until_it_is_let_back(club):
    cheat, other = club.members(2)
    lobby, live = open_table(cheat, other, start=False), open_table(other, cheat)
    club.admin.BanPlayer(player_id=f" {cheat.id.lower()} ")
    act = club.last_act()
    assert (act.kind, act.admin.name, act.player.id) == (
        admin_pb2.ACT_KIND_BAN,
        "The admin",
        cheat.id,
    )
    left = other.GetGame(game_id=lobby).game
    assert (left.host_player_id, left.seats[0].player_id) == (other.id, "")
    assert other.GetGame(game_id=live).game.seats[1].away
    with refused("BANNED"):
        cheat.Play(game_id=live, command={"come_back": {}})
    club.admin.UnbanPlayer(player_id=cheat.id)
    assert not cheat.Play(game_id=live, command={"come_back": {}}).game.seats[1].away


def test_an_admin_bans_neither_itself_nor_nobody(club):
    with refused("INVALID_FIELD", field="player_id"):
        club.admin.BanPlayer(player_id=club.admin.id)
    with refused("PLAYER_NOT_FOUND"):
        club.admin.BanPlayer(player_id="nobody")


def test_a_server_that_is_open_to_all_has_admins_calls_for_admins_only(ada, stranger):
    with refused("NOT_ADMIN"):
        ada.MakeAdmin(player_id=ada.id)
    with refused("TOKEN_REQUIRED"):
        stranger.ListAllPlayers()
    assert not stranger.GetServer().members_only


def test_a_banned_players_tables_leave_the_list(club):
    cheat, other = club.members(2)
    opened = {table(cheat, listed=True).id, table(cheat, OPEN, OPEN, listed=True).id}
    assert opened <= set(open_ids(other))
    club.admin.BanPlayer(player_id=cheat.id)
    assert opened.isdisjoint(open_ids(other))
