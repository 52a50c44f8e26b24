"""The replay, and the examples, on boards other than the world."""

from dataclasses import replace

from rich.console import Console

from examples.terminal.orders import read_order
from kamchatka.bots.arena.match import Match
from kamchatka.cli.replay import Replay, page
from kamchatka.rules import Rules, Setup
from kamchatka.rules.commands import Attack, Fortify, Place
from tests.boards.random_boards import checked, random_board
from tests.rules.table import Game


def test_the_replay_of_a_large_board_fits_the_screen_and_shows_the_battle():
    board = random_board("replay", 200, 200, "grid")
    rules = Rules(setup=Setup.AUTOMATIC, round_limit=1)
    moves = Match(("easy",) * 3, rules, 1, True, board).play(1).moves
    battle = next(move for move in reversed(moves) if isinstance(move.command, Attack))
    console = Console(width=80)
    with console.capture() as printed:
        console.print(page(Replay(moves), battle.version, (80, 24)))
    lines = printed.get().splitlines()
    assert len(lines) < 24
    assert "of 200 territories" in lines[0]
    assert f"{board.name(board.index[battle.command.source])} " in " ".join(lines[4:-5]) + " "


def test_the_example_bot_plays_over_one_way_borders():
    board = random_board("greedy", most=30, one_way=0.7)
    bots = ("examples.greedy:Greedy", "easy", "easy")
    assert Match(bots, Rules(round_limit=10), 1, board=board).play(1).faults == [[], [], []]


def test_orders_can_name_territories_that_are_numbered():
    board = random_board("numbered", most=12)
    numbered = tuple(
        replace(t, id=t.id[1:], neighbors=tuple(n[1:] for n in t.neighbors))
        for t in board.territories
    )
    seen = Game(board=checked(replace(board, territories=numbered))).start().view(1)
    assert read_order("place 7 3", seen) == Place({"7": 3})
    assert read_order("fortify 7 8 2", seen) == Fortify("7", "8", 2)
