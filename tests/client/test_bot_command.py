"""`kamchatka bot`, as separate processes."""

import stat
from functools import partial
from pathlib import Path

import pytest

from examples.greedy import Greedy
from kamchatka.cli.bot import _addresses_for
from kamchatka.client import Client
from kamchatka.gamefile import read_game, verify
from kamchatka.rules import Actor, Rules, Setup
from tests.client.games import SHORT
from tests.stack.process import KAMCHATKA, Process, free_port, wait_until

GREEDY = f"{Path(__file__).parents[2]}/examples/greedy.py:Greedy"


class BotProcess(Process):
    def is_ready(self):
        return "has a seat" in self.log

    def finish(self):
        wait_until(lambda: not self.running, "the bot to end", seconds=240)
        return self.exit_status


@pytest.fixture
def run_bot(tmp_path):
    made = []

    def run(*words):
        log = tmp_path / f"bot-{len(made)}.log"
        made.append(BotProcess([*KAMCHATKA, "bot", *words], log, {"XDG_STATE_HOME": str(tmp_path)}))
        return made[-1].start(wait=False)

    yield run
    for process in made:
        process.kill()


@pytest.fixture
def host(stack):
    with Client(stack.grpc) as client:
        client.create_player("Host", program=False)
        yield client


@pytest.mark.long
def test_four_example_bots_finish_a_game_through_two_restarts_of_the_server(own_stack, run_bot):
    def version_past(least):
        # A new client has no pause to sit out, during which the bots might finish the game.
        with Client(own_stack.grpc) as spectator:
            now = spectator.get_game(game)
        assert not now.finished
        return now.version > least and now.version

    with Client(own_stack.grpc) as host:
        host.create_player("Host")
        game = host.create_game(["open"] * 4, Rules(setup=Setup.CLAIM, round_limit=20))
        bots = [run_bot(GREEDY, "--join", game.id, "--server", own_stack.grpc) for _ in range(4)]
        wait_until(lambda: all(bot.is_ready() for bot in bots), "four seats to be taken")
        version = host.start_game(game).version
        for _ in range(2):
            version = wait_until(partial(version_past, version + 10), "ten more moves")
            own_stack.server.restart()
        assert [bot.finish() for bot in bots] == [0] * 4
        game, moves = host.get_game(game), read_game(host.export_game(game))
    assert game.version > version
    assert verify(moves).winners == game.winners
    assert {move.actor for move in moves} == {Actor.PLAYER}
    assert all(seat.program for seat in game.seats)
    assert len({seat.player_id for seat in game.seats}) == 4
    assert sum("Greedy won" in bot.log for bot in bots) == len(game.winners)
    assert not any("Traceback" in bot.log or "refused" in bot.log for bot in bots)


def test_a_bot_that_is_started_again_resumes_its_seat(stack, host, run_bot, tmp_path):
    game = host.create_game(["open", "easy"], SHORT)
    link = f"{host.get_server().public_url}/g/{game.id}"
    bot = run_bot(GREEDY, "--join", link, "--server", stack.grpc, "--name", "Grim")
    wait_until(bot.is_ready, "the bot to join")
    bot.kill()
    host.start_game(game)
    assert bot.start().finish() == 0
    assert host.get_game(game).seats[0].name == "Grim"
    (kept,) = tmp_path.glob("kamchatka/bots/*/*.json")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600


def test_a_bot_that_stays_plays_the_rematch(stack, host, run_bot):
    game = host.create_game(["me", "open"], SHORT)
    bot = run_bot("easy", "--join", game.id, "--server", stack.grpc, "--stay")
    wait_until(bot.is_ready, "the bot to join")
    for _ in range(2):
        host.run_bot(Greedy(), host.start_game(game))
        wait_until(lambda g=game: f"{g.id} in round" in bot.log, "the result")
        game = host.rematch(game)
    assert bot.running


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["easy"], "--join CODE"),
        (["nowhere:Bot", "--join", "X"], "Could not import 'nowhere'"),
        (["easy", "--join", "0000000000"], "0000000000"),
        (["easy", "--join", "X", "--ca-file", "/nowhere.pem"], "nowhere.pem"),
        (["easy", "--join", "X", "--server", f"127.0.0.1:{free_port()}"], "--grpc-host"),
    ],
    ids=["no game", "no module", "wrong code", "no certificate", "no server"],
)
def test_what_cannot_work_gets_one_clear_line(stack, run_bot, words, cause):
    bot = run_bot("--server", stack.grpc, *words)
    assert bot.finish() == 1
    (line,) = bot.log.splitlines()
    assert cause in line


def test_a_link_leads_to_its_servers_grpc_port():
    assert _addresses_for("7KQ2M9XW4T") == ["localhost:50051"]
    assert _addresses_for("http://127.0.0.1:8080/g/X") == ["127.0.0.1:50051", "localhost:50051"]
    assert _addresses_for("https://127.0.0.1/g/X")[:2] == [
        "https://127.0.0.1",
        "https://127.0.0.1:50051",
    ]
