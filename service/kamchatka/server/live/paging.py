"""How much goes into one response."""

from kamchatka.crowds import Pace
from kamchatka.rules.refusal import check_range
from kamchatka.rules.sight import is_foggy
from kamchatka.server.store.cache import GameCache, version_ahead
from kamchatka.server.store.ids import bad_page_token
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.v1 import event_pb2

PAGE_BYTES = 1 << 20
# Left for the game and the other fields that travel with the moves.
_ENVELOPE_BYTES = 16 << 10
_FRAME_BYTES = 4
_MOVES_IN_A_SLICE = 16


def page_size(asked: int, *, default: int, most: int) -> int:
    check_range("page_size", asked, 0)
    return min(asked or default, most)


def place_in(page_token: str) -> int | None:
    """The place in an index at which the last page ended."""
    token = page_token.strip()
    if token and not (token.isascii() and token.isdigit() and len(token) < 16):
        raise bad_page_token()
    return int(token) if token else None


async def served_moves(
    cache: GameCache,
    start: Snapshot,
    head: Snapshot,
    seat: int,
    most: int,
    reveal: bool,
    pace: Pace | None = None,
) -> tuple[list[event_pb2.Move], Snapshot]:
    """A page of the moves after `start` as that seat sees them, and the game where it ends."""
    moves: list[event_pb2.Move] = []
    room = PAGE_BYTES - _ENVELOPE_BYTES
    while start.version < head.version and len(moves) < most:
        for transition in await cache.transitions(start, head, most - len(moves)):
            if pace and not len(moves) % _MOVES_IN_A_SLICE:
                await pace.step()
            # The reader may have followed the game this far through the fog.
            lifted = reveal and not moves and is_foggy(start.state)
            move = transition.served(seat, reveal, whole=lifted)
            room -= move.ByteSize() + _FRAME_BYTES
            if room < 0 and moves:
                return moves, start
            moves.append(move)
            start = transition.after
    if start.version >= head.version and start.entry_id != head.entry_id:
        raise version_ahead(head)
    return moves, start
