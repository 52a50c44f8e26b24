import asyncio
from contextlib import suppress

import pytest

from kamchatka.client import AsyncClient, Client, Unavailable
from kamchatka.client.addresses import game_id_of, target_of
from kamchatka.rules import Phase
from tests.client.games import finish, place_one, started
from tests.client.proxy import Proxy
from tests.stack.certificate import write_certificate
from tests.stack.process import free_port, wait_until
from tests.stack.stack import Stack


@pytest.fixture
def proxy(stack):
    with Proxy(stack.server.port) as proxy:
        yield proxy


@pytest.fixture(scope="module")
def tls_server(tmp_path_factory, redis_flavour):
    """A server of these tests' own, and its certificate."""
    folder = tmp_path_factory.mktemp("tls")
    certificate, key = write_certificate(folder)
    with Stack(folder, redis_flavour) as stack:
        yield stack.add_server("--tls-cert", certificate, "--tls-key", key), certificate


def answered(client):
    """Once it has had an answer, a client with short limits is patient on a busy machine too."""

    def answers():
        with suppress(Unavailable):
            return client.get_server()

    wait_until(answers, "a first answer")
    return client


def read_to(updates, version):
    read = []
    while not read or read[-1].game.version < version:
        read.append(next(updates))
    return read


def test_a_move_whose_reply_is_lost_is_made_once(connect, proxy):
    ann = answered(connect("", proxy.address, token=connect("Ann").token, timeout=1))
    game = started(ann)
    proxy.lose_replies()
    after = place_one(ann, game)
    assert proxy.connections > 1
    assert after.version == ann.get_game(game).version == game.version + 1


def test_a_sign_in_whose_reply_is_lost_adds_one_device(connect, proxy):
    ann = connect("Ann")
    code = ann.create_transfer_code().code
    tablet = answered(connect("", proxy.address, timeout=1))
    proxy.lose_replies()
    assert tablet.sign_in(code) == ann.get_player()
    assert proxy.connections > 1
    assert len(tablet.list_devices()) == 2


def test_a_stream_notices_a_silent_proxy_and_resumes_without_a_gap(connect, proxy):
    ann = connect("Ann")
    game = started(ann)
    ann.send_chat(game, "before the stream", seat=1)
    updates = answered(connect("", proxy.address, silence=1)).watch_game(game)
    first = next(updates).game.version
    read = []
    for text in ("in the first gap", "in the second gap"):
        proxy.lose_replies()
        ann.send_chat(game, text, seat=1)
        game = place_one(ann, game)
        read += read_to(updates, game.version)
    last = finish(ann, game).version
    read += updates
    assert [m.version for update in read for m in update.moves] == list(range(first + 1, last + 1))
    assert [m.text for update in read for m in update.chat] == ["in the first gap", text]
    assert proxy.connections >= 3


def test_the_stream_of_games_tells_of_a_game_that_ended_in_a_gap(connect, proxy):
    ann = connect("Ann")
    finish(ann, started(ann))
    quiet, ending = started(ann), started(ann)
    summaries = answered(connect("", proxy.address, token=ann.token, silence=1)).watch_games()
    assert {next(summaries).id for _ in range(2)} == {quiet.id, ending.id}
    proxy.lose_replies()
    finish(ann, ending)
    told = next(summaries)
    assert (told.id, told.phase) == (ending.id, Phase.FINISHED)
    assert place_one(ann, quiet).version == next(summaries).version


def test_calls_and_streams_outlast_a_restart_of_the_server(connect, tls_server):
    server, certificate = tls_server
    ann = connect("Ann", server.grpc, ca_file=certificate)
    game = started(ann)
    updates = ann.watch_game(game, after_version=0)
    read = read_to(updates, game.version)
    server.kill()
    server.start(wait=False)
    game = finish(ann, place_one(ann, game))
    read += updates
    assert [m.version for update in read for m in update.moves] == list(range(1, game.version + 1))


def test_a_call_that_is_told_to_slow_down_waits_and_goes_through(connect, tls_server, caplog):
    server, certificate = tls_server
    ann = connect("Ann", server.grpc, ca_file=certificate)
    game, said = ann.create_game(["me", "open"]), []
    with caplog.at_level("INFO", "kamchatka.client"):
        while "Too many" not in caplog.text and len(said) < 500:
            said.append(ann.send_chat(game, "hurry"))
    assert "Too many" in caplog.text
    assert ann.list_chat(game) == said


def test_a_stream_of_a_finished_game_ends_unless_it_is_kept_open(connect):
    ann = connect("Ann")
    game = finish(ann, started(ann))
    assert [u.moves for u in ann.watch_game(game, after_version=game.version)] == [()]
    updates = ann.watch_game(game, past_end=True)
    next(updates)
    assert ann.rematch(game).id == read_to(updates, game.version + 1)[-1].game.rematch_id


async def test_closing_a_client_ends_the_streams_that_others_are_reading(stack):
    async with AsyncClient(stack.grpc) as awaiting:
        await awaiting.create_player("Ann")
        game = await awaiting.create_game(["me", "open"])
        with Client(stack.grpc) as blocking:
            first, second = awaiting.watch_games(), blocking.watch_game(game)
            assert (await anext(first)).id == next(second).game.id
            readers = asyncio.gather(anext(first, "ended"), asyncio.to_thread(list, second))
            await awaiting.get_server()
    assert (await readers)[0] == "ended"


def test_a_wrong_address_is_named_without_the_full_patience(connect):
    address = f"127.0.0.1:{free_port()}"
    with pytest.raises(Unavailable, match=address):
        connect("", address, patience=10_000).get_server()


def test_tls_trusts_the_given_certificate_and_no_other(connect, tls_server):
    server, certificate = tls_server
    address = server.grpc
    ann = connect("Ann", address, ca_file=certificate)
    assert next(ann.watch_game(started(ann))).game.round == 1
    with pytest.raises(Unavailable) as refused:
        connect("", f"https://{address}", patience=0).get_server()
    assert "certificate" in str(refused.value)
    with pytest.raises(Unavailable):
        connect("", address, patience=0).get_server()


@pytest.mark.parametrize(
    ("typed", "address", "tls"),
    [
        (" localhost ", "localhost:50051", False),
        ("http://10.0.0.2:7000/", "10.0.0.2:7000", False),
        ("HTTPS://Risk.example", "risk.example:443", True),
        ("[::1]:7000", "[::1]:7000", False),
    ],
)
def test_an_address_is_read_as_people_write_it(typed, address, tls):
    target = target_of(typed, False, None)
    assert (target.address, bool(target.credentials)) == (address, tls)


@pytest.mark.parametrize("typed", ["", "localhost:port", "[::1"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(ValueError, match="no address"):
        target_of(typed, False, None)


def test_a_link_to_any_page_of_a_game_names_it():
    assert game_id_of("https://risk.example/g/7KQ2M9XW4T/replay?move=3\n") == "7KQ2M9XW4T"
