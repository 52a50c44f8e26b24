"""The games here began long ago, so their times have come and no test waits for a clock."""

import time

import pytest

from kamchatka.boards import WORLD
from kamchatka.rules import Actor, Defense, Move, Position, decide_table
from kamchatka.rules.commands import Attack, Place, SetDefense, StepAway, VoteAway
from kamchatka.rules.table_commands import Pause
from kamchatka.server.store.due_queue import DueQueue, Work
from kamchatka.server.store.heartbeat import Beat
from kamchatka.server.store.ids import Request
from kamchatka.server.store.keys import key, tag_of
from kamchatka.v1.event_pb2 import ACTOR_CLOCK, ENDING_ABANDONED
from kamchatka.v1.game_pb2 import PHASE_ATTACK, PHASE_REINFORCE
from tests.server.games.records import DAY, Record, Store
from tests.server.games.tables import all_moves, events_of, finished, front_line, game_when
from tests.server.push_service import MockPushService
from tests.server.rpcs import Caller, open_table, refused, succeeds
from tests.stack.process import wait_until


def at_the_front(*players, **options):
    """Seat 1 has placed, and has 200 troops in Alaska beside seat 2's two in Kamchatka."""
    owners = tuple({"alaska": 1, "kamchatka": 2, "japan": 2}.get(t, 3) for t in WORLD.ids)
    position = Position(owners, tuple(197 if t == "alaska" else 2 for t in WORLD.ids))
    record = Record(*(player.id for player in players), position=position, **options)
    return record.start().play(1, Place({"alaska": 3}))


def test_two_servers_act_once_on_a_deadline_with_nobody_connected(stack, ada, second_server):
    record = Record(ada.id, ada.id, ada.id, seconds_ago=2 * DAY, turn_seconds=DAY).start()
    game_ids = [record.store(stack.redis.url) for _ in range(12)]

    for game_id in game_ids:
        game = game_when(ada, game_id, lambda game: game.version > 2)
        assert game.deadline.seconds > time.time() + DAY / 2
    for game_id in game_ids:
        (move,) = all_moves(ada, game_id)[2:]
        assert move.actor == ACTOR_CLOCK
        assert [e.seat for e in events_of([move], "seat_timed_out")] == [record.state.turn_seat]


def test_the_clock_closes_a_pending_occupation(stack, ada, ben, cleo):
    record = at_the_front(ada, ben, cleo, seconds_ago=2 * DAY, turn_seconds=DAY)
    game_id = record.play(1, Attack("alaska", "kamchatka", blitz=True)).store(stack.redis.url)

    game = game_when(ada, game_id, lambda game: game.turn_seat == 2)

    assert (game.phase, game.seats[0].card_count) == (PHASE_REINFORCE, 1)


def test_a_defender_who_does_not_answer_rolls_after_a_minute_without_any_clock(stack, ada, ben):
    record = at_the_front(ada, ben, ben, seconds_ago=DAY).play(3, SetDefense(Defense.ASK))
    game_id = record.play(1, Attack("alaska", "alberta")).store(stack.redis.url)

    game_when(ada, game_id, lambda game: game.waiting_for == [1])

    assert events_of(all_moves(ada, game_id), "defense_timed_out")


def test_the_first_seat_of_a_lobby_five_days_old_has_a_whole_day(stack, ada):
    game_id = Record(ada.id, ada.id, seconds_ago=5 * DAY, turn_seconds=DAY).store(stack.redis.url)

    deadline = ada.StartGame(game_id=game_id).game.deadline.ToMilliseconds()

    assert deadline - all_moves(ada, game_id)[1].time.ToMilliseconds() == DAY * 1000
    assert deadline / 1000 > time.time() + DAY / 2


def test_a_seat_can_be_voted_away_only_after_ten_minutes(stack, ada, ben, cleo):
    vote = {"vote_away": {"seat": 1}}
    with refused("NOT_STALLED", seat="1"):
        ben.Play(game_id=front_line(ada, ben, cleo), command=vote)
    game_id = at_the_front(ada, ben, cleo, seconds_ago=601).store(stack.redis.url)

    assert ben.Play(game_id=game_id, command=vote).game.phase == PHASE_ATTACK
    assert cleo.Play(game_id=game_id, command=vote).game.seats[0].away


def test_a_game_that_everyone_left_is_scored_after_fourteen_days(stack, ada):
    record = Record(ada.id, None, seconds_ago=15 * DAY).start().play(1, StepAway())
    game_id = record.store(stack.redis.url)

    game_when(ada, game_id, finished)

    assert events_of(all_moves(ada, game_id), "game_ended")[0].ending == ENDING_ABANDONED


def test_a_stale_lobby_expires_and_a_played_game_never_does(stack, ada):
    kept = [
        Record(ada.id, ada.id, seconds_ago=400 * DAY).start().store(stack.redis.url),
        Record(ada.id, None, seconds_ago=13 * DAY).store(stack.redis.url),
    ]
    stale = Record(ada.id, None, seconds_ago=15 * DAY).store(stack.redis.url)

    wait_until(lambda: not succeeds(lambda: ada.GetGame(game_id=stale)), "the lobby to expire")

    assert [game.id for game in ada.ListGames().games] == kept[::-1]
    redis = stack.redis.client()
    assert not list(redis.scan_iter(f"*{stale}*", count=10_000))
    clocks = tag_of(stale) + Work.CLOCK.value
    wait_until(lambda: redis.zscore(clocks, stale) is None, "its due time to go")


def test_an_outage_is_added_to_every_clock_once(own_stack):
    redis, day_ago = own_stack.redis.client(), int((time.time() - DAY) * 1000)
    # Both turns began a minute before the service went down, a day ago.
    game_ids = [
        Record("p", "p", seconds_ago=DAY + 60, turn_seconds=seconds)
        .start()
        .store(own_stack.redis.url)
        for seconds in (3600, 7 * DAY)
    ]
    redis.set(key("heartbeat", "service"), day_ago)
    own_stack.add_server()
    viewer = Caller(own_stack.grpc)

    for game_id in game_ids:
        game = game_when(viewer, game_id, lambda game: game.version > 2)
        left = game.deadline.seconds - time.time()
        assert game.rules.turn_seconds - 300 < left <= game.rules.turn_seconds - 55
    for game_id in game_ids:
        moves = all_moves(viewer, game_id)
        assert not events_of(moves, "seat_timed_out")
        assert DAY <= sum(e.seconds for e in events_of(moves, "clock_extended")) < DAY + 300


async def test_a_move_that_comes_before_the_extension_does_not_lose_it(database):
    record = Record("p", "p", "p", seconds_ago=300, turn_seconds=60).start()
    game_id, store = await Store(database).add(record.moves), Store(database)
    await database.call("SET", key("heartbeat", "service"), record.time + 10_000)

    async def pause(head, now_ms):
        events = decide_table(head.state, "p", Pause())
        return Move(head.version + 1, 0, now_ms, events, Actor.PLAYER, table_command=Pause())

    transition = await store.appender.submit(
        game_id, Request.with_content("p", "", "Pause", b""), pause
    )

    assert 49_000 <= transition.after.timer.turn_left <= 51_000


@pytest.mark.parametrize(
    ("since", "deadline", "seconds"),
    [(0, 5, 0), (0, 15, 10), (0, 25, 15), (12, 19, 8), (20, 29, 0), (40, 90, 0)],
)
def test_a_clock_is_owed_only_the_outages_that_it_ran_through(since, deadline, seconds):
    beat = Beat(100_000, ((10_000, 20_000), (30_000, 35_000)))

    assert beat.seconds_down(since * 1000, deadline * 1000) == seconds


async def test_a_lease_excludes_others_lapses_and_never_overwrites_a_newer_time(database):
    store, due_queue = Store(database), DueQueue(database)
    record = Record("p", "p", "p", turn_seconds=60).start()
    game_id, due = await store.add(record.moves), record.time + 60_000

    assert not await due_queue.take(due - 1, {Work.CLOCK})
    (lease,) = await due_queue.take(due, {Work.CLOCK})
    assert not await due_queue.take(due + 1, {Work.CLOCK})
    (lease,) = await due_queue.take(lease.until_ms, {Work.CLOCK})

    record.time += 500_000
    await store.extend(game_id, record.play_on(until=4).moves)
    await due_queue.release(lease, 0)

    assert not await due_queue.take(record.time + 59_999, {Work.CLOCK})
    assert len(await due_queue.take(record.time + 60_000, {Work.CLOCK})) == 1


def test_players_are_told_of_their_turn_a_near_deadline_and_being_marked_away(own_stack):
    with MockPushService() as service:
        stranger = Caller(own_stack.add_server("--push-service", service.origin).grpc)
        ada, ben = stranger.new_player("Ada"), stranger.new_player("Ben")
        ada.SubscribePush(**service.subscription())
        url = own_stack.redis.url
        late = at_the_front(ada, ben, ben, seconds_ago=DAY - 3600, turn_seconds=DAY).store(url)
        cleo = stranger.new_player("Cleo")
        stalled = at_the_front(ada, ben, cleo, seconds_ago=3600)
        stalled.time += 600_000
        voted = stalled.play(2, VoteAway(1)).play(3, VoteAway(1)).store(url)
        fresh = open_table(ada, ada, turn_seconds=DAY)

        def told(game_id):
            kinds = [n["kind"] for n in service.received if n["game_id"] == game_id]
            return sorted(kind.removeprefix("NOTIFICATION_KIND_") for kind in kinds)

        wait_until(lambda: len(service.received) >= 6, "the notifications")
        assert told(late) == ["DEADLINE_NEAR", "STARTED"]
        assert told(voted) == ["MARKED_AWAY", "STARTED"]
        assert told(fresh) == ["STARTED", "YOUR_TURN"]
