"""What some entries of the ledger do to the tally, as Redis commands."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Self

from kamchatka.server.results import played
from kamchatka.server.results.keys import COUNTED, FORGOTTEN, LADDERS, RATED, RECORDS
from kamchatka.server.results.ratings import rated
from kamchatka.server.results.records import add_game, add_rating, players_of, skill_of
from kamchatka.server.store.database import Database
from kamchatka.server.store.pipe import Command
from kamchatka.storage.v1.results_pb2 import Record, Result


async def read_records(database: Database, player_ids: Sequence[str]) -> dict[str, Record]:
    """An empty one for a player who has none."""
    stored = await database.call("HMGET", RECORDS, *player_ids) if player_ids else ()
    return {p: Record.FromString(s or b"") for p, s in zip(player_ids, stored, strict=True)}


async def marked(database: Database, name: str, members: Sequence[str]) -> set[str]:
    """Those of the members that the set holds."""
    marks = await database.call("SMISMEMBER", name, *members) if members else ()
    return set(compress(members, marks))


class Tally:
    """Holds as much of the stored tally as the results that it was opened for can touch."""

    def __init__(self, records: dict[str, Record], counted: set[str], forgotten: set[str]) -> None:
        self._records = records
        self._counted = counted
        self._forgotten = forgotten
        self._changed: set[str] = set()
        self._commands: list[Command] = []

    @classmethod
    async def open(cls, database: Database, results: Sequence[Result]) -> Self:
        player_ids = list({player_id for result in results for player_id in players_of(result)})
        return cls(
            await read_records(database, player_ids),
            await marked(database, COUNTED, [result.game_id for result in results]),
            await marked(database, FORGOTTEN, player_ids),
        )

    def count(self, entry: int, result: Result) -> bool:
        """False if that game has been counted before."""
        if result.game_id in self._counted:
            return False
        self._counted.add(result.game_id)
        self._commands.append(("SADD", COUNTED, result.game_id))
        before = {p: skill_of(self._records[p]) for p in players_of(result)}
        after = rated(result, before) if result.rated else {}
        if result.rated:
            member = f"{entry:012} {result.game_id}"
            self._commands.append(("ZADD", RATED[result.programs], result.end_ms, member))
        for player_id in before.keys() - self._forgotten:
            self._changed.add(player_id)
            record, ratings = self._records[player_id], (0, 0)
            add_game(record, result, player_id)
            if skill := after.get(player_id):
                add_rating(record, result, player_id, skill)
                ratings = before[player_id].rating, skill.rating
                self._commands.append(
                    ("ZADD", LADDERS[result.programs], repr(-skill.mu), player_id)
                )
            self._commands += played.listing(result, entry, player_id, *ratings)
        return True

    def forget(self, player_id: str) -> None:
        """A game of its that ends later still counts for the others, as against a newcomer."""
        self._forgotten.add(player_id)
        self._changed.discard(player_id)
        self._records[player_id] = Record()
        self._commands += [
            ("SADD", FORGOTTEN, player_id),
            ("HDEL", RECORDS, player_id),
            *(("ZREM", ladder, player_id) for ladder in LADDERS),
            played.unlisting(player_id),
        ]

    def commands(self) -> Iterable[Command]:
        yield from self._commands
        for player_id in self._changed:
            stored = self._records[player_id].SerializeToString(deterministic=True)
            yield "HSET", RECORDS, player_id, stored
