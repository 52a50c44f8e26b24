"""The messages that are made from a view: a game, its summary, and the game after a move.

They are made from views and never from a state, so they cannot tell a viewer more than `view` does.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, count
from operator import ne

from kamchatka.referee import TableStatus
from kamchatka.rules import Board, Move, Phase, Seat, View
from kamchatka.rules.table.offers import Offer
from kamchatka.rules.table.waits import waits
from kamchatka.v1 import event_pb2, game_pb2
from kamchatka.wire.decoding import decode
from kamchatka.wire.encoding import fill


def encode_game(
    view: View, status: TableStatus, game_id: str, imported: bool, into: game_pb2.Game | None = None
) -> game_pb2.Game:
    """`into` is an empty field of a response, which saves a copy."""
    game = game_pb2.Game() if into is None else into
    game.id, game.imported = game_id, imported
    fill(game, view)
    fill(game, status)
    if imported:
        # A file keeps the policy that it was played by, but counts for nothing where it is opened.
        game.listed = game.rated = False
    return game


def decode_game(game: game_pb2.Game, board: Board) -> View:
    return decode(game, View, tolerant=True, board=board)


def encode_summary(
    view: View,
    game_id: str,
    *,
    update_ms: int,
    deadline_ms: int | None = None,
    imported: bool = False,
    offers: Iterable[Offer] = (),
) -> game_pb2.GameSummary:
    """From `listed_view`."""
    mode = game_pb2.Mode.ValueType(view.rules.mode)
    summary = game_pb2.GameSummary(id=game_id, mode=mode, imported=imported)
    summary.board_id = view.rules.board_id
    fill(summary, view)
    fill(summary.update_time, update_ms)
    if deadline_ms:
        fill(summary.deadline, deadline_ms)
    for offer in offers:
        if offer.open_time:
            fill(summary.timed_offers.add(), offer)
    return summary


def add_waits(summary: game_pb2.GameSummary) -> None:
    """Worked out when a summary is read, so that those which any release stored have them."""
    if summary.phase != game_pb2.PHASE_FINISHED and not summary.imported:
        for wait in waits(decode(summary, _ListedTable, tolerant=True)):
            fill(summary.waits.add(), wait)


@dataclass(slots=True)
class _ListedTable:
    phase: Phase
    seats: tuple[Seat, ...]
    waiting_for: tuple[int, ...]
    paused: bool
    host_player_id: str


def encode_move(
    move: Move, before: View | None, after: View, into: event_pb2.Move | None = None
) -> event_pb2.Move:
    """A move with its picture of the game afterwards. All three are as one viewer sees them."""
    message = event_pb2.Move() if into is None else into
    fill(message, move)
    # Whoever followed the game through the fog must be told all that the end lays bare.
    if before and after.rules.fog and before.phase < after.phase == Phase.FINISHED:
        before = None
    if before is None or before.phase is Phase.LOBBY:
        seats = list(after.seats)
    elif before.seats is after.seats:
        seats = []
    else:
        pairs = zip(before.seats, after.seats, strict=True)
        seats = [new for old, new in pairs if old is not new and old != new]
    for seat in seats:
        fill(message.seats.add(), seat)
    blank = (0,) * len(after.owners)
    owners, troops = (before.owners, before.troops) if before else (blank, blank)
    for i in sorted({*_differences(owners, after.owners), *_differences(troops, after.troops)}):
        change = message.changes.add()
        change.territory = after.board.ids[i]
        change.owner, change.troops = after.owners[i], after.troops[i]
    message.phase = game_pb2.Phase.ValueType(after.phase)
    message.turn_seat = after.turn_seat
    message.round = after.round
    message.sets_traded = after.sets_traded
    return message


def _differences(old: tuple[int, ...], new: tuple[int, ...]) -> Iterable[int]:
    return () if old == new else compress(count(), map(ne, old, new))
