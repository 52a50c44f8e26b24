"""`kamchatka admin`, `kamchatka bot --invite`, the Python client, and backups."""

import json
import subprocess

import pytest
from typer.testing import CliRunner

from kamchatka.cli.commands import build_app
from kamchatka.client import ActKind, Client, NotAllowed
from kamchatka.hosting.failure import Failure
from tests.client.test_bot_command import run_bot  # noqa: F401
from tests.server.owner.club import CLUB_URL
from tests.server.rpcs import Caller, open_table, refused
from tests.stack.process import KAMCHATKA, clean_environment, wait_until
from tests.stack.serve import Serve


def kamchatka(*words):
    app = build_app([words[0]])
    done = CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


@pytest.fixture
def admin(club):
    return lambda *words: kamchatka("admin", *words, "--redis-url", club.stack.redis.url)


def test_the_owner_sees_and_acts_from_the_terminal(club, admin):
    invite = json.loads(admin("invite", "--json"))
    assert invite["link"] == f"{CLUB_URL}/join#invite={invite['code']}"
    assert invite["invite"]["id"] in admin("invitations")
    ann, bo = club.stranger.new_player("Terminal", invite_code=invite["code"]), club.member()
    assert admin("players", "term").split() == [ann.id, "-", "Terminal", "1", "player"]
    game_id = open_table(ann, bo)
    said = ann.SendChat(game_id=game_id, text="Rude").message
    bo.ReportMessage(game_id=game_id, message_id=said.id)
    assert f"{game_id} {said.id}  Terminal ({ann.id}): Rude" in admin("reports")
    admin("dismiss", game_id, said.id)
    assert "Terminal: Rude" in admin("chat", game_id.lower())
    admin("remove-message", game_id, said.id)
    admin("stand-in", game_id, 1)
    assert "Terminal (away)" in admin("games", "--player", ann.id, "--unfinished")
    assert (
        club.stranger.sign_in(json.loads(admin("recover", ann.id, "--json"))["code"]).id == ann.id
    )
    admin("end", game_id)
    admin("delete", game_id)
    acts = json.loads(admin("record", "--json"))["acts"][:7]
    done = "DELETE_GAME END_GAME RECOVER STAND_IN REMOVE_MESSAGE DISMISS_REPORT INVITE"
    assert [act["kind"].removeprefix("ACT_KIND_") for act in acts] == done.split()
    assert admin("record").splitlines()[0].endswith(f"{game_id}, by the owner")
    with pytest.raises(Failure, match="no player with the id"):
        admin("ban", "nobody")


def test_a_name_cannot_steer_the_terminal(club, admin):
    club.member("Family 👩\u200d👧")
    assert "\\u200d" in admin("players", "family")
    assert (
        json.loads(admin("players", "family", "--json"))["players"][0]["name"]
        == "Family 👩\u200d👧"
    )


def test_a_redis_that_no_server_has_used_is_named_as_the_mistake(redis_url):
    with pytest.raises(Failure, match="No server has ever stored anything"):
        kamchatka("admin", "invite", "--redis-url", redis_url)


def test_a_backup_carries_the_club_and_its_own_time(club, admin, redis_url, tmp_path):
    banned, muting = club.members(2)
    muting.MutePlayer(player_id=banned.id)
    said = banned.SendChat(game_id=(game_id := open_table(banned, muting)), text="Hi").message
    club.admin.ReportMessage(game_id=game_id, message_id=said.id)
    admin("ban", banned.id)
    assert "Last backup  never" in admin("overview")
    kamchatka("backup", tmp_path / "saved", "--redis-url", club.stack.redis.url)
    kamchatka("restore", tmp_path / "saved", "--redis-url", redis_url)
    for command in ("players", "invitations", "reports", "record", "boards", "overview"):
        there = json.loads(admin(command, "--json"))
        here = json.loads(kamchatka("admin", command, "--json", "--redis-url", redis_url))
        assert here | {"megabytes": 0} == there | {"megabytes": 0}
    assert there["backup_time"] and there["players"] > 2 and there["games"] and there["megabytes"]


def test_the_python_client_has_the_controls(club):
    with Client(club.stack.grpc, token=club.admin.token) as admin, Client(club.stack.grpc) as bot:
        made = admin.create_invite_code(uses=2)
        me = bot.create_player("Pythonic", invite_code=made.code)
        assert [one.uses_left for one in admin.list_invite_codes() if one.id == made.invite.id] == [
            1
        ]
        with pytest.raises(NotAllowed):
            bot.get_overview()
        assert admin.get_overview().players == len(admin.list_all_players())
        host = club.member()
        game = bot.join_game(
            host.CreateGame(
                seats=[{"kind": kind} for kind in ("SEAT_KIND_PLAYER", "SEAT_KIND_OPEN")]
            ).game.id
        )
        bot.report_message(game, host.SendChat(game_id=game.id, text="Hi").message.id)
        assert admin.list_reports()[-1].reporters == (me,)
        bot.mute_player(host.id)
        assert [player.id for player in bot.list_muted_players()] == [host.id]
        assert [one.id for one in admin.list_all_games(player_id=me.id)] == [game.id]
        assert admin.recover_player(me.id).link.startswith(CLUB_URL)
        (act,) = admin.list_acts(limit=1)
        assert (act.kind, act.player, act.admin.admin) == (ActKind.RECOVER, me, True)


@pytest.mark.long
def test_a_bot_joins_with_an_invitation_and_resumes_without_one(club, run_bot):  # noqa: F811
    game_id = open_table(host := club.member(), bots=1, start=False)
    host.ChangeTable(game_id=game_id, command={"open_seat": {"seat": 2}})
    words = "easy", "--join", game_id, "--server", club.stack.grpc
    uninvited = run_bot(*words)
    assert uninvited.finish() == 1 and "--invite" in uninvited.log
    for more in (["--invite", club.admin.CreateInviteCode().link], []):
        bot = run_bot(*words, *more)
        wait_until(bot.is_ready, "the bot's seat")
        bot.kill()


@pytest.mark.long
def test_a_family_server_is_closed_and_the_owner_acts_whether_or_not_it_runs(tmp_path):
    def admin(*words):
        command = [*KAMCHATKA, "admin", *words, "--data-dir", str(serve.data_dir), "--json"]
        return json.loads(subprocess.check_output(command, env=clean_environment()))

    with Serve(tmp_path) as serve:
        ann, twin = (Caller(serve.grpc).new_player("Ann") for _ in range(2))
        game_id = open_table(ann, twin)
        serve.stop()
    assert admin("ban", twin.id)["player"]["banned"]
    with Serve(tmp_path, env={"KAMCHATKA_MEMBERS_ONLY": "true"}) as serve:
        wait_until(lambda: "admin invite --admin" in serve.log, "the banner")
        assert ann.at(serve.grpc).GetGame(game_id=game_id).game.seats[1].away
        stranger, code = Caller(serve.grpc), admin("invite", "--admin")["code"]
        with refused("NAME_TAKEN"):
            stranger.CreatePlayer(name="ann", invite_code=code)
        assert stranger.new_player("Boss", invite_code=code).GetOverview().players == 3
