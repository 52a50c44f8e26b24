"""Keeps the results in a backup in step with its games, which were copied a little earlier."""

from contextlib import suppress
from dataclasses import replace

from google.protobuf.message import DecodeError

from kamchatka.server.backup.file import Record
from kamchatka.server.results.keys import LEDGER
from kamchatka.server.store.keys import OUTBOX, TAGS, kind_of
from kamchatka.storage.v1.log_pb2 import Listing
from kamchatka.storage.v1.results_pb2 import Result

# In the order in which a result passes through them, so that one on its way cannot be missed.
RESULT_KEYS = (*(tag + OUTBOX for tag in TAGS), LEDGER)


def is_in_play(record: Record) -> bool:
    """Whether it is the listing of a game that nobody has won yet."""
    if kind_of(record.key) == "listing":
        with suppress(DecodeError):
            return not Listing.FromString(record.items[0][0]).summary.winners
    return False


def without_games(record: Record, game_ids: set[str]) -> Record:
    """A game that ended after it was copied will end again after a restore, perhaps otherwise."""
    return replace(record, items=[i for i in record.items if _game_of(record, i) not in game_ids])


def _game_of(record: Record, item: list[bytes]) -> str:
    kind, stored = item[1:] if record.key == LEDGER else (b"result", item[0])
    if kind == b"result":
        with suppress(DecodeError):
            return Result.FromString(stored).game_id
    return ""
