import asyncio
from zlib import crc32

import pytest

from kamchatka.rules import Refusal
from kamchatka.rules.commands import Resign
from kamchatka.rules.edition import EDITIONS
from kamchatka.server.store.database import StoreUnavailable
from kamchatka.server.store.due_queue import Work
from kamchatka.server.store.ids import Request
from kamchatka.server.store.keys import key, tag_of
from kamchatka.storage.v1.log_pb2 import Entry
from tests.server.games.records import DAY, Record, Store
from tests.server.games.tables import ATTACK, all_moves, front_line, game_when, watched_until
from tests.server.rpcs import Caller, refused
from tests.stack.process import wait_until


def three_seats(**options):
    return Record("p", "p", "p", **options).start()


async def test_an_append_is_refused_when_another_move_bears_the_heads_number(database):
    ours, theirs = Store(database), Store(database)
    record = three_seats().play_on(until=4)
    game_id = await ours.add(record.moves[:3])
    stale = await ours.cache.current(game_id)

    # What a failover does: the last move is lost, and another takes its place.
    log = key("log", game_id)
    kept = await database.call("XRANGE", log, 1, 2)
    await database.call("DEL", log)
    for number, fields in kept:
        await database.call("XADD", log, number, *fields)
    await theirs.extend(game_id, three_seats().play(1, Resign()).moves)

    assert not await ours.appender.offer(stale, record.moves[3:])
    head = await ours.cache.current(game_id)
    assert head.version == 3 and head.state.seat(1).resigned


async def test_an_append_leaves_no_gap_when_the_log_has_gone(database):
    store, record = Store(database), three_seats().play_on(until=3)
    game_id = await store.add(record.moves[:2])
    head = await store.cache.current(game_id)
    await database.call("DEL", key("log", game_id))

    assert not await store.appender.offer(head, record.moves[2:])
    assert not await database.call("EXISTS", key("log", game_id))


async def test_a_failed_append_leaves_the_cache_as_it_was(database):
    store, record = Store(database), three_seats().play_on(until=3)
    head = await store.cache.current(await store.add(record.moves[:2]))
    troops = head.state.troops[:]

    async def set_memory(limit):
        for node in database.primaries():
            await node.send(("CONFIG", "SET", "maxmemory", limit))

    await set_memory(1)
    try:
        with pytest.raises(StoreUnavailable):
            await store.appender.offer(head, record.moves[2:])
    finally:
        await set_memory(0)

    assert await store.cache.current(head.game_id) is head
    assert (head.version, head.state.troops) == (2, troops)


async def test_a_move_whose_reply_from_redis_is_lost_is_made_once(database, monkeypatch):
    store, record = Store(database), three_seats().play_on(until=3)
    game_id, run = await store.add(record.moves[:2]), database.run

    async def lose_one_reply(*arguments):
        monkeypatch.undo()
        await run(*arguments)
        raise StoreUnavailable(ConnectionError())

    async def decision(*_):
        return record.moves[2]

    monkeypatch.setattr(database, "run", lose_one_reply)
    step = await store.appender.submit(game_id, Request.with_content("p", "", "", b""), decision)

    assert step.after.version == await database.call("XLEN", key("log", game_id)) == 3


async def test_concurrent_loads_share_one_fold_that_yields(database):
    record = three_seats().play_on(until=1500)
    game_id, cold = await Store(database).add(record.moves), Store(database)

    loads = asyncio.gather(*(cold.cache.current(game_id) for _ in range(5)))
    turns = 0
    while not loads.done():
        turns += cold.cache.open(game_id).lock.locked()
        await asyncio.sleep(0)

    assert len({id(head) for head in loads.result()}) == 1
    assert loads.result()[0].state == record.state
    assert turns >= 5


async def test_the_cache_forgets_the_game_used_least_recently(database):
    store = Store(database, most_snapshots=3)
    game_ids = [await store.add(three_seats().moves) for _ in range(3)]
    await store.cache.current(game_ids[0])

    await store.add(three_seats().moves)

    assert store.cache.open(game_ids[0]).head.version == 2
    assert store.cache.open(game_ids[1]).head.version == 0
    assert (await store.cache.current(game_ids[1])).version == 2


def stored(data):
    return "id", b"12345678", "crc", crc32(data), "entry", data


UNFIT = Entry(format=1, move={"version": 3, "events": [{"troops_moved": {"source": "moon"}}]})


@pytest.mark.parametrize(
    ("number", "fields", "cause"),
    [
        (3, ("junk", "x"), "is damaged"),
        (3, stored(b"\xff\xff"), "is damaged"),
        (3, (*stored(b"")[:5], UNFIT.SerializeToString()), "is damaged"),
        (3, stored(UNFIT.SerializeToString()), "does not fit"),
        (3, stored(Entry(format=99).SerializeToString()), "later release"),
        (4, stored(Entry(format=1, move={"version": 4}).SerializeToString()), "is missing"),
    ],
)
async def test_a_bad_entry_is_named_with_its_cause(database, number, fields, cause):
    store = Store(database)
    game_id = await store.add(three_seats().moves)
    await database.call("XADD", key("log", game_id), f"{number}-0", *fields)

    with pytest.raises(Refusal, match=f"Move 3 of game {game_id} .*{cause}"):
        await store.cache.current(game_id)


def test_a_corrupt_game_is_left_alone_and_takes_out_no_other(own_stack):
    redis, url = own_stack.redis.client(), own_stack.redis.url
    broken, sound = (three_seats(seconds_ago=2 * DAY, turn_seconds=DAY).store(url) for _ in "ab")
    redis.xadd(key("log", broken), {"junk": "x"}, id="3-0")
    ada = Caller(own_stack.grpc).new_player()

    game_when(ada, sound, lambda game: game.version == 3)
    for call in (ada.GetGame, ada.ListMoves, ada.JoinGame, lambda **f: next(ada.WatchGame(**f))):
        with refused("GAME_CORRUPT", game_id=broken, version="3"):
            call(game_id=broken)
    wait_until(lambda: f"game {broken} is left alone" in own_stack.server.log, "a line in the log")
    assert redis.zscore(tag_of(broken) + Work.CLOCK.value, broken)


def test_after_a_kill_of_everything_moves_are_kept_and_the_next_roll_is_the_same(own_stack):
    ada = Caller(own_stack.grpc).new_player()
    game_id = front_line(ada, ada, ada, troops=100)
    attack = {"game_id": game_id, "seat": 1, "command": ATTACK}
    rolled = [ada.Play(**attack, request_id=str(number)) for number in range(10)]
    redis, stream = own_stack.redis.client(), ada.WatchGame(game_id=game_id)
    next(stream)
    # A copy of the game rolls for the eleventh time before the restart.
    redis.restore(key("log", "A" * 10), 0, redis.dump(key("log", game_id)))
    expected = ada.Play(**attack | {"game_id": "A" * 10}).move.events

    own_stack.server.kill()
    own_stack.redis.restart()
    own_stack.server.start()

    assert all_moves(ada, game_id, seat=1)[5:] == [reply.move for reply in rolled]
    assert ada.Play(**attack, request_id="9") == rolled[9]
    assert ada.Play(**attack).move.events == expected
    stream = ada.WatchGame(game_id=game_id, after_version=15)
    assert [move.version for move in watched_until(stream, 16)] == [16]
    own_stack.server.stop()
    with refused("SERVER_UNAVAILABLE"):
        list(stream)


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_every_move_is_stored_in_the_format_of_its_games_edition(stack, ada, ben, edition):
    game_id = Record(ada.id, ben.id, edition=edition).start().store(stack.redis.url)
    game = ada.Play(game_id=game_id, command={"resign": {}}).game
    entries = stack.redis.client().xrange(key("log", game_id))
    formats = [Entry.FromString(fields[b"entry"]).format for _, fields in entries]
    assert (game.rules_version, formats) == (edition.number, [edition.number] * 3)
