"""What every way of opening a lobby has in common."""

import secrets
from dataclasses import replace

from kamchatka.referee import first_move
from kamchatka.rules import SEED_BYTES, Board, Move, SeatKind
from kamchatka.rules.table.naming import with_own_names
from kamchatka.rules.table_commands import Create
from kamchatka.server.limits import Limits
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.v1.game_pb2 import PHASE_LOBBY, GameSummary


def new_game(now_ms: int, host_id: str, command: Create, board: Board) -> Move:
    named = replace(command, seats=with_own_names(command.seats))
    return first_move(host_id, named, board, secrets.token_bytes(SEED_BYTES), now_ms)


async def admit(player_index: PlayerIndex, limits: Limits, host_id: str, command: Create) -> None:
    def is_on_its_list(game: GameSummary) -> bool:
        return game.listed and game.phase == PHASE_LOBBY and game.host_player_id == host_id

    if command.listed:
        await player_index.check_count(host_id, "listed_tables_per_player", is_on_its_list)
    with_bots = any(seat.kind is SeatKind.BOT for seat in command.seats)
    await player_index.check_room(host_id, new_game=True, with_bots=with_bots)
    limits.spend("new_games", host_id)
