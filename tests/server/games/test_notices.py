"""Whoever a table waits for is told, and so is whoever something was done to."""

import pytest

from kamchatka.rules.commands import VoteAway
from tests.server.games.records import Record
from tests.server.games.tables import RESIGN, front_line
from tests.server.push_service import MockPushService
from tests.server.rpcs import Caller, open_table
from tests.stack.process import wait_until
from tests.stack.stack import Stack


@pytest.fixture(scope="module")
def service():
    with MockPushService() as mock:
        yield mock


@pytest.fixture(scope="module")
def stack(tmp_path_factory, service):
    """Its only server knows the push service, so no other can take its notices."""
    with Stack(tmp_path_factory.mktemp("notices")) as own:
        own.pushing = own.add_server("--no-rate-limits", "--push-service", service.origin)
        yield own


@pytest.fixture
def stranger(stack):
    return Caller(stack.pushing.grpc)


@pytest.fixture
def told(service, ada, ben, cleo):
    """Waits until the player has been sent that notice, and answers with all that it was sent."""
    endpoints = {}
    for player in (ada, ben, cleo):
        subscription = service.subscription()
        player.SubscribePush(**subscription)
        endpoints[player] = subscription["endpoint"]

    def sent(player):
        notices = [d.notification for d in service.deliveries if d.endpoint == endpoints[player]]
        return [
            notice["reason"].removeprefix("WAIT_REASON_")
            if notice["kind"] == "NOTIFICATION_KIND_NEEDED"
            else notice["kind"].removeprefix("NOTIFICATION_KIND_")
            for notice in notices
        ]

    def wait(player, notice):
        wait_until(lambda: notice in sent(player), f"the notice {notice}")
        return sent(player)

    return wait


def test_the_host_is_told_of_a_full_lobby_and_the_guests_of_changed_rules(ada, ben, told):
    game_id = open_table(ada, ben, start=False, turn_seconds=86_400)
    ada.ChangeTable(game_id=game_id, command={"change_rules": {"rules": {"turn_seconds": 30}}})
    assert (told(ada, "START"), told(ben, "RULES_CHANGED")) == (["START"], ["RULES_CHANGED"])


def test_a_player_is_asked_to_a_rematch_and_the_host_told_of_the_yes(ada, ben, told):
    game_id = open_table(ada, ben)
    ben.Play(game_id=game_id, command=RESIGN)
    lobby_id = ada.Rematch(game_id=game_id).game.id
    told(ben, "ACCEPT")
    ben.ChangeTable(game_id=lobby_id, command={"accept": {}})
    assert "ACCEPT" not in told(ada, "START")


def test_a_vote_to_end_is_put_to_the_others(ada, ben, cleo, told):
    ben.Play(game_id=front_line(ada, ben, cleo), command={"vote_end": {}})
    assert "END_VOTE" in told(ada, "END_VOTE") and "END_VOTE" in told(cleo, "END_VOTE")


def test_a_vote_against_a_seat_is_told_to_it_and_to_the_other_voters(stack, ada, ben, cleo, told):
    players = [ada, ben, cleo]
    record = Record(*(player.id for player in players), seconds_ago=700).start()
    idle = record.state.turn_seat
    record.time += 600_000
    record.play(idle % 3 + 1, VoteAway(idle)).store(stack.redis.url)
    assert "AWAY_VOTE" not in told(players[idle - 1], "VOTED_AGAINST")
    assert "VOTED_AGAINST" not in told(players[(idle + 1) % 3], "AWAY_VOTE")


def test_the_others_are_told_of_a_pause_that_its_host_has_left_behind(ada, ben, cleo, told):
    game_id = front_line(ada, ben, cleo)
    ada.ChangeTable(game_id=game_id, command={"pause": {}})
    ada.Play(game_id=game_id, command=RESIGN)
    assert "YOUR_TURN" not in told(ben, "RESUME")


def test_a_player_who_is_away_is_told_when_nobody_else_is_left(ada, ben, told):
    game_id = open_table(ada, ben)
    ada.ChangeTable(game_id=game_id, command={"pause": {}})
    for player in (ben, ada):
        player.Play(game_id=game_id, command={"step_away": {}})
    assert "COME_BACK" in told(ben, "COME_BACK")


def test_the_former_holder_of_a_seat_is_told(ada, ben, told):
    game_id = open_table(ada, ben)
    ada.ReclaimSeat(game_id=game_id, code=ada.CreateSeatCode(game_id=game_id, seat=2).code)
    assert told(ben, "SEAT_TAKEN").count("SEAT_TAKEN") == 1


def test_a_player_is_told_of_an_invitation_by_name(ada, ben, told):
    ada.CreateGame(seats=[{"kind": "SEAT_KIND_PLAYER"}, {"player_id": ben.id}])
    assert told(ben, "INVITED") == ["INVITED"]
