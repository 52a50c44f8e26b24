"""Each example, run as its reader would run it, against a real server."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kamchatka.boards import WORLD
from kamchatka.client import Client
from kamchatka.hosting.programs import find_or_fetch
from kamchatka.rules import Position
from kamchatka.rules.commands import Resign
from tests.stack.process import wait_until

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(*command, programs=(), typed=None, cwd=EXAMPLES):
    folders = [str(find_or_fetch(*program).parent) for program in programs]
    env = os.environ | {"PATH": os.pathsep.join([*folders, os.environ["PATH"]]), "COLUMNS": "120"}
    env |= {"no_proxy": "127.0.0.1"}
    done = subprocess.run(command, cwd=cwd, env=env, input=typed, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
    return done.stdout


def test_the_bot_fits_in_thirty_lines():
    assert len((EXAMPLES / "greedy.py").read_text().splitlines()) <= 30


@pytest.mark.long
def test_the_bot_beats_easy_bots_in_the_arena():
    arena = ["arena", "--bots", "greedy.py:Greedy,easy,easy", "--games", "1000", "--jobs", "1"]
    result = json.loads(run(sys.executable, "-m", "kamchatka.cli", *arena, "--seed", "1", "--json"))
    assert result["wins"][0] > max(result["wins"][1:])


def test_the_node_client_reads_a_refusal_and_plays_a_series(stack):
    node = {"programs": [("node", "nodejs")], "cwd": EXAMPLES / "node"}
    run("npm", "ci", "--no-audit", "--no-fund", "--prefer-offline", **node)
    output = run("node", "series.js", stack.grpc, "2", "easy", "4", **node)
    assert "refused with IMPOSSIBLE_RULES (seats)" in output
    assert re.search(r"Won \d of 2 against easy", output)
    with Client(stack.grpc) as spectator:
        games = [spectator.get_game(game_id) for game_id in re.findall(r"Game \d \((\w+)", output)]
    assert [(game.finished, game.seats[0].program) for game in games] == [(True, True)] * 2


@pytest.mark.parametrize("tool", ["curl", "grpcurl"])
def test_a_walk_plays_a_turn(stack, tool):
    where = stack.url if tool == "curl" else stack.grpc
    output = run("sh", f"{tool}.sh", where, programs=[(tool,), ("jq",)])
    assert "TROOPS_TO_PLACE" in output
    assert re.search(r'{"attack":\[[1-6,]+],"defense":\[[1-6,]+]}', output)
    assert output.endswith('{"next_seat":2}\n')


def terminal(stack, orders, *flags):
    command = [sys.executable, "-m", "examples.terminal", "--server", stack.grpc, *flags]
    return run(*command, typed="".join(f"{order}\n" for order in orders), cwd=EXAMPLES.parent)


def test_a_person_plays_a_game_in_the_terminal(stack):
    typed = ["help", "map", "dance", "attack alsaka kam", "attack ala kam", "odds", "say [b]hi"]
    output = terminal(stack, [*typed, *["auto"] * 500], "--rounds", "3", "--name", "[red]Ann")
    for expected in ("North America +5", "That is no order", "[red]Ann: [b]hi", "Round 3:"):
        assert expected in output
    assert output.endswith(" won.\n")


def test_a_person_types_a_whole_turn_leaves_and_comes_back(stack):
    mine = {"alaska": 60, "alberta": 5}
    position = Position(
        owners=tuple(1 if t in mine else 2 + i % 2 for i, t in enumerate(WORLD.ids)),
        troops=tuple(mine.get(territory, 1) for territory in WORLD.ids),
    )
    with Client(stack.grpc) as host, ThreadPoolExecutor() as background:
        host.create_player("Host")
        game = host.create_game(["open", "me", "me"], position=position)
        first = background.submit(
            terminal, stack, ["p Alaska", "odds", "near East Af", "quit"], "--join", game.id
        )
        wait_until(lambda: first.done() or host.get_game(game).seats[0].player_id, "the guest")
        host.start_game(game)
        assert "100%  alaska (63) > kamchatka (1)" in first.result()
        assert first.result().count("madagascar") == 2
        again = first.result().rpartition("add: ")[2].split()

        orders = ["attack ala kam", "move 10", "stop", "fortify alb kam 2"]
        second = background.submit(terminal, stack, orders, *again)
        wait_until(lambda: second.done() or host.get_game(game).turn_seat == 2, "the turn to end")
        assert host.get_game(game).troops_on("kamchatka") == 3 + 10 + 2
        for seat in (3, 2):
            host.play(game.id, Resign(), seat=seat)
        assert "alaska takes kamchatka" in second.result()
