"""The list of open tables, and the policy on every road that a server adds to the rules."""

from kamchatka.rules.table_commands import CallOff
from kamchatka.server.store.keys import key
from kamchatka.server.store.table_index import INDEX_KEY
from kamchatka.v1.game_pb2 import PHASE_LOBBY, PHASE_REINFORCE
from tests.server.games.records import Store
from tests.server.games.tables import EASY, ME, OPEN, RESIGN, exported, imported
from tests.server.rpcs import first_with, refused
from tests.server.tables.listing import listed_lobby, open_ids, table

HOUR_MS = 3600_000


def finished_game(host, guest, **policy):
    game_id = table(host, **policy).id
    guest.JoinGame(game_id=game_id, entropy="last")
    return guest.Play(game_id=game_id, command=RESIGN).game


def test_a_table_is_on_the_list_while_it_is_listed_and_has_an_open_seat(stranger, ada, ben):
    unlisted, game = table(ada, rated=True), table(ada, listed=True)
    (shown,) = [summary for summary in stranger.ListTables().games if summary.id == game.id]
    assert (shown.rules, shown.listed, shown.seats[0].name) == (game.rules, True, "Ada")
    assert unlisted.id not in open_ids(stranger)
    ada.InvitePlayer(game_id=game.id, player_id=ben.id)
    assert game.id not in open_ids(stranger)
    ben.ChangeTable(game_id=game.id, command={"leave": {}})
    assert game.id in open_ids(stranger)
    assert ben.JoinGame(game_id=game.id).game.phase == PHASE_REINFORCE
    assert game.id not in open_ids(stranger)


def test_pages_go_from_the_newest_table(stranger, ada):
    ids = [table(ada, listed=True).id for _ in range(3)]
    first = stranger.ListTables(page_size=2)
    second = stranger.ListTables(page_size=1, page_token=first.next_page_token)
    assert [game.id for game in (*first.games, *second.games)] == ids[::-1]
    with refused("INVALID_FIELD", field="page_token"):
        stranger.ListTables(page_token="next")


def test_a_watcher_on_another_server_sees_a_table_come_and_go(stranger, ada, limited_server):
    stream = stranger.at(limited_server.grpc).WatchTables()
    next(stream)
    game_id = table(ada, listed=True).id
    came = first_with(stream, lambda tables: not tables.unchanged)
    assert (came.games[0].id, came.ever_listed) == (game_id, True)
    ada.ChangeTable(game_id=game_id, command={"call_off": {}})
    gone = first_with(stream, lambda tables: not tables.unchanged)
    assert game_id not in [game.id for game in gone.games]
    stream.cancel()


async def test_readers_remove_what_a_crash_has_left_in_the_index(database):
    store, now = Store(database), await database.time_ms()
    waiting, closed = [await store.add(listed_lobby(now)) for _ in range(2)]
    head = await store.cache.current(closed)
    assert await store.appender.offer(head, [head.game.decide_table("ada", CallOff(), now)])
    assert await database.call("ZRANGE", INDEX_KEY, 0, -1) == [waiting.encode()]
    left = (now - 1, closed, now - HOUR_MS, "NEVERMADE0", now + HOUR_MS, "ONITSWAY00")
    await database.call("ZADD", INDEX_KEY, *left)
    assert [game.id async for _, game in store.tables.newest_first()] == [waiting]
    assert await database.call("ZRANGE", INDEX_KEY, 0, -1) == [waiting.encode(), b"ONITSWAY00"]


async def test_a_table_with_a_short_clock_waits_for_an_hour(database):
    store, now = Store(database), await database.time_ms()
    for turn_seconds, hours in ((600, 1), (86_400, 14 * 24)):
        game_id = await store.add(listed_lobby(now, turn_seconds))
        due = await database.call("ZSCORE", key("due", game_id).replace(game_id, "clock"), game_id)
        assert int(float(due)) == now + hours * HOUR_MS


def test_the_host_makes_no_seat_code(ada, ben):
    game_id = table(ada, rated=True).id
    ben.JoinGame(game_id=game_id)
    with refused("AMONG_STRANGERS"):
        ada.CreateSeatCode(game_id=game_id, seat=1)


def test_a_player_follows_its_seat_through_the_draw(ada, ben, cleo):
    for _ in range(4):
        game_id = table(ada, ME, OPEN, OPEN, rated=True).id
        stream = ada.WatchGame(game_id=game_id, seat=1)
        next(stream)
        ben.JoinGame(game_id=game_id)
        cleo.JoinGame(game_id=game_id)
        game = first_with(stream, lambda update: update.game.round).game
        assert game.seats[game.viewer_seat - 1].player_id == ada.id
        assert not game.seed
        stream.cancel()


def test_a_copy_of_a_rated_game_is_neither_rated_nor_listed(ada, ben):
    game = finished_game(ada, ben, listed=True, rated=True)
    copy = imported(ada, exported(ada, game.id))
    fork = ada.ForkGame(game_id=game.id, version=2, seats=[ME, OPEN]).game
    summaries = [summary for summary in ada.ListGames().games if summary.id != game.id]
    assert [(made.listed, made.rated) for made in (copy, fork, *summaries)] == [(False, False)] * 4


def test_a_rematch_keeps_the_policy_and_asks_programs_too(stranger):
    r2, c3 = (stranger.new_player(name, program=True) for name in ("R2", "C3"))
    game = finished_game(r2, c3, listed=True, rated=True)
    again = r2.Rematch(game_id=game.id).game
    assert (again.phase, again.listed, again.rated) == (PHASE_LOBBY, True, True)
    assert again.seed_commitment != game.seed_commitment
    with refused("SEATS_OPEN"):
        r2.StartGame(game_id=again.id)
    assert c3.Rematch(game_id=game.id).game.phase == PHASE_REINFORCE


def test_the_rematch_of_a_host_and_its_bots_is_not_listed(ada):
    game_id = table(ada, ME, OPEN, listed=True).id
    ada.ChangeTable(game_id=game_id, command={"seat_bot": {"seat": 2, "bot": EASY["bot"]}})
    ada.Play(game_id=game_id, command=RESIGN)
    assert not ada.Rematch(game_id=game_id).game.listed


def test_one_player_cannot_fill_the_list(ada, limited_server):
    host = ada.at(limited_server.grpc)
    ids = [table(host, listed=True).id for _ in range(30)]
    with refused("LIMIT_REACHED", name="listed_tables_per_player"):
        table(host, listed=True)
    for game_id in ids:
        host.ChangeTable(game_id=game_id, command={"call_off": {}})
    assert table(host, listed=True).listed
