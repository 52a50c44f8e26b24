"""Invitations, unique names, players from before, and TVs."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from kamchatka.rules import Refusal
from kamchatka.server.codes import clean_code
from kamchatka.server.owner.authority import Owner
from kamchatka.server.owner.invite_codes import InviteCodes
from kamchatka.server.players.accounts import Players
from kamchatka.server.players.members import doubt_index
from kamchatka.server.store.keys import key
from kamchatka.server.wiring import controls_without_server
from kamchatka.v1.admin_pb2 import CreateInviteCodeRequest, ListInviteCodesRequest
from tests.server.owner.club import CLUB_URL
from tests.server.rpcs import open_table, refused, succeeds


def listed(club):
    return {invite.id: invite.uses_left for invite in club.admin.ListInviteCodes().invites}


def test_becoming_a_player_needs_an_invitation_however_it_is_typed(club):
    assert club.stranger.GetServer().members_only
    with refused("INVITATION_REQUIRED"):
        club.stranger.CreatePlayer(name="Uninvited", invite_code=" ")
    made = club.admin.CreateInviteCode()
    assert made.link == f"{CLUB_URL}/join#invite={made.code}"
    typed = f" {made.code.lower().replace('-', ' ')}\r\n"
    assert not club.stranger.CreatePlayer(name="Invited", invite_code=typed).player.admin
    with refused("CODE_NOT_FOUND"):
        club.stranger.CreatePlayer(name="Too late", invite_code=made.code)
    assert made.invite.id not in listed(club)


def test_a_crowd_gets_no_more_than_an_invitations_uses_nor_one_name_twice(club):
    def joined(code, names):
        def join(name):
            return succeeds(lambda: club.stranger.CreatePlayer(name=name, invite_code=code))

        with ThreadPoolExecutor(8) as threads:
            return sum(map(bool, threads.map(join, names)))

    assert joined(club.admin.CreateInviteCode(uses=3).code, [f"Crowd {n}" for n in range(8)]) == 3
    assert joined(club.code, ["Twin"] * 8) == 1


def test_a_name_is_one_members_whatever_its_case_and_spaces(club):
    first, other = club.member("Åse Straße"), club.member()
    made = club.admin.CreateInviteCode()
    for name in ("åse strasse", " ÅSE   STRASSE", "A\u030aseStraße", "Åse\u00a0Stra\u200dße"):
        with refused("NAME_TAKEN"):
            club.stranger.CreatePlayer(name=name, invite_code=made.code)
        with refused("NAME_TAKEN"):
            other.UpdatePlayer(name=name)
    assert listed(club)[made.invite.id] == 1
    first.UpdatePlayer(name="ÅSE STRASSE")
    first.UpdatePlayer(name="Åse B")
    other.UpdatePlayer(name="Åse Straße")
    found = club.admin.ListAllPlayers(name=" åSE").players
    assert [player.id for player in found] == [first.id, other.id]


def test_an_invitation_ends_when_it_is_revoked_or_its_maker_is_no_admin_any_more(club):
    deputy = club.member()
    club.admin.MakeAdmin(player_id=deputy.id)
    by_id, by_code = club.admin.CreateInviteCode(), club.admin.CreateInviteCode()
    way_back = deputy.CreateInviteCode(admin=True)
    club.admin.RevokeInviteCode(invite_id=by_id.invite.id.lower())
    club.admin.RevokeInviteCode(invite_id=by_code.code)
    club.admin.UnmakeAdmin(player_id=deputy.id)
    with refused("NOT_ADMIN"):
        deputy.ListActs()
    for made in (by_id, by_code, way_back):
        with refused("CODE_NOT_FOUND"):
            club.stranger.CreatePlayer(name="Revoked", invite_code=made.code)


@pytest.mark.parametrize("fields", [{"uses": -1}, {"uses": 1001}, {"days": 366}])
def test_an_invitation_is_within_the_limits(club, fields):
    with refused("INVALID_FIELD", field=next(iter(fields))):
        club.admin.CreateInviteCode(**fields)


async def test_an_invitation_expires_and_its_code_is_not_stored(database, monkeypatch):
    invites = controls_without_server(database, CLUB_URL).invite_codes
    made = await invites.CreateInviteCode(CreateInviteCodeRequest(days=2), Owner())
    stored = await database.call("HGETALL", key("invite-codes", "club"))
    assert clean_code(made.code).encode() not in b"".join(stored)

    async def later(_):
        return made.invite.create_time.ToMilliseconds() + 2 * 24 * 3600_000

    monkeypatch.setattr(InviteCodes, "_now_ms", later)
    with pytest.raises(Refusal, match="expired"):
        async with invites.admitting(made.code, "an address"):
            pass
    assert not (await invites.ListInviteCodes(ListInviteCodesRequest(), Owner())).invites


async def test_players_from_before_are_listed_in_pages_and_keep_their_names(database):
    players = Players(database, unique_names=True)
    gone, _ = await players.create("Gone", False, "")
    await database.call("DEL", key("player", gone))
    for number, name in enumerate(["Cy", "ann", "Ann", "Bo", "Annika"]):
        await database.call("HSET", key("player", f"{number:016}"), "name", name, "program", 0)
    await doubt_index(database)

    first, token = await players.members.page("", 3)
    rest, end = await players.members.page("", 3, token)
    assert [member.name for member in first + rest] == ["ann", "Ann", "Annika", "Bo", "Cy"]
    assert (end, await players.members.count()) == ("", 5)
    await players.rename(first[0].id, "ANN")
    with pytest.raises(Refusal, match="Another member"):
        await players.create("bo", False, "")


def test_a_tv_and_a_members_own_table_screen_see_what_a_spectator_does(club):
    host, guest = club.members(2)
    game_id = open_table(host, guest, bots=1, mode="MODE_SECRET_MISSION")
    code = host.CreateTransferCode(screen=True).code
    with refused("CODE_NOT_FOUND"):
        guest.FindCode(code=code)
    screen = club.stranger.sign_in(code)
    own_screen = host.at(host.address)
    own_screen.token = f"spectator.{host.token}"
    for watcher in (screen, own_screen):
        game = watcher.GetGame(game_id=game_id).game
        assert not game.viewer_seat and not any(seat.HasField("mission") for seat in game.seats)
        with refused("TOKEN_REQUIRED"):
            watcher.GetGame(game_id=game_id, seat=1)
    assert host.GetGame(game_id=game_id).game.seats[0].HasField("mission")

    stream = screen.WatchGame(game_id=game_id)
    next(stream)
    (listed_tv,) = [device for device in host.ListDevices().devices if device.screen]
    host.RevokeDevice(device_id=listed_tv.id)
    host.SendChat(game_id=game_id, text="Not for the TV")
    with refused("TOKEN_INVALID"):
        list(stream)
