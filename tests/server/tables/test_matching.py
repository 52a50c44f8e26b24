"""Find a game."""

from collections import Counter
from functools import partial

import pytest

from kamchatka.v1.game_pb2 import PHASE_LOBBY
from tests.server.games.records import open_store
from tests.server.games.tables import EASY, ME, OPEN, at_once
from tests.server.rpcs import refused
from tests.server.tables.listing import listed_lobby, own_clock, table


def test_the_first_opens_a_table_and_the_second_starts_the_game(ada, ben):
    wish = {"turn_seconds": own_clock(), "rated": True}
    opened = ada.FindGame(**wish).game
    assert (opened.phase, opened.listed, opened.rated) == (PHASE_LOBBY, True, True)
    assert ada.FindGame(**wish).game == opened
    started = ben.FindGame(**wish, entropy="b", request_id="once").game
    assert (started.id, started.round, started.entropy) == (opened.id, 1, ["b"])
    assert ben.FindGame(**wish, entropy="b", request_id="once").game == started


def test_those_who_ask_at_once_meet_even_on_two_servers(stranger, stack, limited_server):
    servers = stack.grpc, limited_server.grpc
    players = [stranger.new_player(f"P{i}").at(servers[i % 2]) for i in range(12)]
    for _ in range(3):
        wish = {"turn_seconds": own_clock(), "seats": 3}
        found = at_once(*[partial(player.FindGame, **wish) for player in players])
        assert list(Counter(answer.game.id for answer in found).values()) == [3] * 4


def test_the_fitting_table_that_is_nearest_to_its_start_is_chosen(stranger, ada, ben, cleo):
    clock = own_clock()
    listed = partial(table, turn_seconds=clock, listed=True)
    listed(ada, ME, OPEN, OPEN, OPEN)
    nearest = listed(ada, ME, OPEN, OPEN).id
    listed(ada, rated=True)
    listed(ada, ME, OPEN, EASY)
    listed(stranger.new_player("R2", program=True))
    table(ada, listed=True)
    assert ben.FindGame(turn_seconds=clock).game.id == nearest
    assert cleo.FindGame(turn_seconds=clock, seats=5).game.host_player_id == cleo.id


@pytest.mark.parametrize(("seconds", "is_there"), [(777, False), (778, True)])
async def test_a_short_clock_needs_somebody_at_the_table(stack, ada, ben, seconds, is_there):
    async with open_store(stack.redis.url) as store:
        earlier = await store.database.time_ms() - 300_000
        game_id = await store.add(listed_lobby(earlier, seconds, ada.id))
    stream = (ada if is_there else ben).WatchGame(game_id=game_id)
    next(stream)
    assert (ben.FindGame(turn_seconds=seconds).game.id == game_id) == is_there
    stream.cancel()


@pytest.mark.parametrize(
    ("wish", "reason"),
    [
        ({"seats": 9}, "IMPOSSIBLE_RULES"),
        ({"seats": -1}, "IMPOSSIBLE_RULES"),
        ({"turn_seconds": 1}, "INVALID_FIELD"),
        ({"board_id": "atlantis"}, "BOARD_NOT_FOUND"),
        ({"entropy": "x" * 65}, "TOO_LARGE"),
    ],
)
def test_a_wish_that_no_table_can_meet_is_refused(ada, wish, reason):
    with refused(reason):
        ada.FindGame(**wish)
