"""Which games are on a player's page, and for whom.

One sorted set holds `PLAYER READER TIME-ENTRY BEFORE AFTER` in the order of the text, so a page is
one range for each reader. The reader of a listed game is `*`. An unlisted one has a line for each
of its players, so that nobody's page is found by skipping what it may not see.
"""

import asyncio
import re
from itertools import chain
from typing import NamedTuple

from kamchatka.server.results.keys import PLAYED
from kamchatka.server.results.records import players_of
from kamchatka.server.store.database import Database
from kamchatka.server.store.ids import bad_page_token
from kamchatka.server.store.pipe import Command
from kamchatka.storage.v1.results_pb2 import Result

_ANYONE = "*"
_PLACE = re.compile(r"[0-9]{15}-[0-9]{12}")


class Played(NamedTuple):
    # It sorts by the end of the game, and serves as a page token.
    place: str
    entry: int
    rating_before: int
    rating_after: int


def listing(result: Result, entry: int, player_id: str, before: int, after: int) -> list[Command]:
    readers = [_ANYONE] if result.listed else players_of(result)
    rest = f"{result.end_ms:015}-{entry:012} {before} {after}"
    return [("ZADD", PLAYED, 0, f"{player_id} {reader} {rest}") for reader in readers]


def unlisting(player_id: str) -> Command:
    return "ZREMRANGEBYLEX", PLAYED, f"[{player_id} ", f"({player_id} ~"


async def newest_first(
    database: Database, player_id: str, reader_id: str, size: int, page_token: str
) -> tuple[list[Played], str]:
    """A page, and the token of the next if there is one."""
    before = page_token.strip()
    if before and not _PLACE.fullmatch(before):
        raise bad_page_token()

    async def seen_by(reader: str) -> list[Played]:
        start = f"{player_id} {reader} "
        span = f"({start}{before or '~'}", f"[{start}"
        lines = await database.call("ZRANGE", PLAYED, *span, "BYLEX", "REV", "LIMIT", 0, size + 1)
        return [_parsed(line.decode()) for line in lines]

    pages = await asyncio.gather(*map(seen_by, filter(None, (_ANYONE, reader_id))))
    games = sorted(chain(*pages), reverse=True)
    return games[:size], games[size - 1].place if len(games) > size else ""


def _parsed(line: str) -> Played:
    *_, place, before, after = line.split(" ")
    return Played(place, int(place.partition("-")[2]), int(before), int(after))
