"""The calls that need an admin. docs/club/owner.md says what each does."""

from typing import Any, TypeVar

from google.protobuf.message import Message

from kamchatka.boards.summary import BoardSummary
from kamchatka.client.addresses import GameRef, game_id_of
from kamchatka.client.admin_records import (
    Act,
    InviteCode,
    NewInviteCode,
    Overview,
    Report,
    SignInCode,
)
from kamchatka.client.connection import Connection
from kamchatka.client.records import GameSummary, Player
from kamchatka.v1 import admin_pb2 as pb
from kamchatka.wire import decode

Item = TypeVar("Item")

_PAGE = 500


class AdminCalls:
    _connection: Connection

    async def get_overview(self) -> Overview:
        """What is stored, and when the last backup was made."""
        request = pb.GetOverviewRequest()
        return decode(
            await self._connection.call(request, pb.GetOverviewResponse, slow=True), Overview
        )

    async def list_acts(self, *, limit: int | None = None) -> list[Act]:
        """What the owner and the admins have done, newest first."""
        return await self._admin_list(pb.ListActsRequest(), pb.ListActsResponse, Act, limit)

    async def list_all_players(self, name: str = "", *, limit: int | None = None) -> list[Player]:
        """Those whose names begin so, by name."""
        request = pb.ListAllPlayersRequest(name=name)
        return await self._admin_list(request, pb.ListAllPlayersResponse, Player, limit)

    async def ban_player(self, player_id: str) -> Player:
        """Shuts the player out, and hands its seats to stand-ins."""
        request = pb.BanPlayerRequest(player_id=player_id)
        return decode(
            (await self._connection.call(request, pb.BanPlayerResponse, slow=True)).player, Player
        )

    async def unban_player(self, player_id: str) -> Player:
        """Lets the player back in."""
        request = pb.UnbanPlayerRequest(player_id=player_id)
        return decode(
            (await self._connection.call(request, pb.UnbanPlayerResponse, slow=True)).player, Player
        )

    async def make_admin(self, player_id: str) -> Player:
        """Lets the player make these calls."""
        request = pb.MakeAdminRequest(player_id=player_id)
        return decode(
            (await self._connection.call(request, pb.MakeAdminResponse, slow=True)).player, Player
        )

    async def unmake_admin(self, player_id: str) -> Player:
        """Its invitations stop working too."""
        request = pb.UnmakeAdminRequest(player_id=player_id)
        return decode(
            (await self._connection.call(request, pb.UnmakeAdminResponse, slow=True)).player, Player
        )

    async def erase_player(self, player_id: str) -> None:
        """Erases the player for good, as its own `delete_player` would."""
        request = pb.ErasePlayerRequest(player_id=player_id)
        await self._connection.call(request, pb.ErasePlayerResponse, once=True)

    async def recover_player(self, player_id: str) -> SignInCode:
        """A code for `sign_in`, for a player who has lost every device."""
        request = pb.RecoverPlayerRequest(player_id=player_id)
        return decode(await self._connection.call(request, pb.RecoverPlayerResponse), SignInCode)

    async def create_invite_code(
        self, *, uses: int = 1, days: int = 14, admin: bool = False
    ) -> NewInviteCode:
        """An `invite_code` for `create_player`."""
        request = pb.CreateInviteCodeRequest(uses=uses, days=days, admin=admin)
        response = await self._connection.call(request, pb.CreateInviteCodeResponse, once=True)
        return decode(response, NewInviteCode)

    async def list_invite_codes(self) -> list[InviteCode]:
        """Those that still work, newest first."""
        request = pb.ListInviteCodesRequest()
        response = await self._connection.call(request, pb.ListInviteCodesResponse)
        return [decode(invite, InviteCode) for invite in response.invites]

    async def revoke_invite_code(self, invite_id: str) -> None:
        """Give its id or its code."""
        request = pb.RevokeInviteCodeRequest(invite_id=invite_id)
        await self._connection.call(request, pb.RevokeInviteCodeResponse, once=True)

    async def list_all_games(
        self, *, unfinished: bool = False, player_id: str = "", limit: int | None = _PAGE
    ) -> list[GameSummary]:
        """As a spectator sees them, the last played first."""
        request = pb.ListAllGamesRequest(unfinished=unfinished, player_id=player_id)
        return await self._admin_list(request, pb.ListAllGamesResponse, GameSummary, limit)

    async def seat_stand_in(self, game: GameRef, seat: int) -> None:
        """Marks a player's seat away."""
        request = pb.SeatStandInRequest(game_id=game_id_of(game), seat=seat)
        await self._connection.call(request, pb.SeatStandInResponse, once=True)

    async def end_game(self, game: GameRef) -> None:
        """Scores the game as it stands, or calls a lobby off."""
        request = pb.EndGameRequest(game_id=game_id_of(game))
        await self._connection.call(request, pb.EndGameResponse, once=True)

    async def delete_game(self, game: GameRef) -> None:
        """With its chat, for good."""
        request = pb.DeleteGameRequest(game_id=game_id_of(game))
        await self._connection.call(request, pb.DeleteGameResponse, once=True)

    async def list_reports(self) -> list[Report]:
        """The chat messages that players have reported, oldest first."""
        return await self._admin_list(pb.ListReportsRequest(), pb.ListReportsResponse, Report, None)

    async def dismiss_report(self, game: GameRef, message_id: str) -> None:
        """The message stays."""
        request = pb.DismissReportRequest(game_id=game_id_of(game), message_id=message_id)
        await self._connection.call(request, pb.DismissReportResponse, once=True)

    async def remove_message(self, game: GameRef, message_id: str) -> None:
        """For everyone."""
        request = pb.RemoveMessageRequest(game_id=game_id_of(game), message_id=message_id)
        await self._connection.call(request, pb.RemoveMessageResponse, once=True)

    async def list_all_boards(self) -> list[BoardSummary]:
        """Every board that was imported or generated."""
        request = pb.ListAllBoardsRequest()
        return await self._admin_list(request, pb.ListAllBoardsResponse, BoardSummary, None)

    async def remove_board(self, board_id: str) -> None:
        """It can no longer be chosen. Games that are on it go on."""
        request = pb.RemoveBoardRequest(board_id=board_id)
        await self._connection.call(request, pb.RemoveBoardResponse, once=True, slow=True)

    async def _admin_list(
        self, request: Any, answer: type[Message], kind: type[Item], limit: int | None
    ) -> list[Item]:
        """A page's first field is its items."""
        items: list[Item] = []
        request.page_size = limit or _PAGE
        while True:
            page: Any = await self._connection.call(request, answer, slow=True)
            found = getattr(page, answer.DESCRIPTOR.fields[0].name)
            items += [decode(item, kind, tolerant=True) for item in found]
            if not page.next_page_token or (limit is not None and len(items) >= limit):
                return items[:limit]
            request.page_token = page.next_page_token
