"""Chat messages that players have reported, and what an admin can do about a message.

A report is `MESSAGE GAME REPORTER` in one sorted set. A message's id is its time, so the set's own
order is the oldest first, with the reports of one message side by side.
"""

from kamchatka.server.limits import Limits
from kamchatka.server.live.paging import page_size
from kamchatka.server.owner.acts import Acts
from kamchatka.server.owner.authority import Authority
from kamchatka.server.owner.people import add_names
from kamchatka.server.players.members import Members
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.chat import Chat, Said, no_such_message, parse_chat_id
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.ids import no_such_game, parse_game_id
from kamchatka.server.store.keys import key
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.v1 import admin_pb2 as pb
from kamchatka.v1.chat_pb2 import ListChatResponse
from kamchatka.v1.game_pb2 import PHASE_FINISHED
from kamchatka.v1.moderation_pb2 import ReportMessageRequest, ReportMessageResponse

_REPORTS = key("reports", "club")
# Of the reporters of one message.
_MOST_NAMED = 20
# Drops those that begin with ARGV[1] and a space, which sorts just before "!".
_DROP = Script("""
local found = redis.call('ZRANGE', KEYS[1], '[' .. ARGV[1] .. ' ', '(' .. ARGV[1] .. '!', 'BYLEX')
for _, report in ipairs(found) do redis.call('ZREM', KEYS[1], report) end
return #found
""")


class Reports:
    def __init__(
        self,
        database: Database,
        chat: Chat,
        player_index: PlayerIndex,
        members: Members,
        acts: Acts,
        limits: Limits,
    ) -> None:
        self._database = database
        self._chat = chat
        self._player_index = player_index
        self._members = members
        self._acts = acts
        self._limits = limits

    async def ReportMessage(
        self, request: ReportMessageRequest, call: Call
    ) -> ReportMessageResponse:
        player = await call.player()
        game_id, said = await self._named(request.game_id, request.message_id)
        if not said.is_open_to(player.id):
            raise no_such_message()
        self._limits.spend("reports", player.id)
        await self._database.call("ZADD", _REPORTS, 0, f"{said.message.id} {game_id} {player.id}")
        return ReportMessageResponse()

    async def ListReports(
        self, request: pb.ListReportsRequest, by: Authority
    ) -> pb.ListReportsResponse:
        admin_id = await by.admin_id()
        size = page_size(request.page_size, default=50, most=500)
        response, after = pb.ListReportsResponse(), request.page_token
        # Only what is shown fills a page, or its token would betray a message that is left out.
        while found := await self._database.call(
            "ZRANGE", _REPORTS, f"({after}", "+", "BYLEX", "LIMIT", 0, 1
        ):
            message_id, game_id, _ = found[0].decode().split()
            about = f"{message_id} {game_id}"
            after = f"{about}!"
            said = await self._chat.find(game_id, message_id)
            if not said:
                await self._database.run(_DROP, [_REPORTS], [about])
            elif await self._may_see(admin_id, game_id, said):
                if len(response.reports) == size:
                    response.next_page_token = about
                    break
                all_of_it = await self._database.call(
                    "ZRANGE", _REPORTS, f"({about}", f"({after}", "BYLEX", "LIMIT", 0, _MOST_NAMED
                )
                reporters = [{"id": report.split()[2].decode()} for report in all_of_it]
                response.reports.add(game_id=game_id, message=said.message, reporters=reporters)
        await add_names(self._members, [p for report in response.reports for p in report.reporters])
        return response

    async def DismissReport(
        self, request: pb.DismissReportRequest, by: Authority
    ) -> pb.DismissReportResponse:
        await self._settle(request, await by.admin_id(), pb.ACT_KIND_DISMISS_REPORT)
        return pb.DismissReportResponse()

    async def RemoveMessage(
        self, request: pb.RemoveMessageRequest, by: Authority
    ) -> pb.RemoveMessageResponse:
        game_id, said = await self._settle(request, await by.admin_id(), pb.ACT_KIND_REMOVE_MESSAGE)
        await self._chat.remove(game_id, said)
        return pb.RemoveMessageResponse()

    async def table_talk(self, typed_game_id: str) -> ListChatResponse:
        """All that a spectator may read, for the owner, who has no token to call ListChat with."""
        game_id, response = parse_game_id(typed_game_id), ListChatResponse()
        if not await self._player_index.read(game_id):
            raise no_such_game(game_id)
        after, more = "0", True
        while more:
            messages, after, more = await self._chat.read(game_id, after, "")
            response.messages.extend(messages)
        return response

    async def made_by(self, player_id: str) -> list[list[str]]:
        """Each as its message's id, its game's, and the player's."""
        reports = await self._database.call("ZRANGE", _REPORTS, 0, -1)
        return [one.decode().split() for one in reports if one.endswith(f" {player_id}".encode())]

    async def forget(self, player_id: str) -> None:
        for report in await self.made_by(player_id):
            await self._database.call("ZREM", _REPORTS, " ".join(report))

    async def _settle(
        self,
        request: pb.DismissReportRequest | pb.RemoveMessageRequest,
        admin_id: str,
        kind: pb.ActKind.ValueType,
    ) -> tuple[str, Said]:
        game_id, said = await self._named(request.game_id, request.message_id)
        if not await self._may_see(admin_id, game_id, said):
            raise no_such_message()
        await self._acts.record(admin_id, kind, player_id=said.message.player_id, game_id=game_id)
        await self._database.run(_DROP, [_REPORTS], [f"{said.message.id} {game_id}"])
        return game_id, said

    async def _named(self, typed_game_id: str, typed_message_id: str) -> tuple[str, Said]:
        game_id = parse_game_id(typed_game_id)
        said = await self._chat.find(game_id, parse_chat_id(typed_message_id, "message_id"))
        if said:
            return game_id, said
        raise no_such_message() if await self._player_index.read(game_id) else no_such_game(game_id)

    async def _may_see(self, admin_id: str, game_id: str, said: Said) -> bool:
        """Not others' private messages, in a game that the admin is still part of."""
        if not admin_id or said.is_open_to(admin_id):
            return True
        listing = await self._player_index.read(game_id)
        return listing is not None and (
            listing.summary.phase == PHASE_FINISHED or admin_id not in listing.player_ids
        )
