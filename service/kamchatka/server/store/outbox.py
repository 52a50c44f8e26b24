"""Results on their way from the games that made them to the ledger, which lies in another slot.

The script that appends a game's last move also writes its result here, so no kill can part them.
"""

import asyncio
from collections.abc import Iterable

from kamchatka.rules import SeatKind
from kamchatka.rules.modes.places import places, rated_places
from kamchatka.rules.state import State
from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import OUTBOX, TAGS, tag_of
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.storage.v1.results_pb2 import Result
from kamchatka.v1.event_pb2 import Ending
from kamchatka.v1.game_pb2 import Mode

_PER_TAG = 64


def result_of(ended: Snapshot) -> Result | None:
    """Of a game at its last move. None if it was called off or imported, or had no player."""
    state = ended.state
    players = [seat for seat in state.seats if seat.kind is SeatKind.PLAYER]
    if ended.imported or not (state.winners and players):
        return None
    result = Result(
        game_id=ended.game_id,
        end_ms=ended.time_ms,
        mode=Mode.ValueType(state.rules.mode),
        ending=Ending.ValueType(state.ending),
        round=state.round,
        listed=state.listed,
        rated=_is_rated(state),
        programs=all(seat.program for seat in players),
        from_position=state.position is not None,
        stand_in=any(seat.away_version for seat in players),
        helped=any(seat.helped for seat in players),
    )
    counted = rated_places(state) if result.rated else places(state)
    for seat, place, counted_place in zip(state.seats, places(state), counted, strict=True):
        if place:
            result.seats.add(
                player_id=seat.player_id,
                bot=seat.bot,
                team=seat.team,
                place=place,
                counted_place=counted_place,
            )
    return result


def _is_rated(state: State) -> bool:
    """The table's policy already ensures all of this, and ratings do not rest on that alone."""
    seats = [seat for seat in state.seats if seat.kind is not SeatKind.NEUTRAL]
    return (
        state.rated
        and state.position is None
        and len({seat.player_id for seat in seats} - {""}) == len(seats)
        and len({seat.program for seat in seats}) == 1
    )


class Outbox:
    """A sorted set for each tag, of serialised results by their time."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def oldest(self) -> list[tuple[str, bytes]]:
        """The first few of each tag, in the order in which the games ended, each with its tag."""
        replies = await asyncio.gather(
            *(
                self._database.call("ZRANGE", tag + OUTBOX, 0, _PER_TAG - 1, "WITHSCORES")
                for tag in TAGS
            )
        )
        waiting = sorted(
            (float(score), tag, stored)
            for tag, reply in zip(TAGS, replies, strict=True)
            for stored, score in zip(reply[::2], reply[1::2], strict=True)
        )
        return [(tag, stored) for _, tag, stored in waiting]

    async def add(self, result: Result) -> None:
        outbox = tag_of(result.game_id) + OUTBOX
        await self._database.call("ZADD", outbox, result.end_ms, result.SerializeToString())

    async def remove(self, waiting: Iterable[tuple[str, bytes]]) -> None:
        await asyncio.gather(
            *(self._database.call("ZREM", tag + OUTBOX, stored) for tag, stored in waiting)
        )
