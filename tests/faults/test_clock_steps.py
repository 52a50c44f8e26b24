"""No step of Redis's clock or of a server's, either way, harms a game."""

import time
from types import SimpleNamespace

import pytest

from kamchatka.rules import Refusal
from kamchatka.rules.commands import VoteAway
from kamchatka.rules.events import ClockExtended
from kamchatka.rules.table_commands import Pause, Resume, Start
from kamchatka.server.scheduler.clocks import Clocks
from kamchatka.server.store import heartbeat
from kamchatka.server.store.database import Database
from kamchatka.server.store.due_queue import Lease, Work
from kamchatka.server.store.heartbeat import Beat, Heartbeat, lead_ms
from kamchatka.server.store.ids import Request
from kamchatka.server.store.keys import key
from kamchatka.server.store.outage_waits import check_wait
from kamchatka.server.store.snapshot import Snapshot
from tests.faults.fake_clock import FakeClock
from tests.server.games.records import DAY, Record, Store
from tests.server.games.tables import all_moves, events_of
from tests.server.rpcs import Caller, open_table, succeeds
from tests.stack.process import wait_until

HEARTBEAT, OUTAGES = key("heartbeat", "service"), key("outages", "service")
DAY_MS = DAY * 1000


@pytest.fixture
async def database(redis_url):
    connected = await Database.connect(redis_url)
    yield connected
    await connected.close()


async def step(database, milliseconds):
    """To a beat, a step is the same as its last time having been written the other way."""
    await database.call("DECRBY", HEARTBEAT, milliseconds)


def extensions(entries):
    return [e.seconds for one in entries for e in one.move.events if isinstance(e, ClockExtended)]


async def submit(store, game_id, decide):
    async def decision(head, now_ms):
        return decide(head.game, now_ms)

    request = Request.with_content("a", "", "Test", b"")
    return await store.appender.submit(game_id, request, decision)


async def test_time_goes_on_from_where_it_was_after_a_step_back_across_a_restart(database):
    before = await Heartbeat(database).beat()
    await step(database, -DAY_MS)

    after = await Heartbeat(database).beat()

    assert after == Beat(before.time_ms + DAY_MS, ())
    assert await lead_ms(database) > DAY_MS / 2


async def test_a_step_forward_uses_up_the_lead_before_it_counts_as_an_outage(database):
    await Heartbeat(database).beat()
    await step(database, -DAY_MS)
    await Heartbeat(database).beat()
    await database.call("DECRBY", HEARTBEAT, 3 * DAY_MS)

    ((start, end),) = (await Heartbeat(database).beat()).outages

    assert round((end - start) / DAY_MS) == 2
    assert await lead_ms(database) == 0


async def test_the_lead_shrinks_as_time_passes(database, monkeypatch):
    monkeypatch.setattr(heartbeat, "_OUTAGE_MS", 600_000)
    await Heartbeat(database).beat()
    await step(database, -DAY_MS)
    await Heartbeat(database).beat()
    lead = await lead_ms(database)
    await step(database, 100_000)

    await Heartbeat(database).beat()

    assert 1000 <= lead - await lead_ms(database) < 6000


async def test_an_outage_that_release_1_left_ending_in_the_future_is_given_back_once(database):
    record = Record("a", "a", "a", seconds_ago=60, turn_seconds=3600).start()
    game_id, store = await Store(database).add(record.moves), Store(database)
    await database.call("RPUSH", OUTAGES, record.time + 10_000, record.time + 900_000)

    await submit(store, game_id, lambda game, now: game.decide_table("a", Pause(), now))

    assert extensions(await store.log.read(game_id, 1, 100))[0] == 890
    assert sum(extensions(await store.log.read(game_id, 1, 100))) < 1200


def test_outages_that_overlap_are_given_back_once():
    assert Beat(100_000, ((10_000, 50_000), (20_000, 30_000))).seconds_down(0, 90_000) == 40


async def test_a_server_whose_own_clock_is_wrong_stamps_no_move_by_it(database, monkeypatch):
    game_id = await Store(database).add(Record("a", "a", "a", turn_seconds=3600).moves)
    wrong = SimpleNamespace(time=lambda: time.time() + 400 * DAY, monotonic=time.monotonic)
    monkeypatch.setattr(heartbeat, "time", wrong)

    started = await submit(
        Store(database), game_id, lambda game, now: game.decide_table("a", Start(), now)
    )

    assert started.move.time / 1000 < time.time() + DAY


async def test_a_bots_run_comes_after_the_time_that_its_clock_is_owed(database):
    record = Record("a", "a", "a", seconds_ago=DAY, turn_seconds=60).start()
    game_id, store = await Store(database).add(record.moves), Store(database)
    await database.call("SET", HEARTBEAT, record.time + 1000)
    head = await store.cache.current(game_id)

    await store.appender.offer_run(head, record.play_on(until=3).moves[2:])

    _, _, extension, played = await store.log.read(game_id, 1, 100)
    assert extensions([extension])[0] >= DAY - 1
    assert played.move.command == record.moves[2].command


async def test_a_step_forward_deletes_neither_a_lobby_nor_an_import_on_its_way(database):
    async def first(*_):
        return record.moves[0]

    record, store = Record("a", "a", "a", seconds_ago=30 * DAY), Store(database)
    lobby, imported = await store.add(record.moves), "7KQ2M9XW4T"
    request = Request.with_content("a", "import", "Import", b"")
    await store.appender.found(imported, request, first, imported=True)
    await database.call("SET", HEARTBEAT, record.time + 1000)
    await store.heartbeat.beat()
    clocks = Clocks(store.log, store.cache, store.appender, store.heartbeat)

    for game_id in (lobby, imported):
        assert await clocks.attend(Lease(Work.CLOCK, game_id, 0)) > store.heartbeat.now_ms()
        assert await store.log.head_id(game_id)


async def test_no_seat_is_voted_away_for_the_time_of_an_outage(database):
    record = Record("a", "b", "c", seconds_ago=DAY).start()
    game_id, store = await Store(database).add(record.moves), Store(database)
    await database.call("SET", HEARTBEAT, record.time + 1000)
    slow = record.state.turn_seat

    with pytest.raises(Refusal, match="not yet kept the game waiting"):
        await submit(
            store, game_id, lambda game, now: game.decide(slow % 3 + 1, VoteAway(slow), now)
        )


@pytest.mark.parametrize(("command", "host_seen"), [(Resume(), None), (Start(), 0), (Start(), 1)])
def test_a_guest_waits_ten_minutes_for_the_host_however_long_an_outage_was(command, host_seen):
    record = Record("a", "b", "c")
    if command == Resume():
        record.start().game.apply(record.game.decide_table("a", Pause(), record.time))
    head, began = Snapshot("game", record.game), record.time
    host_seen = host_seen and began + 1000
    beat = Beat(began + 3 * DAY_MS, ((began + 60_000, began + 2 * DAY_MS),))

    def after(minutes):
        now = began + 2 * DAY_MS + minutes * 60_000
        check_wait(head, head.game.decide_table("b", command, now, host_seen=0), beat, host_seen)

    with pytest.raises(Refusal, match="Only the host"):
        after(8)
    after(10)


@pytest.mark.long
@pytest.mark.parametrize("restart", [False, True], ids=["running", "across a restart"])
@pytest.mark.parametrize("seconds", [-120, -400 * DAY, 2 * 3600, 400 * DAY])
def test_a_real_step_of_the_clocks_adds_one_move_at_most(own_stack, tmp_path, seconds, restart):
    clock, redis = FakeClock(tmp_path / "clock"), own_stack.redis
    for node in redis.nodes:
        node.env |= clock.environment
    redis.restart()
    server = own_stack.add_server("--no-rate-limits", env=clock.environment)
    ada = Caller(server.grpc).new_player()
    lobby = open_table(ada, ada, start=False)
    game_id = open_table(ada, ada, ada, turn_seconds=3600)
    # After a step back, this outage ends in the future of Redis's clock.
    server.kill()
    time.sleep(4)
    server.start()
    wait_until(lambda: events_of(all_moves(ada, game_id), "clock_extended"), "the extension")
    version = len(all_moves(ada, game_id))

    def redis_time():
        with redis.nodes[0].client() as client:
            return client.time()[0]

    def outages():
        with redis.client() as client:
            return client.llen(OUTAGES) // 2

    outages_before = outages()
    if restart:
        server.kill()
        redis.kill()
    clock.step(seconds)
    redis.start()
    server.start()
    wait_until(lambda: abs(redis_time() - time.time() - seconds) < 60, "the step")
    time.sleep(2)
    for defense in ("DEFENSE_ONE_DIE", "DEFENSE_MOST_DICE"):
        command = {"set_defense": {"defense": defense}}
        move = {"game_id": game_id, "seat": 1, "command": command, "request_id": defense}
        played = wait_until(lambda move=move: succeeds(lambda: ada.Play(**move)), "a move")

    moves = all_moves(ada, game_id)
    # One outage at most is the step's. A busy machine may have added others.
    assert len(moves) - version - 2 <= outages() - outages_before <= 3
    assert not events_of(moves, "seat_timed_out")
    assert 3000 < played.game.deadline.seconds - played.move.time.seconds <= 3605
    assert ada.GetGame(game_id=lobby).game.id == lobby
    assert ("was set back" in server.log) == (seconds < 0)
    assert "Traceback" not in server.log


@pytest.mark.long
def test_a_turn_runs_out_on_time_after_a_step_back(own_stack, tmp_path):
    clock = FakeClock(tmp_path / "clock")
    for node in own_stack.redis.nodes:
        node.env |= clock.environment
    own_stack.redis.restart()
    ada = Caller(own_stack.grpc).new_player()
    game_id = open_table(ada, bots=2, turn_seconds=30)

    clock.step(-DAY)

    wait_until(lambda: events_of(all_moves(ada, game_id), "seat_timed_out"), "the time-out")
    assert "was set back" in own_stack.server.log
