"""The calls that make a game or change one."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from google.protobuf.message import Message

from kamchatka.client.addresses import GameRef, game_id_of
from kamchatka.client.errors import BadRequest, refusal_in
from kamchatka.client.files import chunks_of
from kamchatka.client.reading_calls import ReadingCalls
from kamchatka.client.records import ChatMessage, Code, Game, Move, Played, SeatRequest
from kamchatka.rules import Color, Command, Position, Refusal, Rules, SeatKind, TableCommand
from kamchatka.v1 import chat_pb2, game_pb2
from kamchatka.v1 import game_service_pb2 as pb
from kamchatka.wire import decode, fill


class ChangingCalls(ReadingCalls):
    async def create_game(
        self,
        seats: Sequence[str | SeatRequest],
        rules: Rules | None = None,
        *,
        position: Position | None = None,
        request_id: str = "",
        listed: bool = False,
        rated: bool = False,
    ) -> Game:
        """Opens a lobby. A seat is "me", "open", a bot's level, or a `SeatRequest`."""
        request = pb.CreateGameRequest(
            seats=_seat_requests(seats), request_id=request_id, listed=listed, rated=rated
        )
        if rules:
            _write(request.rules, rules, "rules")
        if position:
            _write(request.position, position, "position")
        return await self._game((await self._connection.call(request, pb.CreateGameResponse)).game)

    async def join_game(
        self,
        game: GameRef,
        *,
        seat: int = 0,
        name: str = "",
        color: Color = Color.UNSPECIFIED,
        entropy: str | None = None,
    ) -> Game:
        """Takes an open seat. `entropy` is mixed into the dice, and is random unless given."""
        request = pb.JoinGameRequest(
            game_id=game_id_of(game),
            seat=seat,
            name=name,
            color=game_pb2.Color.ValueType(color),
            entropy=_or_random(entropy),
        )
        return await self._game((await self._connection.call(request, pb.JoinGameResponse)).game)

    async def start_game(self, game: GameRef, *, entropy: str | None = None) -> Game:
        """Once no seat is open: for the host, or for any seated player if the host is gone."""
        request = pb.StartGameRequest(game_id=game_id_of(game), entropy=_or_random(entropy))
        return await self._game((await self._connection.call(request, pb.StartGameResponse)).game)

    async def play(
        self,
        game: GameRef,
        command: Command,
        *,
        seat: int = 0,
        expected_version: int | None = None,
        request_id: str = "",
    ) -> Played:
        """Makes a move.

        Given a `Game`, it plays that view's seat, and raises `StaleVersion` if play has moved on
        since. Given an id, it plays on the game as it is now.
        """
        request = _play_request(game, command, seat, expected_version, request_id)
        return await self._played(await self._connection.call(request, pb.PlayResponse))

    async def play_many(self, plays: Sequence[tuple[GameRef, Command]]) -> list[Played | Refusal]:
        """Makes up to 32 moves in one exchange, each as `play` would. Refusals are not raised."""
        request = pb.PlayManyRequest(
            plays=[_play_request(*play, 0, None, secrets.token_urlsafe(12)) for play in plays]
        )
        return [
            await self._played(outcome.played)
            if outcome.HasField("played")
            else refusal_in(outcome.refused)
            for outcome in (await self._connection.call(request, pb.PlayManyResponse)).outcomes
        ]

    async def change_table(self, game: GameRef, command: TableCommand) -> Played:
        """Changes the lobby, or pauses the game, resumes it or sets its clock."""
        request = pb.ChangeTableRequest(game_id=game_id_of(game))
        _write(request.command, command, "command")
        return await self._played(await self._connection.call(request, pb.ChangeTableResponse))

    async def send_chat(
        self,
        game: GameRef,
        text: str,
        *,
        to_seat: int = 0,
        seat: int = 0,
        to_player_id: str = "",
        to_team: bool = False,
    ) -> ChatMessage:
        """Speaks to the table or the team, or whispers to a player or to whoever holds a seat."""
        request = chat_pb2.SendChatRequest(
            game_id=game_id_of(game),
            seat=seat,
            to_seat=to_seat,
            text=text,
            to_player_id=to_player_id,
            to_team=to_team,
        )
        response = await self._connection.call(request, chat_pb2.SendChatResponse)
        return decode(response.message, ChatMessage)

    async def rematch(self, game: GameRef) -> Game:
        """The lobby for the same table and rules again."""
        request = pb.RematchRequest(game_id=game_id_of(game))
        return await self._game((await self._connection.call(request, pb.RematchResponse)).game)

    async def fork_game(
        self, game: GameRef, version: int, seats: Sequence[str | SeatRequest]
    ) -> Game:
        """Opens a lobby to play on from the start of the turn that move `version` belongs to."""
        request = pb.ForkGameRequest(
            game_id=game_id_of(game), version=version, seats=_seat_requests(seats)
        )
        return await self._game((await self._connection.call(request, pb.ForkGameResponse)).game)

    async def create_seat_code(self, game: GameRef, seat: int) -> Code:
        """For the host: a code that gives a guest's seat to whoever uses it."""
        request = pb.CreateSeatCodeRequest(game_id=game_id_of(game), seat=seat)
        return decode(await self._connection.call(request, pb.CreateSeatCodeResponse), Code)

    async def reclaim_seat(self, game: GameRef, code: str) -> Game:
        """Takes the seat that the host made the code for."""
        request = pb.ReclaimSeatRequest(game_id=game_id_of(game), code=code)
        return await self._game((await self._connection.call(request, pb.ReclaimSeatResponse)).game)

    async def preview_seat_code(self, game: GameRef, code: str) -> int:
        """The seat that `reclaim_seat` would take. The code stays good."""
        request = pb.ReclaimSeatRequest(game_id=game_id_of(game), code=code, preview=True)
        return (await self._connection.call(request, pb.ReclaimSeatResponse)).seat

    async def take_seat_back(self, game: GameRef, seat: int) -> Game:
        """Takes back a seat that someone took from the caller with a code."""
        request = pb.ReclaimSeatRequest(game_id=game_id_of(game), seat=seat)
        return await self._game((await self._connection.call(request, pb.ReclaimSeatResponse)).game)

    async def hide_game(self, game: GameRef, *, undo: bool = False) -> None:
        """Takes a game that no longer needs the caller off the caller's own lists."""
        request = pb.HideGameRequest(game_id=game_id_of(game), undo=undo)
        await self._connection.call(request, pb.HideGameResponse)

    async def import_game(self, file: bytes | str | Path) -> Game:
        """Stores an exported game, to be replayed. Give the file's bytes or its path."""
        requests = [pb.ImportGameRequest(chunk=chunk) for chunk in chunks_of(file)]
        response = await self._connection.upload(requests, pb.ImportGameResponse)
        return await self._game(response.game)

    async def _played(self, response: pb.PlayResponse | pb.ChangeTableResponse) -> Played:
        return Played(decode(response.move, Move, tolerant=True), await self._game(response.game))


def _play_request(
    game: GameRef, command: Command, seat: int, expected_version: int | None, request_id: str
) -> pb.PlayRequest:
    if isinstance(game, Game):
        seat = seat or game.viewer_seat
        expected_version = game.version if expected_version is None else expected_version
    request = pb.PlayRequest(
        game_id=game_id_of(game),
        seat=seat,
        expected_version=expected_version,
        request_id=request_id,
    )
    _write(request.command, command, "command")
    return request


def _write(message: Message, plain: object, field: str) -> None:
    """A value that cannot even be sent is refused as the server would refuse it."""
    try:
        fill(message, plain)
    except Refusal as misfit:
        field = f"{field}.{misfit.metadata['field']}"
        raise BadRequest(misfit.reason, misfit.detail, field=field) from None
    except TypeError as misfit:
        raise BadRequest("INVALID_FIELD", f"{field}: {misfit}", field=field) from None


def _seat_requests(seats: Sequence[str | SeatRequest]) -> list[pb.SeatRequest]:
    messages = []
    for i, seat in enumerate(seats.split(",") if isinstance(seats, str) else seats):
        if isinstance(seat, str):
            kind = {"me": SeatKind.PLAYER, "open": SeatKind.OPEN}.get(seat.strip().lower())
            seat = SeatRequest(kind) if kind else SeatRequest(SeatKind.BOT, bot=seat)
        messages.append(pb.SeatRequest())
        _write(messages[-1], seat, f"seats[{i}]")
    return messages


def _or_random(entropy: str | None) -> str:
    return secrets.token_hex(16) if entropy is None else entropy
