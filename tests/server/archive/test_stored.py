"""An archive against the stream that it replaces, through the store of one or two servers."""

import asyncio
import itertools
from functools import cache
from random import Random

import pytest
from redis.exceptions import ResponseError

from kamchatka.rules import Refusal
from kamchatka.rules.commands import Defense, Resign, SetDefense
from kamchatka.rules.edition import EDITIONS
from kamchatka.rules.table_commands import CallOff, LinkRematch
from kamchatka.server.backup.restore import restore_backup
from kamchatka.server.backup.take import take_backup
from kamchatka.server.store import appender
from kamchatka.server.store.archive import block, logs
from kamchatka.server.store.archive.block import MOVES_IN_BLOCK
from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.due_queue import Work
from kamchatka.server.store.health import claim_format
from kamchatka.server.store.ids import Request
from kamchatka.server.store.keys import key, tag_of
from tests.server.games.records import DAY, Record, Store

LONG = MOVES_IN_BLOCK + 300


@cache
def ended_after(moves):
    """In edition 1 a seat may change its standing order without end."""
    record = Record("p", "p", "p", edition=EDITIONS[1]).start()
    orders = itertools.cycle([Defense.ONE_DIE, Defense.MOST_DICE])
    while len(record.moves) < moves - 2:
        record.time += len(record.moves) % 7 * 321
        record.play(1, SetDefense(next(orders)))
    return record.play(1, Resign()).play(2, Resign()).moves


async def everything(store, game_id):
    return await store.log.read(game_id, 1, 60_000)


async def kind(database, game_id):
    return (await database.call("TYPE", key("log", game_id))).decode()


async def due_ms(database, game_id):
    score = await database.call("ZSCORE", tag_of(game_id) + Work.ARCHIVE.value, game_id)
    return score and int(float(score))


async def link_rematch(store, game_id, request_id):
    async def link(head, now_ms):
        return head.game.decide_table("p", LinkRematch(request_id, head.state.rematch_id), now_ms)

    request = Request.with_content("p", request_id, "Rematch", b"")
    return await store.appender.submit(game_id, request, link)


class Interrupted:
    """A database on which something else happens before the command with that number."""

    def __init__(self, database, number, interrupt):
        self._database, self._left, self._interrupt = database, number, interrupt
        self.happened = False

    def __getattr__(self, name):
        method = getattr(self._database, name)
        if name not in ("call", "run"):
            return method

        async def counted(*arguments):
            self._left -= 1
            if self._left == -1:
                self.happened = True
                await self._interrupt()
            return await method(*arguments)

        return counted


@pytest.fixture
def store(database):
    return Store(database)


@pytest.mark.parametrize("moves", [4, MOVES_IN_BLOCK, MOVES_IN_BLOCK + 1, LONG])
async def test_every_range_of_entries_reads_the_same(store, database, monkeypatch, moves):
    chance = Random(moves)
    # As release 1 made them.
    monkeypatch.setattr(appender, "new_entry_id", lambda: chance.randbytes(8))
    game_id = await store.add(ended_after(moves))
    entries = await everything(store, game_id)
    assert await store.archiving.put_away(game_id)
    assert await kind(database, game_id) == "hash"

    firsts = [1, moves, moves + 1, MOVES_IN_BLOCK, MOVES_IN_BLOCK + 1, chance.randint(1, moves)]
    for first, count in itertools.product(firsts, (1, 2, 257, 5000)):
        assert await store.log.read(game_id, first, count) == entries[first - 1 :][:count]
    assert await Store(database).log.head_id(game_id) == entries[-1].id


async def test_the_end_of_a_game_lists_it_for_archiving_within_a_minute(store, database):
    moves = ended_after(6)
    game_id = await store.add(moves[:-1])
    assert not await due_ms(database, game_id)
    await store.archiving.put_away(game_id)
    assert await kind(database, game_id) == "stream"
    await store.extend(game_id, moves)
    assert 0 < await due_ms(database, game_id) < store.heartbeat.now_ms() + 60_000


async def test_caches_at_the_head_and_behind_it_stay_good(store, database):
    moves, behind = ended_after(40), Store(database)
    game_id = await store.add(moves[:10])
    old = await behind.cache.current(game_id)
    await store.extend(game_id, moves)
    head = await store.cache.current(game_id)
    await Store(database).archiving.put_away(game_id)

    assert await store.cache.current(game_id) is head
    caught_up = await behind.cache.current(game_id)
    assert caught_up.entry_id == head.entry_id
    assert [step.move for step in await behind.cache.transitions(old, caught_up, 64)] == moves[10:]


async def test_a_cache_that_holds_a_move_which_a_failover_lost_is_still_found_out(store, database):
    moves, other = ended_after(6), Store(database)
    game_id = await store.add(moves)
    stale = await store.cache.current(game_id)
    log = key("log", game_id)
    kept = await database.call("XRANGE", log, 1, 5)
    await database.call("DEL", log)
    for number, fields in kept:
        await database.call("XADD", log, number, *fields)
    await other.extend(game_id, moves)
    await other.archiving.put_away(game_id)

    link = stale.game.decide_table("p", LinkRematch("A"), stale.time_ms)
    assert not await store.appender.offer(stale, [link])
    head = await store.cache.current(game_id)
    assert stale.entry_id != head.entry_id == await other.log.head_id(game_id)


@pytest.mark.parametrize("moves", [5, MOVES_IN_BLOCK - 1])
async def test_moves_follow_the_end_once_and_are_put_away_in_their_turn(store, database, moves):
    game_id, other = await store.add(ended_after(moves)), Store(database)
    await store.archiving.put_away(game_id)
    await database.call("DEL", tag_of(game_id) + Work.ARCHIVE.value)
    made = [
        (await link_rematch(s, game_id, name)).entry for s, name in ((store, "A"), (other, "B"))
    ]
    entries = await everything(store, game_id)
    assert entries[moves:] == made
    assert await due_ms(database, game_id)

    for _ in ("in the tail", "in a block"):
        assert (await link_rematch(other, game_id, "A")).entry == made[0]
        assert await everything(other, game_id) == entries
        assert await store.archiving.put_away(game_id)
    assert not await database.call("HEXISTS", key("log", game_id), "tail")
    assert await database.call("TTL", key("requests", game_id)) > 30 * DAY


async def test_a_lobby_that_was_called_off_is_still_deleted(store, database):
    game_id = await store.add(Record("p", "p").change(CallOff()).moves)
    await store.archiving.put_away(game_id)
    await store.log.delete(game_id, b"not last", ())
    assert await kind(database, game_id) == "hash"
    await store.log.delete(game_id, await store.log.head_id(game_id), ())
    with pytest.raises(Refusal, match="There is no game"):
        await store.cache.current(game_id)


@pytest.mark.parametrize("rival", ["append", "archive", "archive and append", "kill"])
async def test_whatever_comes_between_two_steps_of_putting_away_nothing_is_lost(
    store, database, rival
):
    async def interrupt():
        if rival == "kill":
            raise StoreUnavailable(ConnectionError())
        if "archive" in rival:
            await store.archiving.put_away(game_id)
        if "append" in rival:
            entries.append((await link_rematch(store, game_id, "A")).entry)

    for step in itertools.count():
        game_id = await store.add(ended_after(300))
        entries = await everything(store, game_id)
        interrupted = Interrupted(database, step, interrupt)
        await asyncio.gather(Store(interrupted).archiving.put_away(game_id), return_exceptions=True)
        assert await everything(Store(database), game_id) == entries
        assert await store.archiving.put_away(game_id)
        assert await store.log.archived.is_all_packed(game_id)
        assert await everything(store, game_id) == entries
        if not interrupted.happened:
            break
    assert step > 4


async def test_an_append_is_made_once_whenever_the_game_is_put_away(store, database):
    for step in itertools.count():
        game_id = await store.add(ended_after(5))
        interrupted = Interrupted(database, step, lambda g=game_id: store.archiving.put_away(g))
        made = await link_rematch(Store(interrupted), game_id, "A")
        assert (await everything(store, game_id))[5:] == [made.entry]
        if not interrupted.happened:
            break
    assert step > 2


@pytest.mark.long
async def test_a_backup_has_the_whole_game_whenever_it_is_put_away(store, database, tmp_path):
    for step in itertools.count():
        await claim_format(database)
        game_id = await store.add(ended_after(510))
        entries = await everything(store, game_id)
        interrupted = Interrupted(database, step, lambda g=game_id: store.archiving.put_away(g))
        await take_backup(interrupted, tmp_path / "backup")
        await database.call("DEL", key("heartbeat", "service"))
        await restore_backup(database, tmp_path / "backup", replace=True)
        assert await everything(store, game_id) == entries
        if await kind(database, game_id) == "stream":
            assert await due_ms(database, game_id)
            break
        await store.log.delete(game_id, entries[-1].id, ())
    assert step > 4


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


DAMAGE = {
    "a flipped bit": lambda f: {b"1": flipped(f[b"1"], 40)},
    "a cut block": lambda f: {b"0": f[b"0"][:-1]},
    "a lost block": lambda f: {b"1": b""},
    "a block in another's place": lambda f: {b"1": f[b"0"]},
    "another last id": lambda f: {b"id": flipped(f[b"id"], 0)},
    "no last id": lambda f: {b"id": b""},
    "a lower version": lambda f: {b"version": b"%d" % MOVES_IN_BLOCK},
    "a higher version": lambda f: {b"version": b"%d" % (LONG + 2)},
    "version 0": lambda f: {b"version": b"0"},
    "no number for a version": lambda f: {b"version": b"x"},
    "a flipped bit in the tail": lambda f: {b"tail": flipped(f[b"tail"], 30)},
    "a cut tail": lambda f: {b"tail": f[b"tail"][:9]},
}


async def test_damage_takes_out_that_game_alone(store, database):
    game_id, sound = await store.add(ended_after(LONG)), await store.add(ended_after(5))
    for either in (game_id, sound):
        await store.archiving.put_away(either)
    await link_rematch(store, game_id, "A")
    log = key("log", game_id)
    flat = await database.call("HGETALL", log)
    fields = dict(zip(flat[::2], flat[1::2], strict=True))

    for name, damage in DAMAGE.items():
        await database.call("HSET", log, *flat, *itertools.chain(*damage(fields).items()))
        reader = Store(database)
        for attempt in (reader.cache.current, reader.archiving.put_away):
            with pytest.raises(Refusal) as refusal:
                await attempt(game_id)
            assert refusal.value.reason == "GAME_CORRUPT", name
        assert (await reader.cache.current(sound)).finished


async def test_a_block_of_a_later_release_is_named_as_such(store, monkeypatch):
    game_id = await store.add(ended_after(5))
    with monkeypatch.context() as later:
        later.setattr(block, "_FORMAT", b"\x02")
        await store.archiving.put_away(game_id)
    with pytest.raises(Refusal, match="later release"):
        await everything(store, game_id)


async def test_a_damaged_stream_is_left_as_it_is(store, database):
    game_id = await store.add(ended_after(5))
    await database.call("XDEL", key("log", game_id), "3-0")
    with pytest.raises(Refusal, match=r"Move 3 .* is missing"):
        await store.archiving.put_away(game_id)
    assert await database.call("XLEN", key("log", game_id)) == 4


async def test_a_user_who_may_not_write_the_archive_does_not_delete_the_stream(
    store, database, redis_url
):
    game_id = await store.add(ended_after(5))
    for node in database.primaries():
        await node.send(("ACL", "SETUSER", "meek", "on", ">pw", "~*", "+@all", "-hset"))
    meek = await Database.connect(redis_url.replace("//", "//meek:pw@"))
    with pytest.raises(ResponseError, match="HSET"):
        await Store(meek).archiving.put_away(game_id)
    await meek.close()
    assert len(await everything(store, game_id)) == 5


async def test_pages_unpack_only_their_own_block_and_only_once(store, monkeypatch):
    game_id, unpacked = await store.add(ended_after(LONG)), []
    await store.archiving.put_away(game_id)

    def counted(game_id, first, packed):
        unpacked.append(first)
        return block.Block(game_id, first, packed)

    monkeypatch.setattr(logs, "Block", counted)
    for first in range(MOVES_IN_BLOCK + 1, LONG, 64):
        await store.log.read(game_id, first, 64)
    assert unpacked == [MOVES_IN_BLOCK + 1]


async def test_a_sweep_lists_finished_streams_only_and_spreads_them_over_time(store, database):
    old = [await store.add(ended_after(5)) for _ in range(5)]
    in_play, archived = await store.add(ended_after(5)[:-1]), await store.add(ended_after(5))
    await store.archiving.put_away(archived)
    # Release 1 knows of no such sets.
    for name in await database.scan(f"*{Work.ARCHIVE.value}"):
        await database.call("DEL", name)

    await store.archiving.sweep()
    times = sorted([await due_ms(database, game_id) for game_id in old])
    assert all(later - earlier >= 30 for earlier, later in itertools.pairwise(times))
    assert not any([await due_ms(database, game_id) for game_id in (in_play, archived)])


async def test_a_game_of_bots_takes_at_most_40_bytes_a_move(store, database):
    record = Record(*["p"] * 4).start().play_out()
    game_id = await store.add(record.moves)
    await store.archiving.put_away(game_id)
    size = 0
    for name in await database.scan(f"*{game_id}*"):
        usage = Script("return redis.call('MEMORY', 'USAGE', KEYS[1], 'SAMPLES', 0)")
        size += await database.run(usage, [name], [])
    assert 10 < size / len(record.moves) <= 40
