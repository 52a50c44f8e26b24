"""With the real delays, which are far enough below the promised 30 s for a busy machine."""

import time
from contextlib import contextmanager

import psutil
import pytest

from kamchatka.client import Client
from kamchatka.hosting.watchdog import FROZEN_SECONDS
from tests.cli.test_serve import alive, part
from tests.client.proxy import Proxy
from tests.server.rpcs import Caller as GrpcCaller
from tests.stack.process import wait_until
from tests.stack.rest import BOT, ME, Caller
from tests.stack.serve import Serve
from tests.stack.stack import Gateway, answers

pytestmark = pytest.mark.long


@contextmanager
def serving(folder):
    with Serve(folder) as serve, Caller(serve.url) as ada:
        wait_until(lambda: "Ctrl-C" in serve.log, "the start-up text")
        yield serve, ada.sign_up()


@pytest.mark.parametrize("word", ["kamchatka.cli server", "kamchatka.cli gateway", "redis.sock"])
def test_a_frozen_part_is_replaced(tmp_path, word):
    with serving(tmp_path) as (serve, ada):
        game, frozen = ada.start(ME, ME, ME), part(serve, word)

        frozen.suspend()

        wait_until(lambda: not alive([frozen]), "it to be killed", seconds=30)
        wait_until(serve.is_ready, "all to work again")
        wait_until(lambda: ada.get(f"/v1/games/{game['id']}").is_success, "the game")
        assert serve.log.count("stopped answering, and was killed. Starting it again.") == 1


def test_bots_and_analyses_go_on_after_their_workers_freeze(tmp_path):
    with serving(tmp_path) as (serve, ada):
        game = ada.start(ME, BOT, BOT)
        ada.play_turn(game["id"], 1)
        wait_until(lambda: ada.game(game["id"]).get("legal"), "the bots to move")
        ada.ok("GET", "/v1/odds?attackers=3000&defenders=1")
        frozen = part(serve, "kamchatka.cli server").children()
        assert len(frozen) == 2

        for worker in frozen:
            worker.suspend()
        ada.play_turn(game["id"], 1)

        assert ada.ok("GET", "/v1/odds?attackers=3001&defenders=1")["win_chance"] > 0.99
        wait_until(lambda: ada.game(game["id"]).get("legal"), "the bots to move again")
        assert not alive(frozen)
        assert "The server moved for the bot" not in serve.log


def test_nothing_is_replaced_after_the_whole_machine_has_slept(tmp_path):
    with serving(tmp_path) as (serve, ada):
        everything = [psutil.Process(serve.pid), *serve.descendants()]
        for process in everything:
            process.suspend()
        time.sleep(FROZEN_SECONDS + 5)
        # The supervisor wakes first, and finds the others still asleep.
        for process in everything:
            process.resume()
            time.sleep(0.2)

        wait_until(serve.is_ready, "all to work again")
        assert ada.start(ME, ME, ME)["version"]
        assert alive(everything) == everything
        assert "Redis is unavailable" not in serve.log


def test_a_gateway_gets_past_a_silent_link(stack, tmp_path):
    with Proxy(stack.server.port) as link, Gateway(tmp_path, link.address) as gateway:
        wait_until(lambda: answers(f"{gateway.url}/readyz"), "the link")

        link.lose_replies()

        wait_until(lambda: answers(f"{gateway.url}/readyz"), "a new link", seconds=30)


def test_the_python_client_gets_past_a_silent_link_before_any_deadline(stack):
    with Proxy(stack.server.port) as link, Client(link.address, timeout=200, patience=200) as ada:
        ada.create_player("Ada")
        link.lose_replies()
        start = time.monotonic()

        assert ada.get_player().name == "Ada"
        assert time.monotonic() - start < 30


def test_a_client_that_sends_no_pings_as_in_release_1_keeps_its_idle_connection(stack):
    with Proxy(stack.server.port) as link:
        caller = GrpcCaller(link.address)
        caller.GetServer()

        time.sleep(35)

        caller.GetServer()
        assert link.connections == 1
