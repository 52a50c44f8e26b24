"""The games of a format's fixtures. Each function plays one, and gives its id."""

from kamchatka.v1.board_pb2 import ImportBoardRequest
from kamchatka.v1.board_pb2_grpc import BoardServiceStub
from tests.formats.playing import ASK, play_until
from tests.server.boards.maps import grid_files, zipped
from tests.server.games.tables import EASY, ME, OPEN

MASTER = {"kind": "SEAT_KIND_BOT", "bot": "master"}
AUTOMATIC = {"setup": "SETUP_AUTOMATIC"}


def imported_board(player):
    request = ImportBoardRequest(chunk=zipped(grid_files()))
    bearer = [("authorization", f"Bearer {player.token}")]
    return BoardServiceStub(player.channel).ImportBoard(iter([request]), metadata=bearer).board.id


def change(player, game_id, **command):
    player.ChangeTable(game_id=game_id, command=command)


def into_round(number, players, game_id):
    game = play_until(players, game_id, lambda game: game.round >= number)
    assert not game.winners, "The dice ended the game too soon. Run this again."
    return game_id


def eight_in_fog(host, guest):
    """Two teams with a share to win, on a generated board that was chosen in the lobby."""
    rules = AUTOMATIC | {"fog": True, "team_size": 4, "win_percent": 90, "round_limit": 2}
    game_id = host.CreateGame(seats=[ME, OPEN, MASTER, *[EASY] * 5], rules=rules).game.id
    guest.JoinGame(game_id=game_id)
    board_id = host.GenerateBoard(territories=32, seed="fixture").board.id
    change(host, game_id, change_rules={"rules": rules | {"board_id": board_id}})
    change(guest, game_id, choose_team={"seat": 2, "team": 1})
    host.StartGame(game_id=game_id)
    return into_round(2, [host, guest], game_id)


def guarded_table(host, guest):
    """On an imported map, with a guest who was removed and let back, a pause and a vote to end."""
    rules = {"mode": "MODE_CAPITALS", "board_id": imported_board(host), "round_limit": 2}
    game_id = host.CreateGame(seats=[ME, OPEN, EASY], rules=rules).game.id
    guest.JoinGame(game_id=game_id)
    change(host, game_id, open_seat={"seat": 2})
    change(host, game_id, let_back={"player_id": guest.id})
    guest.JoinGame(game_id=game_id)
    host.StartGame(game_id=game_id)
    guest.Play(game_id=game_id, command=ASK)
    into_round(1, [host, guest], game_id)
    change(host, game_id, pause={})
    change(host, game_id, resume={})
    guest.Play(game_id=game_id, command={"vote_end": {}})
    return game_id


def helped(host, guest):
    """A hint against bots alone, in a position that names who opens the round."""
    position = {"owners": [1, 2, 3] * 14, "troops": [3] * 42, "turn_seat": 1, "first_seat": 3}
    table = {"seats": [ME, EASY, EASY], "position": position, "rules": {"round_limit": 1}}
    game_id = host.CreateGame(**table).game.id
    host.StartGame(game_id=game_id)
    host.TakeHint(game_id=game_id)
    return game_id


def invited(host, guest):
    """A listed and rated lobby, which starts when its guest says yes."""
    rules = AUTOMATIC | {"turn_seconds": 86_400, "round_limit": 1}
    game_id = host.CreateGame(seats=[ME, OPEN], rules=rules, listed=True, rated=True).game.id
    host.InvitePlayer(game_id=game_id, player_id=guest.id)
    return game_id


def won_by_share(host, guest):
    rules = AUTOMATIC | {"board_id": imported_board(host), "fog": True, "win_percent": 75}
    game_id = host.CreateGame(seats=[ME, OPEN, EASY], rules=rules).game.id
    guest.JoinGame(game_id=game_id)
    host.StartGame(game_id=game_id)
    ended = play_until([host, guest], game_id, lambda game: False)
    assert len(set(ended.owners)) > 1, "The winner took the whole board. Run this again."
    return game_id


UNDER_WAY = {
    "eight-in-fog": eight_in_fog,
    "guarded-table": guarded_table,
    "helped": helped,
    "invited": invited,
}
