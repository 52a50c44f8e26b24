import json
from dataclasses import replace

import pytest

from kamchatka.gamefile import read_game, verify, write_game
from kamchatka.rules import Refusal, Setup
from kamchatka.rules.commands import Resign, Trade
from kamchatka.rules.edition import EDITIONS, LATEST, Edition
from tests.rules.table import FIRST_EDITION, INFANTRY, Game, turn_start

SINCE_EDITION_2 = (
    *("position_names_first_seat", "guarded_table", "any_board", "more_options"),
    *("open_tables", "admin_commands", "hints"),
)


def resigned(game):
    return game.play(Resign(), by="blue").play(Resign(), by="green")


def traded(edition):
    game = turn_start(
        edition=edition, orange=INFANTRY[0], blue="japan", cards={"orange": INFANTRY[:3]}
    )
    return game.play(Trade(tuple(INFANTRY[:3])))


@pytest.mark.parametrize(("edition", "format_"), [(FIRST_EDITION, 1), (EDITIONS[2], 2)])
def test_a_game_is_exported_in_the_format_of_its_edition_and_verified_by_it(edition, format_):
    data = write_game(resigned(Game(edition=edition, setup=Setup.AUTOMATIC).start()).moves)
    assert json.loads(data)["format_version"] == format_
    assert verify(read_game(data)).edition is edition


@pytest.mark.parametrize("number", [1, 2])
def test_a_released_edition_is_as_it_was_released(number):
    """A field that is added later must be at its default in these."""
    switches = dict.fromkeys(SINCE_EDITION_2, number == 2)
    assert EDITIONS[number] == Edition(number=number, format=number, pictured_bonus=2, **switches)


def test_a_new_game_has_the_latest_edition():
    assert Game().engine.status(0).rules_version == LATEST.number == 2


def test_a_rule_that_differs_is_folded_and_verified_by_the_games_own_edition(monkeypatch):
    generous = replace(LATEST, pictured_bonus=7)
    monkeypatch.setitem(EDITIONS, LATEST.number, generous)
    games = [resigned(traded(edition)) for edition in (FIRST_EDITION, generous)]
    assert [game.on(INFANTRY[0]) for game in games] == [3, 8]
    assert [verify(game.moves).troops for game in games] == [game.troops for game in games]


def test_a_game_of_a_later_edition_is_too_new_and_not_altered():
    moves = resigned(traded(LATEST)).moves
    moves[0].events[0].rules_version = LATEST.number + 1
    with pytest.raises(Refusal) as refused:
        verify(moves)
    assert refused.value.reason == "FILE_TOO_NEW"
