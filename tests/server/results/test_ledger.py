"""On a Redis that no server uses, so that each test says who counts and when."""

import asyncio
from random import Random

import pytest

from kamchatka.rules.commands import Resign
from kamchatka.rules.table_commands import CallOff
from kamchatka.server.backup import take
from kamchatka.server.backup.restore import restore_backup
from kamchatka.server.results import keys
from kamchatka.server.results.counting import Counting
from kamchatka.server.results.earlier_games import EarlierGames
from kamchatka.server.results.ledger import Ledger
from kamchatka.server.results.records import skill_of
from kamchatka.server.results.seasons import Seasons
from kamchatka.server.results.span import Span
from kamchatka.server.store.health import claim_format
from kamchatka.server.store.keys import OUTBOX, TAGS, key
from kamchatka.server.store.outbox import Outbox
from kamchatka.storage.v1.log_pb2 import Listing
from tests.server.games.records import Record, Store
from tests.server.results.made_up import (
    count_all,
    random_results,
    record_of,
    result,
    results_in,
    whole_tally,
)

PLAYERS = list("abcdef")


@pytest.fixture
def store(database):
    return Store(database)


def duel(loser=2):
    return Record("a", "b").start().play(loser, Resign()).moves


async def count(database):
    await Counting(database, Ledger(database)).count_all()


async def restore(database, path):
    # Or it would wait to see whether a server runs.
    await database.call("DEL", key("heartbeat", "service"))
    await restore_backup(database, path, replace=True)


async def test_servers_that_race_for_the_same_results_count_each_once(database):
    results = random_results(Random(1), PLAYERS, 100)
    orders = [Random(seed).sample(results, len(results)) for seed in range(4)]
    await asyncio.gather(*(count_all(database, order) for order in orders))
    counted = await results_in(database)
    assert sorted(r.game_id for r in counted) == sorted(r.game_id for r in results)

    kept = await whole_tally(database)
    await asyncio.gather(Ledger(database).rebuild(), Ledger(database).catch_up())
    assert await whole_tally(database) == kept
    played = sum(seat.player_id == "a" for game in results for seat in game.seats)
    assert (await record_of(database, "a")).rated_games == played


async def test_a_server_that_dies_before_it_empties_the_outbox_causes_no_repeat(database, store):
    await store.add(duel())
    waiting = await Outbox(database).oldest()
    await count(database)
    assert not await Outbox(database).oldest()
    for tag, stored in waiting:
        await database.call("ZADD", tag + OUTBOX, 0, stored)
    await count(database)
    record = await record_of(database, "a")
    assert (len(waiting), record.games, record.wins) == (1, 1, 1)


async def test_a_game_that_is_deleted_before_it_is_counted_still_counts(database, store):
    game_id = await store.add(duel())
    await store.log.delete(game_id, await store.log.head_id(game_id), ())
    await count(database)
    assert not await store.log.head_id(game_id)
    assert [r.game_id for r in await results_in(database)] == [game_id]


async def test_a_game_that_was_called_off_has_no_result(database, store):
    await store.add(Record("a", "b").change(CallOff()).moves)
    assert not await Outbox(database).oldest()


async def test_a_damaged_result_holds_up_no_other(database, store):
    await database.call("ZADD", TAGS[0] + OUTBOX, 0, b"\xff")
    await store.add(duel())
    await count(database)
    assert (len(await results_in(database)), await Outbox(database).oldest()) == (1, [])


async def test_a_forgotten_player_stays_gone_and_the_others_keep_their_ratings(database):
    ledger = Ledger(database)
    await ledger.add([result("a", "b")])
    kept, seasons = await record_of(database, "b"), Seasons(database, ledger)
    assert len(await seasons.rows("", False, Span(0))) == 2
    for _ in range(2):
        await ledger.forget("a")
    assert await record_of(database, "b") == kept
    assert [row.player_id for row in await seasons.rows("", False, Span(0))] == ["b"]

    await ledger.add([result("b", "a")])
    tally = await whole_tally(database)
    assert (list(tally[keys.RECORDS]), tally[keys.LADDERS[0]][::2]) == ([b"b"], [b"b"])
    assert {line[:1] for line in tally[keys.PLAYED][::2]} == {b"b"}
    await ledger.rebuild()
    assert await whole_tally(database) == tally


async def test_a_season_that_has_grown_is_what_its_games_alone_would_make(database):
    results = random_results(Random(2), PLAYERS, 90)
    span = Span(results[10].end_ms, results[80].end_ms)
    # One is counted long after it ended.
    results.append(results.pop(20))
    seasons = Seasons(database, Ledger(database))
    for some in (results[:5], results[5:50], results[50:]):
        await count_all(database, some)
        rows = await seasons.rows("", False, span)

    await database.call("DEL", keys.LEDGER, *keys.TALLY)
    await count_all(database, [r for r in results if span.start_ms <= r.end_ms < span.end_ms])
    records = {player: await record_of(database, player) for player in PLAYERS}
    expected = [(p, skill_of(r), r.rated_games, r.rated_wins) for p, r in records.items()]
    assert rows == sorted(expected, key=lambda row: -row[1].mu)


async def test_a_game_that_ended_without_an_outbox_is_found_once_and_given_places(database, store):
    damaged, game_id = await store.add(duel()), await store.add(duel(loser=1))
    await Outbox(database).remove(await Outbox(database).oldest())
    await database.call("XDEL", key("log", damaged), 2)
    whole = await database.call("GET", key("listing", game_id))
    listing = Listing.FromString(whole)
    for seat in listing.summary.seats:
        seat.place = 0
    await database.call("SET", key("listing", game_id), listing.SerializeToString())

    for _ in range(2):
        await EarlierGames(database, store.log, lambda: None).sweep()
        await count(database)
    (found,) = await results_in(database)
    assert (found.game_id, [seat.place for seat in found.seats]) == (game_id, [2, 1])
    assert await database.call("GET", key("listing", game_id)) == whole


async def test_a_backup_carries_results_that_are_counted_waiting_or_both(database, store, tmp_path):
    await claim_format(database)
    results = random_results(Random(3), PLAYERS, 40)
    await count_all(database, results)
    await Ledger(database).forget("f")
    await Outbox(database).add(results[-1])
    await store.add(duel())
    await take.take_backup(database, tmp_path / "saved")
    at_the_backup = await whole_tally(database)
    await count(database)
    in_the_end = await whole_tally(database)

    await restore(database, tmp_path / "saved")
    assert await whole_tally(database) == at_the_backup
    await count(database)
    assert await whole_tally(database) == in_the_end
    assert len(await results_in(database)) == 41


@pytest.mark.parametrize("counted", [False, True])
async def test_a_game_that_ends_during_a_backup_counts_by_how_it_ends_after_the_restore(
    database, store, tmp_path, monkeypatch, counted
):
    await claim_format(database)
    first, second = Record("a", "b").start(), Record("a", "b").start()
    game_id, copy_game = await store.add(first.moves), take._copy_game

    async def copy_and_then_end(*arguments):
        records = await copy_game(*arguments)
        await store.extend(game_id, first.play(1, Resign()).moves)
        if counted:
            await count(database)
        return records

    monkeypatch.setattr(take, "_copy_game", copy_and_then_end)
    await take.take_backup(database, tmp_path / "saved")
    await restore(database, tmp_path / "saved")
    await Store(database).extend(game_id, second.play(2, Resign()).moves)
    await count(database)
    record = await record_of(database, "a")
    assert (record.games, record.wins) == (1, 1)
