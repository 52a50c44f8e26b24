"""The calls that change nothing."""

from collections.abc import Iterable

from kamchatka.client.addresses import GameRef, game_id_of
from kamchatka.client.connection import Connection
from kamchatka.client.records import ChatMessage, Game, GameSummary, Move, Options, Server
from kamchatka.client.reports import Analysis, Odds, StepOdds
from kamchatka.rules import Board
from kamchatka.rules.events import GameCreated, RulesChanged
from kamchatka.v1 import analysis_pb2, board_pb2, chat_pb2, game_pb2, server_pb2
from kamchatka.v1 import game_service_pb2 as pb
from kamchatka.wire import decode

_PAGE = 1000


class ReadingCalls:
    _connection: Connection
    _boards: dict[str, Board]

    async def get_server(self) -> Server:
        """The server's release, public address and limits."""
        request = server_pb2.GetServerRequest()
        return decode(await self._connection.call(request, server_pb2.GetServerResponse), Server)

    async def get_board(self, board_id: str = "world", *, game: GameRef = "") -> Board:
        """A map, or the one that a game is played on. Each `Game` has its own as `board`."""
        request = board_pb2.GetBoardRequest(board_id=board_id, game_id=game_id_of(game))
        response = await self._connection.call(request, board_pb2.GetBoardResponse)
        return decode(response.board, Board, tolerant=True)

    async def get_options(self, board_id: str = "world") -> Options:
        """Which numbers of seats, modes and options go together in a new game."""
        request = pb.GetOptionsRequest(board_id=board_id)
        response = await self._connection.call(request, pb.GetOptionsResponse)
        return decode(response, Options, tolerant=True)

    async def get_game(
        self, game: GameRef, *, seat: int = 0, version: int | None = None, sight_seat: int = 0
    ) -> Game:
        """The game now, or as it was after move `version`.

        A finished game hides nothing, unless it is asked for as `sight_seat` saw it.
        """
        request = pb.GetGameRequest(
            game_id=game_id_of(game), seat=seat, version=version, sight_seat=sight_seat
        )
        return await self._game((await self._connection.call(request, pb.GetGameResponse)).game)

    async def list_games(
        self,
        *,
        waiting_for_me: bool = False,
        limit: int | None = None,
        needs_me: bool = False,
        hidden: bool = False,
    ) -> list[GameSummary]:
        """The caller's games, newest first."""
        request = pb.ListGamesRequest(
            page_size=limit or _PAGE,
            waiting_for_me=waiting_for_me,
            needs_me=needs_me,
            hidden=hidden,
        )
        games: list[GameSummary] = []
        while True:
            page = await self._connection.call(request, pb.ListGamesResponse)
            games += [decode(game, GameSummary, tolerant=True) for game in page.games]
            if not page.next_page_token or (limit is not None and len(games) >= limit):
                return games[:limit]
            request.page_token = page.next_page_token

    async def list_moves(
        self, game: GameRef, *, after_version: int = 0, seat: int = 0, sight_seat: int = 0
    ) -> list[Move]:
        """The game's moves, oldest first. `sight_seat` is as in `get_game`."""
        request = pb.ListMovesRequest(
            game_id=game_id_of(game),
            seat=seat,
            after_version=after_version,
            page_size=_PAGE,
            sight_seat=sight_seat,
        )
        moves: list[Move] = []
        while True:
            page = await self._connection.call(request, pb.ListMovesResponse, slow=True)
            moves += [decode(move, Move, tolerant=True) for move in page.moves]
            if not page.moves or moves[-1].version >= page.version:
                return moves
            request.after_version = moves[-1].version

    async def list_chat(self, game: GameRef) -> list[ChatMessage]:
        """All of the game's chat that the caller may see, oldest first."""
        request = chat_pb2.ListChatRequest(game_id=game_id_of(game), page_size=_PAGE)
        messages: list[ChatMessage] = []
        while True:
            page = await self._connection.call(request, chat_pb2.ListChatResponse)
            messages += [decode(message, ChatMessage) for message in page.messages]
            if not page.next_page_token:
                return messages
            request.page_token = page.next_page_token

    async def get_odds(self, attackers: int, defenders: int) -> Odds:
        """A battle fought to its end. `attackers` leaves out the troop that stays behind."""
        request = analysis_pb2.GetOddsRequest(attackers=attackers, defenders=defenders)
        return decode(await self._connection.call(request, analysis_pb2.GetOddsResponse), Odds)

    async def get_route_odds(
        self, attackers: int, steps: Iterable[int | tuple[int, int]], *, attack_dice: int = 3
    ) -> list[StepOdds]:
        """Battles in a row. A step is its defenders, or those and the most dice that they roll."""
        request = analysis_pb2.GetRouteOddsRequest(attackers=attackers, attack_dice=attack_dice)
        for step in steps:
            defenders, dice = step if isinstance(step, tuple) else (step, 2)
            request.steps.add(defenders=defenders, defense_dice=dice)
        response = await self._connection.call(request, analysis_pb2.GetRouteOddsResponse)
        return [decode(step, StepOdds) for step in response.steps]

    async def get_analysis(self, game: GameRef) -> Analysis:
        """A finished game's chances of winning, turning points and luck."""
        request = analysis_pb2.GetAnalysisRequest(game_id=game_id_of(game))
        response = await self._connection.call(request, analysis_pb2.GetAnalysisResponse, slow=True)
        return decode(response, Analysis)

    async def export_game(self, game: GameRef) -> bytes:
        """A finished game as a file."""
        request = pb.ExportGameRequest(game_id=game_id_of(game))
        parts = await self._connection.download(request, pb.ExportGameResponse)
        return b"".join(part.chunk for part in parts)

    async def _game(self, message: game_pb2.Game) -> Game:
        # An id stands for its content, so a board is fetched once.
        board_id = message.rules.board_id
        if board_id not in self._boards:
            self._boards[board_id] = await self._board_of(message.id, board_id)
        return decode(message, Game, tolerant=True, board=self._boards[board_id])

    async def _board_of(self, game_id: str, board_id: str) -> Board:
        board = await self.get_board(board_id, game=game_id)
        if board.id == board_id:
            return board
        # The lobby has changed its board since, and after an import only the log has the former.
        events = (event for move in await self.list_moves(game_id) for event in move.events)
        boards = (e.board for e in events if isinstance(e, GameCreated | RulesChanged))
        return next((former for former in boards if former and former.id == board_id), board)
