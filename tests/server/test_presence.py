from kamchatka.server.live.presence import Presence
from kamchatka.server.store.keys import key
from tests.server.rpcs import first_with, open_table


def shows(seats, spectators):
    return lambda response: (
        response.HasField("presence")
        and (list(response.presence.seats), response.presence.spectators) == (seats, spectators)
    )


def test_a_table_sees_who_comes_and_goes(ada, ben, stranger):
    game_id = open_table(ada, ben, bots=1, start=False)
    stream = ada.WatchGame(game_id=game_id)
    assert first_with(stream, shows([1], 0))
    others = [caller.WatchGame(game_id=game_id) for caller in (ben, ben, stranger)]
    assert first_with(stream, shows([1, 2], 1))
    for other in others:
        other.cancel()
    assert first_with(stream, shows([1], 0))
    stream.cancel()


async def test_servers_add_up_their_streams(database):
    here, there = Presence(database), Presence(database)
    with here.enter("G", "ada"), here.enter("G", ""):
        with there.enter("G", "ben"), there.enter("G", ""):
            await there.announce()
            assert await here.read("G") == ({"ada", "ben"}, 2)
        await there.announce()
        assert await here.read("G") == ({"ada"}, 1)


async def test_the_streams_of_a_killed_server_lapse(database):
    now = await database.time_ms() // 1000
    fields = "dead", f"{now - 1}\nada\n", "alive", f"{now + 600}\nben"
    await database.call("HSET", key("presence", "G"), *fields)
    assert await Presence(database).read("G") == ({"ben"}, 0)
