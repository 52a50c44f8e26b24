"""A player who has left its names wherever a name can be left."""

from kamchatka.gamefile import read_game, verify
from kamchatka.v1.board_pb2 import ImportBoardRequest
from kamchatka.v1.board_pb2_grpc import BoardServiceStub
from tests.server.boards.maps import grid_map
from tests.server.games.tables import (
    EASY,
    ME,
    OPEN,
    RESIGN,
    exported,
    finished,
    front_line,
    imported,
)
from tests.server.rpcs import Caller

NAME, FORMER_NAME, SEAT_NAME, LOBBY_NAME = "Zqxwerty", "Xylophia", "Quuxbert", "Vvjorgen"
DEVICE, SAYING = "Zebraphone", "Jabberwock"
WORDS = (NAME, FORMER_NAME, SEAT_NAME, LOBBY_NAME, DEVICE, SAYING)


class Scene:
    """`zed` is to be erased. `games` has the id of each game under what is special about it."""

    def __init__(self, address):
        stranger = Caller(address)
        self.zed = zed = stranger.new_player(FORMER_NAME, device_name=DEVICE)
        self.ann, self.bob = ann, bob = stranger.new_player("Ann"), stranger.new_player("Bob")
        self.games = games = {"before the new name": self.end(front_line(ann, zed, bob), zed, bob)}
        zed.UpdatePlayer(name=NAME)
        self.recovery_key = zed.CreateRecoveryKey().key
        self.transfer_code = zed.CreateTransferCode().code

        games["ended"] = ended = self.end(front_line(ann, zed, bob), zed, bob)
        self.file = exported(ann, ended)
        games["imported by another"] = imported(bob, self.file).id
        self.own_import = imported(zed, self.file).id
        games["rematch"] = ann.Rematch(game_id=ended).game.id
        seats = [ME, ME | {"name": NAME}, EASY | {"name": f"{NAME}'s ghost"}]
        games["fork"] = bob.ForkGame(game_id=ended, version=4, seats=seats).game.id

        games["in play"] = playing = front_line(zed, ann, bob)
        zed.SendChat(game_id=playing, text=SAYING, request_id="said")
        ann.SendChat(game_id=playing, text="Between us", to_player_id=zed.id)
        bob.SendChat(game_id=playing, text=f"Well played, {NAME.upper()}!")
        zed.ChangeTable(game_id=playing, command={"pause": {}})

        self._lobbies()
        self._handover()
        self._board()

    @staticmethod
    def end(game_id, *losers):
        for loser in losers:
            loser.Play(game_id=game_id, command=RESIGN)
        return game_id

    def verified(self, caller):
        """The final state of each game that has ended, from its file."""
        return {
            name: verify(read_game(exported(caller, game_id)))
            for name, game_id in self.games.items()
            if finished(caller.GetGame(game_id=game_id).game)
        }

    def _lobbies(self):
        zed, ann, games = self.zed, self.ann, self.games
        for name in ("left", "removed"):
            games[name] = lobby = ann.CreateGame(seats=[ME, OPEN, OPEN]).game.id
            zed.JoinGame(game_id=lobby, name=LOBBY_NAME)
            zed.SendChat(game_id=lobby, text=SAYING)
            zed.ChangeTable(game_id=lobby, command={"edit_seat": {"seat": 2, "name": SEAT_NAME}})
        zed.ChangeTable(game_id=games["left"], command={"leave": {}})
        ann.ChangeTable(game_id=games["left"], command={"call_off": {}})
        ann.ChangeTable(game_id=games["removed"], command={"open_seat": {"seat": 2}})
        games["hosted"] = zed.CreateGame(seats=[ME, OPEN, ME | {"name": SEAT_NAME}]).game.id
        ann.JoinGame(game_id=games["hosted"])
        games["hosted alone"] = zed.CreateGame(seats=[ME, OPEN, OPEN]).game.id

    def _handover(self):
        """The seat keeps the name, and takes it into games that never had the player."""
        ann, bob, games = self.ann, self.bob, self.games
        games["handed over"] = game_id = front_line(ann, self.zed, ann)
        bob.ReclaimSeat(game_id=game_id, code=ann.CreateSeatCode(game_id=game_id, seat=2).code)
        ann.Play(game_id=game_id, seat=3, command=RESIGN)
        self.end(game_id, bob)
        games["rematch of handed over"] = rematch = ann.Rematch(game_id=game_id).game.id
        ann.ChangeTable(game_id=rematch, command={"call_off": {}})
        games["rematch of that"] = ann.Rematch(game_id=rematch).game.id

    def _board(self):
        def bring(player):
            request = ImportBoardRequest(chunk=grid_map(f"Isles of {NAME}"))
            bearer = [("authorization", f"Bearer {player.token}")]
            stub = BoardServiceStub(player.channel)
            return stub.ImportBoard(iter([request]), metadata=bearer).board.id

        ann, self.board_id = self.ann, bring(self.zed)
        bring(self.bob)
        rules = {"board_id": self.board_id, "setup": "SETUP_AUTOMATIC"}
        self.games["on its board"] = game_id = ann.CreateGame(seats=[ME, ME, ME]).game.id
        ann.ChangeTable(game_id=game_id, command={"change_rules": {"rules": rules}})
        ann.StartGame(game_id=game_id)
        for seat in (2, 3):
            ann.Play(game_id=game_id, seat=seat, command=RESIGN)
        self.games["rematch on its board"] = ann.Rematch(game_id=game_id).game.id
