"""A club that has used all else that a server stores, for a format's backup."""

from kamchatka.server.players.erased import DONE, ERASED_KEY
from kamchatka.server.store.keys import key
from kamchatka.v1.admin_pb2 import InviteCode
from tests.formats.fixtures import answer
from tests.formats.games import AUTOMATIC, imported_board
from tests.server.games.tables import END_TURN, ME, OPEN, front_line
from tests.server.owner.club import invitation
from tests.server.results.games import result_of, won_by
from tests.server.rpcs import open_table
from tests.stack.process import wait_until

YEAR_2200 = 7_258_118_400


class Club:
    def __init__(self, stranger, redis, push_service):
        self._stranger, self._redis = stranger, redis.client()
        self.admin = stranger.new_player("Olga", invite_code=invitation(redis.url, admin=True))
        self.ida, self.jon, self.kim = map(stranger.new_player, ("Ida 🐻", "Jon", "Kim"))
        self.ida.SubscribePush(**push_service.subscription(), language="nb")
        self.board_id = imported_board(self.ida)
        self._finish_games()
        self._begin_games()
        self._keep_the_peace()
        self.codes = self._make_codes()

    def contents(self):
        """What a restore must bring back."""
        admin, ida, jon = self.admin, self.ida, self.jon
        controls = ("ListActs", "ListReports", "ListInviteCodes", "ListAllPlayers", "ListAllBoards")
        own = ("GetPlayer", "ListDevices", "ListMutedPlayers", "ListBoards", "ListOpponents")
        answers = [
            *(answer(admin, rpc) for rpc in controls),
            *(answer(ida, rpc) for rpc in own),
            *(answer(player, "ListChat", game_id=self.teams) for player in (ida, jon, self.kim)),
            *(answer(ida, "GetGame", game_id=game_id) for game_id in (self.teams, self.stopped)),
            answer(ida, "GetDrawing", board_id=self.board_id),
            answer(ida, "ListGames", hidden=True),
            answer(ida, "GetRecord", player_id="me"),
            answer(ida, "ListResults", player_id="me"),
            answer(jon, "ListStandings"),
        ]
        return {
            "answers": answers,
            "tokens": {"ida": ida.token, "jon": jon.token, "kim": self.kim.token},
            "banned_token": self.banned.token,
            "codes": self.codes,
            "push_key": ida.GetServer().push_key,
            "teams": self.teams,
            "open_table": self.open_table,
            "on_the_clock": self.on_the_clock,
        }

    def _finish_games(self):
        ida, jon, erased = self.ida, self.jon, self._stranger.new_player("Zed")
        ida.HideGame(game_id=won_by(ida, jon).game_id)
        won_by(jon, ida, erased, listed=True)
        erased.DeletePlayer()
        wait_until(lambda: self._redis.zscore(ERASED_KEY, erased.id) == int(DONE), "the erasure")

        self.stopped = front_line(ida, jon, self.kim)
        self.admin.SeatStandIn(game_id=self.stopped, seat=3)
        self.admin.EndGame(game_id=self.stopped)
        result_of(ida, self.stopped)

    def _begin_games(self):
        ida, jon, kim = self.ida, self.jon, self.kim
        self.teams = open_table(ida, jon, kim, bots=1, team_size=2, fog=True, round_limit=1)
        ida.SendChat(game_id=self.teams, text="Nordover", to_team=True, request_id="said")
        kim.SendChat(game_id=self.teams, text="Rozejm?", to_player_id=jon.id)
        self.on_the_clock = front_line(jon, ida, kim, turn_seconds=3600)
        jon.Play(game_id=self.on_the_clock, command=END_TURN)
        self.open_table = kim.FindGame(turn_seconds=86_400, rated=True, request_id="find").game.id

    def _keep_the_peace(self):
        said = self.jon.SendChat(game_id=self.teams, text="Buy gold!").message
        self.ida.ReportMessage(game_id=self.teams, message_id=said.id)
        self.ida.MutePlayer(player_id=self.jon.id)
        self.banned = self._stranger.new_player("Bob")
        self.admin.BanPlayer(player_id=self.banned.id)

    def _make_codes(self):
        ida = self.ida
        self._stranger.sign_in(ida.CreateTransferCode().code, request_id="phone")
        lobby = ida.CreateGame(seats=[ME, OPEN, OPEN], rules=AUTOMATIC, request_id="new").game.id
        self.jon.JoinGame(game_id=lobby)
        return {
            "screen_token": self._stranger.SignIn(
                code=ida.CreateTransferCode(screen=True).code
            ).token,
            "recovery": ida.CreateRecoveryKey().key,
            "transfer": ida.CreateTransferCode().code,
            "seat": {"game_id": lobby, "code": ida.CreateSeatCode(game_id=lobby, seat=2).code},
            "invitation": self._lasting_invitation(),
        }

    def _lasting_invitation(self):
        """For one player. No call makes one that lasts as long as the fixtures must."""
        made, name = self.admin.CreateInviteCode(), key("invite-codes", "club")
        stored = InviteCode.FromString(self._redis.hget(name, made.invite.id))
        stored.expire_time.FromSeconds(YEAR_2200)
        self._redis.hset(name, made.invite.id, stored.SerializeToString())
        return made.code
