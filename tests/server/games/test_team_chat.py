"""Ada and Cleo play against Ben and Dan."""

import pytest

from tests.server.games.tables import RESIGN
from tests.server.rpcs import open_table, refused


@pytest.fixture
def dan(stranger):
    return stranger.new_player("Dan")


@pytest.fixture
def game_id(ada, ben, cleo, dan):
    return open_table(ada, ben, cleo, dan, team_size=2, start=False)


def heard_by(caller, game_id):
    return [message.text for message in caller.ListChat(game_id=game_id).messages]


def test_only_the_team_hears_its_chat_also_in_streams(game_id, ada, ben, cleo, dan, stranger):
    callers = (ada, cleo, ben, dan, stranger)
    streams = [caller.WatchGame(game_id=game_id, after_chat_id="0") for caller in callers]
    said = ada.SendChat(game_id=game_id, text="north", to_team=True).message
    assert (said.to_team, said.to_seat, said.to_player_id) == (1, 0, "")
    ada.SendChat(game_id=game_id, text="all")
    expected = [["north", "all"]] * 2 + [["all"]] * 3
    assert [heard_by(caller, game_id) for caller in callers] == expected
    for stream, wanted in zip(streams, expected, strict=True):
        heard = []
        while "all" not in heard:
            heard += [message.text for message in next(stream).chat]
        assert heard == wanted


def test_a_seat_that_resigns_keeps_what_it_heard_and_hears_no_more(game_id, ada, ben, cleo):
    ada.StartGame(game_id=game_id)
    ada.SendChat(game_id=game_id, text="before", to_team=True)
    cleo.Play(game_id=game_id, command=RESIGN)
    ada.SendChat(game_id=game_id, text="after", to_team=True)
    with refused("NO_TEAM"):
        cleo.SendChat(game_id=game_id, text="me too", to_team=True)
    ada.Play(game_id=game_id, command=RESIGN)
    heard = [heard_by(caller, game_id) for caller in (ada, cleo, ben)]
    assert heard == [["before", "after"], ["before"], []]


def test_a_player_who_changes_sides_does_not_get_what_was_said_before(game_id, ada, ben):
    ada.SendChat(game_id=game_id, text="before", to_team=True)
    ben.ChangeTable(game_id=game_id, command={"choose_team": {"seat": 2, "team": 1}})
    ada.SendChat(game_id=game_id, text="after", to_team=True)
    assert heard_by(ben, game_id) == ["after"]


def test_a_message_to_the_team_needs_a_team_and_no_other_addressee(game_id, ada, ben):
    with refused("NO_TEAM"):
        ada.SendChat(game_id=open_table(ada, ben), text="x", to_team=True)
    with refused("INVALID_FIELD", field="to_team"):
        ada.SendChat(game_id=game_id, text="x", to_team=True, to_seat=3)


def test_a_request_id_tells_the_team_from_the_table(game_id, ada):
    asked = {"game_id": game_id, "text": "x", "request_id": "once"}
    assert ada.SendChat(**asked, to_team=True) == ada.SendChat(**asked, to_team=True)
    with refused("REQUEST_ID_REUSED"):
        ada.SendChat(**asked)
