"""A host who changes the lobby's board is held by the same guards as for any other rule."""

from dataclasses import replace

import pytest

from kamchatka.boards import WORLD
from kamchatka.rules import Refusal, Rules
from kamchatka.rules.table.lobby import MOST_BOARD_CHANGES
from kamchatka.rules.table_commands import ChangeRules, Leave
from tests.rules.table import FIRST_EDITION, Game

OTHER = replace(WORLD, id="other-0123456789abcdef0123", title="Other")


def change(game, board):
    command = ChangeRules(Rules(board_id=board.id))
    game.engine.apply(game.engine.decide_table("orange", command, game.time, board=board))
    return game


def refusal(game, board):
    with pytest.raises(Refusal) as caught:
        change(game, board)
    return caught.value


def test_guests_get_a_few_seconds_to_see_the_new_board_and_can_leave():
    game = change(Game().wait(100), OTHER)
    assert game.engine.status(0).fair_start_time == 108_000
    assert game.play(Leave(), by="blue").board == OTHER


def test_the_board_changes_only_so_often_and_the_other_rules_still_can():
    game = Game()
    for number in range(MOST_BOARD_CHANGES):
        change(game, (OTHER, WORLD)[number % 2])
    assert refusal(game, OTHER).metadata["name"] == "board_changes"
    change(game, WORLD).play(ChangeRules(Rules(round_limit=5))).start()


def test_a_started_game_and_a_lobby_of_release_1_keep_their_board():
    assert refusal(Game().start(), OTHER).reason == "GAME_STARTED"
    assert refusal(Game(edition=FIRST_EDITION), OTHER).reason == "IMPOSSIBLE_RULES"
