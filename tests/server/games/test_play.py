import pytest

from kamchatka.boards import WORLD
from kamchatka.bots import make_bot
from kamchatka.v1.game_pb2 import PHASE_LOBBY, PHASE_OCCUPY
from tests.server.games.records import Record
from tests.server.games.tables import (
    ATTACK,
    END_TURN,
    ME,
    all_moves,
    command_for,
    finished,
    front_line,
)
from tests.server.rpcs import open_table, refused


def without_secrets(game):
    game.ClearField("seed")
    for seat in game.seats:
        if seat.number != game.viewer_seat:
            seat.ClearField("cards")
            seat.ClearField("mission")
    return game


def test_every_version_rebuilt_from_redis_is_what_was_served_live(ada, second_server):
    rules = {"mode": "MODE_SECRET_MISSION", "round_limit": 5, "turn_seconds": 86_400}
    game_id = ada.CreateGame(seats=[ME] * 3, rules=rules).game.id
    game, bot, served = ada.StartGame(game_id=game_id).game, make_bot("normal", 1), []
    while not finished(game):
        seat = game.waiting_for[0]
        if game.viewer_seat != seat:
            game = ada.GetGame(game_id=game_id, seat=seat).game
        game = ada.Play(game_id=game_id, seat=seat, command=command_for(game, bot.act)).game
        served.append(game)

    elsewhere = ada.at(second_server.grpc)
    assert len(served) > 40
    for live in served:
        past = elsewhere.GetGame(game_id=game_id, seat=live.viewer_seat, version=live.version)
        assert without_secrets(past.game) == without_secrets(live)


def test_the_pictures_of_the_moves_add_up_to_the_game(ada, played):
    board, seats = {}, {}
    for move in all_moves(ada, played, page_size=7):
        board |= {change.territory: (change.owner, change.troops) for change in move.changes}
        seats |= {seat.number: seat for seat in move.seats}
        game = ada.GetGame(game_id=played, version=move.version).game
        assert [board.get(t, (0, 0)) for t in WORLD.ids] == list(
            zip(game.owners, game.troops, strict=True)
        )
        assert list(seats.values()) == list(game.seats)


def test_versions_on_both_sides_of_a_checkpoint_are_rebuilt(stack, ada):
    record = Record(ada.id, ada.id, ada.id).start().play_on(until=600)
    game_id = record.store(stack.redis.url)

    for version in (255, 256, 257, 512, 513):
        earlier = Record(ada.id, ada.id, ada.id).start().play_on(until=version).state
        game = ada.GetGame(game_id=game_id, version=version).game
        assert (game.version, game.troops) == (version, earlier.troops)


def test_a_page_of_moves_stops_at_a_mebibyte(stack, ada):
    record = Record(*[ada.id] * 3).start().play_on(until=7000)
    game_id = record.store(stack.redis.url)

    page = ada.ListMoves(game_id=game_id, page_size=1_000_000)

    assert 0.9 * 2**20 < page.ByteSize() <= 2**20
    assert [move.version for move in page.moves] == list(range(1, len(page.moves) + 1))
    assert len(page.moves) < page.version


def test_a_game_is_found_however_its_id_is_typed(ada, stranger):
    game_id = open_table(ada, bots=2, start=False)
    typed = f" {game_id[:5]}-{game_id[5:]} \n".lower().replace("0", "o").replace("1", "l")

    game = stranger.GetGame(game_id=typed).game

    assert (game.id, game.phase, game.viewer_seat) == (game_id, PHASE_LOBBY, 0)


def test_a_refused_command_leaves_the_log_as_it_was(ada, ben, cleo, stranger):
    game_id = front_line(ada, ben, ada)
    before = all_moves(ada, game_id)
    from_japan = {"attack": {"source": "japan", "target": "mongolia"}}
    padded = {"attack": {"source": "alaska" + " " * 20_000, "target": "kamchatka"}}
    for caller, fields, reason in [
        (stranger, {"command": END_TURN}, "TOKEN_REQUIRED"),
        (cleo, {"command": END_TURN}, "NOT_IN_GAME"),
        (ada, {"command": END_TURN}, "SEAT_REQUIRED"),
        (ada, {"command": END_TURN, "seat": 2}, "NOT_YOUR_SEAT"),
        (ada, {"command": END_TURN, "seat": 9}, "UNKNOWN_SEAT"),
        (ben, {"command": END_TURN}, "NOT_YOUR_TURN"),
        (ada, {"seat": 1}, "INVALID_FIELD"),
        (ada, {"command": from_japan, "seat": 1}, "NOT_YOUR_TERRITORY"),
        (ada, {"command": padded, "seat": 1}, "TOO_LARGE"),
        (ada, {"command": END_TURN, "seat": 1, "expected_version": 4}, "STALE_VERSION"),
        (ada, {"command": END_TURN, "seat": 1, "expected_version": 6}, "STALE_VERSION"),
        (ada, {"command": END_TURN, "seat": 1, "expected_version": -1}, "INVALID_FIELD"),
    ]:
        with refused(reason):
            caller.Play(game_id=game_id, **fields)

    assert all_moves(ada, game_id) == before


@pytest.mark.parametrize(
    ("rpc", "fields", "reason"),
    [
        ("GetGame", {"game_id": "ZZZZZZZZZZ"}, "GAME_NOT_FOUND"),
        ("GetGame", {"game_id": "{b1}"}, "GAME_NOT_FOUND"),
        ("StartGame", {"game_id": "ZZZZZZZZZZ"}, "GAME_NOT_FOUND"),
        ("GetGame", {"game_id": " "}, "INVALID_FIELD"),
        ("GetGame", {"version": 0}, "INVALID_FIELD"),
        ("GetGame", {"version": 2}, "VERSION_AHEAD"),
        ("GetGame", {"seat": 2}, "NOT_YOUR_SEAT"),
        ("ListMoves", {"after_version": -1}, "INVALID_FIELD"),
        ("ListMoves", {"after_version": 2}, "VERSION_AHEAD"),
        ("ListMoves", {"page_size": -1}, "INVALID_FIELD"),
    ],
)
def test_a_call_about_what_is_not_there_is_refused(ada, rpc, fields, reason):
    game_id = open_table(ada, bots=2, start=False)
    with refused(reason):
        getattr(ada, rpc)(**{"game_id": game_id} | fields)


def test_a_refusal_names_a_field_by_its_whole_path(ada):
    game_id = front_line(ada, ada, ada)
    attack = {"attack": {"source": "alaska", "target": "kamtchatka"}}

    with refused("UNKNOWN_TERRITORY", field="command.attack.target", suggestion="kamchatka"):
        ada.Play(game_id=game_id, seat=1, command=attack)
    lobby = open_table(ada, bots=2, start=False)
    with refused("UNKNOWN_SEAT", field="command.remove_seat.seat"):
        ada.ChangeTable(game_id=lobby, command={"remove_seat": {"seat": 9}})


def test_another_seats_defence_order_does_not_make_a_version_stale(ada, ben, cleo):
    game_id = front_line(ada, ben, cleo)
    cleo.Play(game_id=game_id, command={"set_defense": {"defense": "DEFENSE_ONE_DIE"}})

    assert ada.Play(game_id=game_id, command=ATTACK, expected_version=5).move.version == 7


def test_a_pending_occupation_is_asked_again_on_reopening(ada, ben, cleo, second_server):
    game_id = front_line(ada, ben, cleo, troops=200)
    ada.Play(game_id=game_id, command=END_TURN)
    ben.Play(game_id=game_id, command={"place": {"troops": {"kamchatka": 3}}})
    blitz = {"attack": {"source": "kamchatka", "target": "yakutsk", "blitz": True}}
    asked = ben.Play(game_id=game_id, command=blitz).game

    assert asked.phase == PHASE_OCCUPY
    assert ben.at(second_server.grpc).GetGame(game_id=game_id).game == asked


def test_the_board_is_served_by_its_id_and_from_a_games_log(ada, stranger):
    board = stranger.GetBoard(board_id="world").board

    assert len(board.territories) == 42
    assert stranger.GetBoard(game_id=open_table(ada, bots=2, start=False)).board == board
    with refused("BOARD_NOT_FOUND", board_id="moon"):
        stranger.GetBoard(board_id="moon")
