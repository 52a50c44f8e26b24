"""The moves that an admin makes in others' games."""

import logging
from collections.abc import Callable

from kamchatka.rules import Move, Phase, Refusal
from kamchatka.rules.commands import StepAway
from kamchatka.rules.table_commands import Abandon, CallOff, Leave, SendAway, Stop
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.database import StoreUnavailable
from kamchatka.server.store.ids import Request
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.snapshot import Snapshot

_log = logging.getLogger(__name__)


class Interventions:
    """Release 1's games know no admin. They get the moves that their players could have made."""

    def __init__(self, appender: Appender, player_index: PlayerIndex) -> None:
        self._appender = appender
        self._player_index = player_index

    async def seat_stand_in(self, game_id: str, seat: int) -> Snapshot:
        return await self._make(game_id, lambda head, now_ms: _sent_away(head, seat, now_ms))

    async def end(self, game_id: str) -> None:
        while not (await self._make(game_id, _towards_the_end)).finished:
            pass

    async def unseat(self, player_id: str) -> None:
        """It leaves its lobbies, and stand-ins take its seats. A damaged game stops no other."""

        def next_move(head: Snapshot, now_ms: int) -> Move:
            held = [head.state.seat(number) for number in head.seats_of(player_id)]
            if held and head.state.phase is Phase.LOBBY:
                return head.game.decide_table(player_id, Leave(), now_ms)
            organises = head.state.among_strangers and head.state.host_player_id == player_id
            if organises and head.state.phase is Phase.LOBBY:
                return head.game.decide_table(player_id, CallOff(), now_ms)
            for seat in held:
                if seat.can_win and not (seat.away or head.finished):
                    return _sent_away(head, seat.number, now_ms)
            raise Refusal("NO_CHANGE", "The player has no seat left to play.")

        games = self._player_index.newest_first(player_id, unfinished=True)
        for game_id in [listed.game.id async for listed in games]:
            try:
                while True:
                    await self._make(game_id, next_move)
            except StoreUnavailable:
                raise
            except Refusal as refusal:
                if refusal.reason != "NO_CHANGE":
                    _log.warning("A seat of game %s has no stand-in: %s", game_id, refusal.reason)

    async def _make(self, game_id: str, decide: Callable[[Snapshot, int], Move]) -> Snapshot:
        async def decision(head: Snapshot, now_ms: int) -> Move:
            return decide(head, now_ms)

        request = Request.with_content("", "", "Admin", b"")
        return (await self._appender.submit(game_id, request, decision)).after


def _sent_away(head: Snapshot, seat: int, now_ms: int) -> Move:
    if head.state.edition.admin_commands:
        return head.game.decide_table("", SendAway(seat), now_ms)
    return head.game.decide(seat, StepAway(), now_ms)


def _towards_the_end(head: Snapshot, now_ms: int) -> Move:
    state = head.state
    if state.edition.admin_commands:
        return head.game.decide_table("", Stop(), now_ms)
    if state.phase is Phase.LOBBY:
        return head.game.decide_table(state.host_player_id, CallOff(), now_ms)
    if present := [seat.number for seat in state.players if not seat.away]:
        return _sent_away(head, present[0], now_ms)
    return head.game.decide_table("", Abandon(), now_ms)
