"""Results without games, and what Redis holds of them."""

from itertools import count

from kamchatka.server.results import keys
from kamchatka.server.results.ledger import AT_ONCE, Ledger
from kamchatka.server.results.tally import read_records
from kamchatka.server.store.ids import new_game_id
from kamchatka.storage.v1.results_pb2 import Result

_times = count(1_700_000_000_000, 1000)


def result(*best_first, **fields):
    """A rated game. Each seat is a player's id, or a dict of what else it should have."""
    seats = [
        {"place": place, "counted_place": place}
        | (seat if isinstance(seat, dict) else {"player_id": seat})
        for place, seat in enumerate(best_first, 1)
    ]
    usual = {"game_id": new_game_id(), "end_ms": next(_times), "rated": True, "round": 9}
    return Result(**usual | {"ending": "ENDING_LAST_STANDING", "seats": seats} | fields)


def random_results(chance, players, games):
    return [result(*chance.sample(players, chance.randint(2, 4))) for _ in range(games)]


async def count_all(database, results):
    for start in range(0, len(results), AT_ONCE):
        await Ledger(database).add(results[start : start + AT_ONCE])


async def record_of(database, player_id):
    return (await read_records(database, [player_id]))[player_id]


async def results_in(database):
    entries = await database.call("XRANGE", keys.LEDGER, "-", "+")
    return [Result.FromString(value) for _, (kind, value) in entries if kind == b"result"]


async def whole_tally(database):
    records = await database.call("HGETALL", keys.RECORDS)
    tally = {keys.RECORDS: dict(zip(records[::2], records[1::2], strict=True))}
    for name in (keys.COUNTED, keys.FORGOTTEN):
        tally[name] = set(await database.call("SMEMBERS", name))
    for name in (keys.PLAYED, *keys.LADDERS, *keys.RATED):
        tally[name] = await database.call("ZRANGE", name, 0, -1, "WITHSCORES")
    return tally
