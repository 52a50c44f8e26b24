"""Two calls at once, each to its own server, and calls that come twice."""

from functools import partial

from kamchatka.v1.game_service_pb2 import PlayRequest
from tests.server.games.tables import (
    ATTACK,
    EASY,
    END_TURN,
    ME,
    OPEN,
    all_moves,
    at_once,
    events_of,
    front_line,
)
from tests.server.rpcs import refused


def test_of_two_who_join_at_once_one_sits_and_one_is_told_it_is_full(ada, ben, cleo, second_server):
    cleo = cleo.at(second_server.grpc)
    for _ in range(10):
        game_id = ada.CreateGame(seats=[ME, OPEN]).game.id

        answers = at_once(*(partial(guest.JoinGame, game_id=game_id) for guest in (ben, cleo)))

        assert answers.count("GAME_FULL") == 1
        assert ada.GetGame(game_id=game_id).game.version == 2


def test_of_two_devices_moving_against_one_version_one_gets_the_conflict(ada, second_server):
    game_id = front_line(ada, ada, ada, troops=100)
    devices = ada, ada.at(second_server.grpc)
    for version in range(5, 15):
        move = {"game_id": game_id, "seat": 1, "command": ATTACK, "expected_version": version}

        answers = at_once(*(partial(device.Play, **move) for device in devices))

        assert answers.count("STALE_VERSION") == 1
        assert ada.GetGame(game_id=game_id).game.version == version + 1


def test_moves_that_collide_without_a_version_are_all_decided_again(ada, second_server):
    game_id = front_line(ada, ada, ada, troops=100)
    devices = [ada, ada.at(second_server.grpc)] * 6

    answers = at_once(*(partial(d.Play, game_id=game_id, seat=1, command=ATTACK) for d in devices))

    assert sorted(answer.move.version for answer in answers) == list(range(6, 18))


def test_an_attack_that_arrives_twice_rolls_once_and_gets_equal_replies(ada, second_server):
    game_id = front_line(ada, ada, ada, turn_seconds=3600)
    attack = {"game_id": game_id, "seat": 1, "command": ATTACK, "request_id": "once"}

    first, second = at_once(*(partial(d.Play, **attack) for d in (ada, ada.at(second_server.grpc))))
    ada.Play(game_id=game_id, seat=1, command=END_TURN)

    assert first == second == ada.Play(**attack)
    assert len(events_of(all_moves(ada, game_id), "dice_rolled")) == 1


def test_five_taps_on_end_turn_end_one_turn_when_one_phone_holds_every_seat(ada):
    game_id = front_line(ada, ada, ada)

    answers = at_once(*[partial(ada.Play, game_id=game_id, seat=1, command=END_TURN)] * 5)

    assert answers.count("NOT_YOUR_TURN") == 4
    assert ada.GetGame(game_id=game_id).game.turn_seat == 2


def test_a_repeated_end_of_turn_is_answered_and_not_refused(ada, ben, cleo, second_server):
    move = {"game_id": front_line(ada, ben, cleo), "command": END_TURN, "request_id": "end"}

    assert ada.Play(**move) == ada.Play(**move) == ada.at(second_server.grpc).Play(**move)


def test_a_request_id_belongs_to_one_player_one_game_and_one_request(ada, ben, cleo):
    game_id, other_game_id = front_line(ada, ben, cleo), front_line(ada, ben, cleo)
    ada.Play(game_id=game_id, command=ATTACK, request_id="a")

    with refused("REQUEST_ID_REUSED"):
        ada.Play(game_id=game_id, command=END_TURN, request_id="a")
    with refused("REQUEST_ID_REUSED"):
        ada.ChangeTable(game_id=game_id, command={"pause": {}}, request_id="a")
    assert ben.Play(game_id=game_id, command={"resign": {}}, request_id="a").move.version == 7
    assert ada.Play(game_id=other_game_id, command=END_TURN, request_id="a").move.version == 6


def test_a_repeat_is_recognised_whatever_the_order_of_its_map(ada):
    game_id = front_line(ada, ada, ada)
    ada.Play(game_id=game_id, seat=1, command=END_TURN)
    base = PlayRequest(game_id=game_id, seat=2, request_id="place").SerializeToString()
    # Messages that follow each other on the wire are merged.
    parts = [
        PlayRequest(command={"place": {"troops": {territory: 1}}}).SerializeToString()
        for territory in ("japan", "kamchatka")
    ]

    first = ada.send("Play", base + parts[0] + parts[1])

    assert ada.send("Play", base + parts[1] + parts[0]) == first
    assert len(first.move.changes) == 2


def test_a_creation_that_arrives_twice_makes_one_game(ada, second_server):
    request = {"seats": [ME, EASY], "request_id": "new"}

    first, second = at_once(
        *(partial(device.CreateGame, **request) for device in (ada, ada.at(second_server.grpc)))
    )

    assert first == second
    assert [game.id for game in ada.ListGames().games] == [first.game.id]
    with refused("REQUEST_ID_REUSED"):
        ada.CreateGame(seats=[ME, OPEN], request_id="new")


def test_a_server_with_a_stale_cache_neither_refuses_nor_reads_from_it(ada, ben, second_server):
    game_id = front_line(ada, ben, ada)
    ben = ben.at(second_server.grpc)
    assert ben.GetGame(game_id=game_id).game.turn_seat == 1

    ada.Play(game_id=game_id, seat=1, command=END_TURN)
    version = ben.Play(game_id=game_id, command={"place": {"troops": {"japan": 3}}}).move.version

    assert ada.GetGame(game_id=game_id).game.version == version == 7


def test_two_who_ask_for_a_rematch_at_once_get_the_same_game(ada, ben, played, second_server):
    players = ada, ben.at(second_server.grpc)

    first, second = at_once(*(partial(player.Rematch, game_id=played) for player in players))

    assert first.game.id == second.game.id == ada.GetGame(game_id=played).game.rematch_id
