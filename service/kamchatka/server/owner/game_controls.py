"""What an admin can do about a game. No answer holds more than a spectator sees."""

import re
from collections.abc import AsyncIterator

from kamchatka import wire
from kamchatka.rules import Refusal
from kamchatka.server.live.paging import page_size
from kamchatka.server.owner.acts import Acts
from kamchatka.server.owner.authority import Authority
from kamchatka.server.owner.interventions import Interventions
from kamchatka.server.owner.stored import Stored
from kamchatka.server.players.members import Members
from kamchatka.server.store.chat import chat_keys
from kamchatka.server.store.ids import bad_page_token, no_such_game, parse_game_id
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.v1 import admin_pb2 as pb
from kamchatka.v1.game_pb2 import PHASE_FINISHED, GameSummary

_PLACE = re.compile(r"[0-9]{15}-\w{10}")


class GameControls:
    def __init__(
        self,
        log: GameLog,
        player_index: PlayerIndex,
        members: Members,
        stored: Stored,
        interventions: Interventions,
        acts: Acts,
    ) -> None:
        self._log = log
        self._player_index = player_index
        self._members = members
        self._stored = stored
        self._interventions = interventions
        self._acts = acts

    async def ListAllGames(
        self, request: pb.ListAllGamesRequest, by: Authority
    ) -> pb.ListAllGamesResponse:
        await by.admin_id()
        size, before = page_size(request.page_size, default=50, most=500), request.page_token
        if before and not _PLACE.fullmatch(before):
            raise bad_page_token()
        latest: list[GameSummary] = []
        async for game in self._games(request):
            wanted = not (request.unfinished and game.phase == PHASE_FINISHED)
            if wanted and (not before or _place(game) < before):
                latest.append(game)
            if len(latest) > 4 * size:
                latest = sorted(latest, key=_place, reverse=True)[: size + 1]
        latest.sort(key=_place, reverse=True)
        for game in latest[:size]:
            wire.add_waits(game)
        token = _place(latest[size - 1]) if len(latest) > size else ""
        return pb.ListAllGamesResponse(games=latest[:size], next_page_token=token)

    async def SeatStandIn(
        self, request: pb.SeatStandInRequest, by: Authority
    ) -> pb.SeatStandInResponse:
        admin_id, game_id = await self._impartial(by, request.game_id)
        head = await self._interventions.seat_stand_in(game_id, request.seat)
        await self._acts.record(
            admin_id,
            pb.ACT_KIND_STAND_IN,
            player_id=head.state.seat(request.seat).player_id,
            game_id=game_id,
            subject=str(request.seat),
        )
        return pb.SeatStandInResponse()

    async def EndGame(self, request: pb.EndGameRequest, by: Authority) -> pb.EndGameResponse:
        admin_id, game_id = await self._impartial(by, request.game_id)
        await self._interventions.end(game_id)
        await self._acts.record(admin_id, pb.ACT_KIND_END_GAME, game_id=game_id)
        return pb.EndGameResponse()

    async def DeleteGame(
        self, request: pb.DeleteGameRequest, by: Authority
    ) -> pb.DeleteGameResponse:
        """It folds nothing, so that a game with a damaged move can be deleted too."""
        admin_id, game_id = await self._impartial(by, request.game_id)
        if not await self._log.head_id(game_id):
            raise no_such_game(game_id)
        await self._acts.record(admin_id, pb.ACT_KIND_DELETE_GAME, game_id=game_id)
        while head_id := await self._log.head_id(game_id):
            await self._log.delete(game_id, head_id, chat_keys(game_id))
        return pb.DeleteGameResponse()

    async def _games(self, request: pb.ListAllGamesRequest) -> AsyncIterator[GameSummary]:
        if not request.player_id:
            async for game in self._stored.games():
                yield game
            return
        member = await self._members.named_by(request.player_id)
        async for own in self._player_index.newest_first(member.id, unfinished=request.unfinished):
            yield own.game

    async def _impartial(self, by: Authority, typed_id: str) -> tuple[str, str]:
        """The admin's id and the game's, unless the admin's own rating is at stake there."""
        admin_id, game_id = await by.admin_id(), parse_game_id(typed_id)
        listing = await self._player_index.read(game_id) if admin_id else None
        game = listing.summary if listing else GameSummary()
        seated = any(seat.player_id == admin_id for seat in game.seats)
        if seated and game.rated and game.phase != PHASE_FINISHED:
            detail = "You play in that rated game. Ask another admin, or use `kamchatka admin`."
            raise Refusal("OWN_GAME", detail, game_id=game_id)
        return admin_id, game_id


def _place(game: GameSummary) -> str:
    return f"{game.update_time.ToMilliseconds():015}-{game.id}"
