"""A game file from before an erasure must not bring the name back."""

import asyncio

from kamchatka.server.erasure.renaming import Names, Renaming
from kamchatka.server.players.erased import ErasedPlayers
from kamchatka.v1.event_pb2 import Move


async def without_erased_names(erased: ErasedPlayers, moves: list[bytes]) -> list[bytes]:
    """The moves are serialised, and have been verified."""
    table_moves = await asyncio.to_thread(_table_moves, moves)
    player_ids = {move.player_id for move in table_moves}
    for event in (event for move in table_moves for event in move.events):
        player_ids.update(seat.player_id for seat in event.seats_changed.seats)
    if not (gone := await erased.among(player_ids)):
        return moves
    Renaming(table_moves, dict.fromkeys(gone, ""), Names()).apply(table_moves)
    renamed = {move.version: move.SerializeToString() for move in table_moves}
    return [renamed.get(version, move) for version, move in enumerate(moves, 1)]


def _table_moves(moves: list[bytes]) -> list[Move]:
    return [move for move in map(Move.FromString, moves) if not move.HasField("command")]
