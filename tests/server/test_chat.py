import pytest

from kamchatka.rules import Refusal
from kamchatka.server.limits import SIZES
from kamchatka.server.store.chat import PAGE_SIZE, Chat
from kamchatka.v1.chat_pb2 import ChatMessage
from tests.server.rpcs import first_with, open_table, refused


@pytest.fixture
def game_id(ada, ben, cleo):
    return open_table(ada, ben, cleo, bots=1, start=False)


def heard_by(caller, game_id):
    return [message.text for message in caller.ListChat(game_id=game_id).messages]


def test_everyone_hears_what_is_said_to_the_table(game_id, ben, stranger):
    said = ben.SendChat(game_id=game_id.lower(), text='<b>Tom</b> & 👩‍👩‍👧 "x"').message
    assert (said.seat, said.name, said.player_id) == (2, "Ben", ben.id)
    assert said.text == '<b>Tom</b> & 👩‍👩‍👧 "x"'
    assert list(stranger.ListChat(game_id=game_id).messages) == [said]


def test_text_loses_what_would_steer_a_terminal(game_id, ada):
    said = ada.SendChat(game_id=game_id, text="\ufeff a\x1b[2J\r\nb\u202e ").message
    assert said.text == "a[2J b"


def test_only_two_players_ever_see_a_private_message(game_id, ada, ben, cleo, stranger):
    callers = (ada, ben, cleo, stranger)
    streams = [caller.WatchGame(game_id=game_id, after_chat_id="0") for caller in callers]
    ada.SendChat(game_id=game_id, to_seat=2, text="truce?")
    ada.SendChat(game_id=game_id, text="good luck")
    expected = [["truce?", "good luck"]] * 2 + [["good luck"]] * 2

    assert [heard_by(caller, game_id) for caller in callers] == expected
    for stream, wanted in zip(streams, expected, strict=True):
        heard = []
        while "good luck" not in heard:
            heard += [message.text for message in next(stream).chat]
        assert heard == wanted
        stream.cancel()


def test_a_private_message_stays_with_the_player_when_the_seat_changes_hands(
    game_id, ada, ben, stranger
):
    ada.SendChat(game_id=game_id, to_seat=2, text="truce?")
    ben.ChangeTable(game_id=game_id, command={"leave": {}})
    newcomer = stranger.new_player("Dan")
    newcomer.JoinGame(game_id=game_id, seat=2)
    assert (heard_by(ben, game_id), heard_by(newcomer, game_id)) == (["truce?"], [])


def test_a_stream_resumes_after_the_last_message_that_it_saw(game_id, ada):
    seen = ada.SendChat(game_id=game_id, text="one").message
    ada.SendChat(game_id=game_id, text="two")
    stream = ada.WatchGame(game_id=game_id, after_chat_id=seen.id)
    assert [message.text for message in first_with(stream, lambda r: r.chat).chat] == ["two"]
    stream.cancel()


def test_a_repeated_request_speaks_once_even_after_its_player_has_left(game_id, ben, cleo):
    first = ben.SendChat(game_id=game_id, text="bye", request_id="r")
    ben.ChangeTable(game_id=game_id, command={"leave": {}})
    assert ben.SendChat(game_id=game_id, text="bye", request_id="r") == first
    with refused("REQUEST_ID_REUSED"):
        ben.SendChat(game_id=game_id, text="hello", request_id="r")
    cleo.SendChat(game_id=game_id, text="bye then", request_id="r")
    assert heard_by(ben, game_id) == ["bye", "bye then"]


def test_pages_give_every_message_once_across_what_the_reader_may_not_see(game_id, ada, cleo):
    for text in "abc":
        ada.SendChat(game_id=game_id, text=text)
    for _ in range(PAGE_SIZE):
        ada.SendChat(game_id=game_id, to_seat=2, text="psst")
    ada.SendChat(game_id=game_id, text="d")
    first = cleo.ListChat(game_id=game_id, page_size=2)
    second = cleo.ListChat(game_id=game_id, page_size=2, page_token=first.next_page_token)
    assert [message.text for message in [*first.messages, *second.messages]] == list("abcd")
    assert not second.next_page_token


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": " \n"}, "INVALID_FIELD"),
        ({"text": "x" * (SIZES["chat_characters"] + 1)}, "TOO_LARGE"),
        ({"seat": 2}, "NOT_YOUR_SEAT"),
        ({"seat": -1}, "UNKNOWN_SEAT"),
        ({"to_seat": 9}, "UNKNOWN_SEAT"),
        ({"to_seat": 4}, "SEAT_NOT_PLAYER"),
        ({"game_id": "2222222222"}, "GAME_NOT_FOUND"),
    ],
)
def test_a_bad_message_is_refused_and_not_kept(game_id, ada, fields, reason):
    with refused(reason):
        ada.SendChat(**{"game_id": game_id, "text": "hello"} | fields)
    assert heard_by(ada, game_id) == []


def test_a_spectator_cannot_speak(game_id, stranger):
    with refused("NOT_IN_GAME"):
        stranger.new_player().SendChat(game_id=game_id, text="hello")


def test_a_player_with_two_seats_says_which_one_speaks(ada):
    game_id = open_table(ada, ada, bots=1, start=False)
    with refused("SEAT_REQUIRED"):
        ada.SendChat(game_id=game_id, text="hello")
    assert ada.SendChat(game_id=game_id, seat=2, text="hello").message.seat == 2


@pytest.mark.parametrize(
    "fields", [{"page_token": "+"}, {"page_token": "9" * 30}, {"page_size": -1}]
)
def test_a_bad_page_is_refused_by_name(game_id, ada, fields):
    with refused("INVALID_FIELD", field=next(iter(fields))):
        ada.ListChat(game_id=game_id, **fields)


async def test_a_full_chat_refuses_more_and_keeps_what_it_has(database, monkeypatch):
    monkeypatch.setitem(SIZES, "chat_messages_per_game", 1)
    chat = Chat(database)
    first = await chat.append("G", ChatMessage(text="one"), [], "", "digest")
    with pytest.raises(Refusal, match="limit of 1 chat messages per game"):
        await chat.append("G", ChatMessage(text="two"), [], "", "digest")
    assert await chat.read("G", "0", "") == ([first], first.id, False)


def test_a_whisper_goes_to_its_person_wherever_the_seats_have_moved(ada, ben, cleo):
    game_id = open_table(ada, ben, cleo, bots=1, start=False)
    ada.ChangeTable(game_id=game_id, command={"remove_seat": {"seat": 1}})
    sent = ben.SendChat(game_id=game_id, to_player_id=cleo.id, to_seat=3, text="Truce?").message
    assert (sent.to_seat, sent.to_player_id, sent.to_name) == (2, cleo.id, "Cleo")
    heard = [len(player.ListChat(game_id=game_id).messages) for player in (ada, ben, cleo)]
    assert heard == [0, 1, 1]


def test_a_whisper_to_one_who_has_left_is_not_sent_even_if_the_seat_is_taken(ada, ben, cleo):
    game_id = open_table(ada, ben, start=False)
    ben.ChangeTable(game_id=game_id, command={"leave": {}})
    cleo.JoinGame(game_id=game_id)
    with refused("RECIPIENT_GONE"):
        ada.SendChat(game_id=game_id, to_player_id=ben.id, to_seat=2, text="Truce?")
    assert not ada.ListChat(game_id=game_id).messages


def test_a_whisper_can_pick_among_the_seats_of_one_phone(ada, ben):
    game_id = open_table(ada, ben, ben, start=False)
    sent = ada.SendChat(game_id=game_id, to_player_id=ben.id, to_seat=3, text="Hi").message
    assert (sent.to_seat, sent.to_name) == (3, "Ben 2")
    with refused("RECIPIENT_GONE"):
        ada.SendChat(game_id=game_id, to_player_id=ben.id, to_seat=1, text="Hi")
