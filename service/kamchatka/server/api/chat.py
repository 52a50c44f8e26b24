"""ChatService: who may say what to whom."""

from kamchatka.rules import Refusal, SeatKind, State
from kamchatka.rules.refusal import check_range
from kamchatka.rules.seats import SeatState, side_of
from kamchatka.server.codes import digest
from kamchatka.server.limits import Limits, clean_text
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.chat import PAGE_SIZE, Chat, parse_chat_id
from kamchatka.server.store.ids import parse_game_id
from kamchatka.v1 import chat_pb2 as pb


class ChatService:
    def __init__(self, chat: Chat, games: GameCache, limits: Limits) -> None:
        self._chat = chat
        self._games = games
        self._limits = limits

    async def SendChat(self, request: pb.SendChatRequest, call: Call) -> pb.SendChatResponse:
        player, game_id = await call.player(), parse_game_id(request.game_id)
        text = clean_text("text", request.text, "chat_characters")
        if not text:
            raise Refusal("INVALID_FIELD", "text is empty; say something.", field="text")
        request_key = f"{player.id}:{request.request_id}" if request.request_id else ""
        to_player_id = request.to_player_id.strip().upper()
        if request.to_team and (request.to_seat or to_player_id):
            detail = "to_team is set with another addressee; give one of them."
            raise Refusal("INVALID_FIELD", detail, field="to_team")
        addressee = "team" if request.to_team else f"{request.to_seat}{to_player_id}"
        content = digest(f"{request.seat} {addressee} {text}")[:16]
        if request_key and (earlier := await self._chat.recall(game_id, request_key, content)):
            return pb.SendChatResponse(message=earlier)

        game = await self._games.current(game_id)
        seat = game.state.seat(game.acting_seat(player.id, request.seat))
        message = pb.ChatMessage(seat=seat.number, name=seat.name, text=text, player_id=player.id)
        readers = []
        if request.to_team:
            message.to_team, readers = seat.team, _team_players(game.state, seat)
        elif recipient := _recipient(game.state, request.to_seat, to_player_id):
            message.to_seat, message.to_name = recipient.number, recipient.name
            message.to_player_id = recipient.player_id
            readers = [recipient.player_id]
        self._limits.spend("chat_messages", player.id)
        return pb.SendChatResponse(
            message=await self._chat.append(game_id, message, readers, request_key, content)
        )

    async def ListChat(self, request: pb.ListChatRequest, call: Call) -> pb.ListChatResponse:
        viewer, game_id = await call.viewer(), parse_game_id(request.game_id)
        check_range("page_size", request.page_size, 0)
        size = min(request.page_size or PAGE_SIZE, PAGE_SIZE)
        cursor = parse_chat_id(request.page_token or "0", "page_token")
        await self._games.current(game_id)
        messages: list[pb.ChatMessage] = []
        more = True
        while more and len(messages) <= size:
            page, cursor, more = await self._chat.read(game_id, cursor, viewer.id if viewer else "")
            messages += page
        return pb.ListChatResponse(
            messages=messages[:size],
            next_page_token=messages[size - 1].id if len(messages) > size else "",
        )


def _team_players(state: State, seat: SeatState) -> list[str]:
    if not seat.team or seat.resigned:
        raise Refusal("NO_TEAM", f"Seat {seat.number} is on no team, so nothing was sent.")
    allies = [state.seat(number) for number in side_of(state.seats, seat.number)]
    return [ally.player_id for ally in allies if ally.player_id]


def _recipient(state: State, number: int, player_id: str) -> SeatState | None:
    """None for the whole table."""
    if player_id:
        if not (held := state.seats_of(player_id)):
            detail = "That player has no seat in this game any more, so nothing was sent."
            raise Refusal("RECIPIENT_GONE", detail)
        if number and number not in held and len(held) > 1:
            # Several people share that phone, and a guess could be the wrong one.
            detail = f"Seat {number} is not that player's any more, so nothing was sent."
            raise Refusal("RECIPIENT_GONE", detail)
        return state.seat(number if number in held else held[0])
    if not number:
        return None
    seat = state.seat(number, "to_seat")
    if seat.kind is not SeatKind.PLAYER:
        raise Refusal(
            "SEAT_NOT_PLAYER",
            f"No player holds seat {number} to read it.",
            seat=number,
        )
    return seat
