"""Takes an erased player out of a game that has not ended, by the moves that it could have made."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from kamchatka.rules import Move, Phase, Refusal
from kamchatka.rules.commands import Resign, StepAway
from kamchatka.rules.table_commands import CallOff, Leave, Resume
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.ids import Request
from kamchatka.server.store.snapshot import Snapshot


async def withdraw(appender: Appender, game_id: str, player_id: str) -> None:
    async def next_move(head: Snapshot, now_ms: int) -> Move:
        for decide in _ways_out(head, player_id):
            with suppress(Refusal):
                move = decide()
                move.time = now_ms
                return move
        raise Refusal("NO_CHANGE", "The player is out of this game.")

    try:
        while True:
            request = Request.with_content(player_id, "", "DeletePlayer", b"")
            await appender.submit(game_id, request, next_move)
    except Refusal as refusal:
        if refusal.reason not in ("NO_CHANGE", "GAME_IMPORTED"):
            raise


def _ways_out(head: Snapshot, player_id: str) -> Iterator[Callable[[], Move]]:
    """The rules refuse those that are made already, or do not apply."""
    game, state = head.game, head.state
    is_host = player_id == state.host_player_id
    if state.phase is Phase.LOBBY:
        yield partial(game.decide_table, player_id, Leave())
        if is_host and not state.among_strangers:
            # Leaving has passed the lobby on to nobody, and it will not start by itself.
            yield partial(game.decide_table, player_id, CallOff())
        return
    if is_host:
        yield partial(game.decide_table, player_id, Resume())
    for seat in map(state.seat, head.seats_of(player_id)):
        # An ally relies on this army, and a former holder may take it back.
        if not (seat.team or seat.former_player_ids):
            yield partial(game.decide, seat.number, Resign())
        elif not seat.away:
            yield partial(game.decide, seat.number, StepAway())
            yield partial(game.decide, seat.number, Resign())
