import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import pytest

from examples.greedy import Greedy
from kamchatka.bots import Bot, make_bot
from kamchatka.client import AsyncClient, Client, NotAllowed, NotSignedIn
from kamchatka.rules import Actor, Mode, Rules, Setup
from kamchatka.rules.commands import Attack, ComeBack, StepAway
from tests.bots.guests import Dithering
from tests.client.games import SHORT
from tests.client.proxy import Proxy
from tests.stack.process import KAMCHATKA, wait_until


def complaints(caplog):
    """Not those of gRPC, which may report late on the closed event loop of an earlier test."""
    return [record for record in caplog.records if record.name.startswith("kamchatka")]


@pytest.mark.parametrize("mode", [mode for mode in Mode if mode], ids=lambda mode: mode.name)
async def test_a_bot_plays_its_seat_in_every_mode(stack, mode, caplog):
    async with AsyncClient(stack.grpc) as ann:
        await ann.create_player("Ann")
        seats = ["me", "easy", "easy"][: 2 if mode is Mode.TWO_PLAYER else 3]
        game = await ann.create_game(seats, Rules(mode, round_limit=2))
        game, _ = await asyncio.gather(ann.run_bot(Greedy(), game), ann.start_game(game))
    assert game.winners
    assert not complaints(caplog)


class Broken(Bot):
    moves = 0

    def act(self, view):
        self.moves += 1
        return [Attack("alaska", "peru"), "pass", None][self.moves % 4]


def test_a_bot_that_raises_or_is_refused_never_stalls_its_game(connect, caplog):
    ann = connect("Ann")
    game = ann.start_game(ann.create_game(["me", "easy"], SHORT))
    assert ann.run_bot(Broken(), game).finished
    assert "IndexError" in caplog.text
    assert "Attack(source='alaska', target='peru'" in caplog.text


def test_a_bot_that_only_changes_its_mind_never_stalls_its_game(connect, caplog):
    ann = connect("Ann")
    game = ann.start_game(ann.create_game(["me", "easy"], SHORT))
    assert ann.run_bot(Dithering(), game).version < 200
    assert "do not move play on" in caplog.text


def test_a_bots_class_is_refused_before_it_can_throw_a_game(connect):
    with pytest.raises(TypeError, match=r"write Greedy\(\)"):
        connect("Ann").run_bot(Greedy, "ANY")


def test_a_bot_takes_its_seat_back_from_the_stand_in(connect):
    ann = connect("Ann")
    game = ann.start_game(ann.create_game(["me", "easy"], SHORT))
    ann.play(game.id, StepAway())
    ann.run_bot(make_bot("easy"), game)
    mine = [move for move in ann.list_moves(game) if move.seat == 1]
    assert ComeBack() in [move.command for move in mine]
    assert {move.actor for move in mine} == {Actor.PLAYER}


@pytest.mark.long
def test_a_bot_plays_on_after_the_server_has_gone_back_to_a_backup(own_stack, tmp_path, caplog):
    def run(command):
        where = ["--redis-url", own_stack.redis.url]
        subprocess.run([*KAMCHATKA, command, tmp_path / "backup", *where], check=True)

    with ThreadPoolExecutor() as background, Client(own_stack.grpc) as ann:
        ann.create_player("Ann")
        game = ann.create_game(["me", "me"], SHORT)
        run("backup")
        ann.start_game(game)
        playing = background.submit(ann.run_bot, Greedy(), game, seat=1)
        ann.play(game.id, StepAway(), seat=1)
        wait_until(lambda: not ann.get_game(game).seats[0].away, "the bot to show that it watches")
        own_stack.server.kill()
        own_stack.redis.flush()
        run("restore")
        own_stack.server.start()
        wait_until(lambda: "gone back to a backup" in caplog.text, "the bot to notice")
        ann.start_game(game)
        ann.play(game.id, StepAway(), seat=2)
        assert playing.result().finished


def test_a_bot_without_a_seat_is_told_so(connect):
    game = connect("Ann").create_game(["me", "open"])
    with pytest.raises(NotAllowed, match="no seat"):
        connect("Bo").run_bot(Greedy(), game)


@pytest.mark.parametrize("count", [12, pytest.param(300, marks=pytest.mark.long)])
async def test_one_program_plays_many_games_over_one_connection(stack, count, caplog):
    rules = Rules(setup=Setup.AUTOMATIC, round_limit=2)
    with Proxy(stack.server.port) as proxy:
        async with AsyncClient(proxy.address) as ann:
            await ann.create_player("Ann")

            async def start(seats):
                return (await ann.start_game(await ann.create_game(seats, rules))).id

            unfinished = {await start(["me", "easy"]) for _ in range(count)}
            async with aclosing(ann.run_bots(Greedy)) as ended:
                unfinished.remove((await anext(ended)).id)
                unfinished.add(await start(["me", "me", "easy"]))
                while unfinished:
                    unfinished.remove((await anext(ended)).id)
        assert proxy.connections == 1
    assert not complaints(caplog)


async def test_playing_many_games_fails_plainly_without_a_token(stack):
    async with AsyncClient(stack.grpc) as nobody:
        with pytest.raises(NotSignedIn):
            await anext(nobody.run_bots(Greedy))
