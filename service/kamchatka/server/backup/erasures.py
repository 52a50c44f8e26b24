"""What keeps an erasure whole in a backup that it overtakes: a restore does it again."""

from collections.abc import AsyncIterator, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from kamchatka.rules import Refusal
from kamchatka.server.backup.file import Record
from kamchatka.server.players.erased import DONE, DUE
from kamchatka.server.store.database import Database
from kamchatka.server.store.entry import stored_entry
from kamchatka.server.store.keys import key
from kamchatka.server.store.log import GameLog


async def names_behind(database: Database, board_lists: Iterable[str]) -> dict[bytes, bytes]:
    """Of the players who have those lists. Only by its name can an erasure clear their boards."""
    names = {}
    for player_id in (name.rpartition(":")[2] for name in board_lists):
        name = await database.call("HGET", key("player", player_id), "name")
        if name := name or await database.call("GET", key("erased-name", player_id)):
            names[player_id.encode()] = name
    return names


def due_again(
    erased: Record, done_before: Container[str], names: Mapping[bytes, bytes]
) -> Iterator[Record]:
    """Of the erased players, only those from before the backup are sure to be in none of it."""
    states = [[id_, DONE if id_.decode() in done_before else DUE] for id_, _ in erased.items]
    yield replace(erased, items=states)
    for player_id, _ in erased.items:
        if player_id in names:
            yield Record(key("erased-name", player_id.decode()), "string", [[names[player_id]]])


def listing_only(record: Record, boards: Container[str]) -> Record:
    """A player's list without the boards that were gone, whose ids may spell an erased name."""
    return replace(record, items=[i for i in record.items if key("board", i[0].decode()) in boards])


async def origins_first(log: GameLog, game_ids: Iterable[str]) -> AsyncIterator[str]:
    """An erasure goes the other way. So if a rematch is copied with a name, its origin was too,
    and can tell whose name that is."""
    waiting = set(game_ids)
    for start in sorted(waiting):
        line, game_id = [], start
        while game_id in waiting:
            waiting.remove(game_id)
            line.append(game_id)
            game_id = await _origin_of(log, game_id)
        for game_id in reversed(line):
            yield game_id


async def _origin_of(log: GameLog, game_id: str) -> str:
    with suppress(Refusal):
        for item in await log.read_stored(game_id, 1, 1):
            return stored_entry(game_id, 1, item)[1].move.server_command.create.origin_game_id
    return ""
