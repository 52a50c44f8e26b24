from dataclasses import replace

import pytest

from kamchatka.boards import WORLD
from kamchatka.referee import first_move
from kamchatka.rules import SEED_BYTES, Mode, Phase, Refusal, Rules, position_of
from kamchatka.rules import events as ev
from kamchatka.rules.commands import Resign, VoteEnd
from kamchatka.rules.edition import EDITIONS
from kamchatka.rules.opening.position import rules_of_fork
from kamchatka.rules.table_commands import ChangeRules
from tests.rules.table import Game, lay, turn_start

FOUR = {"seats": 4, "orange": "alaska", "blue": "japan", "yellow": "peru"}


def lobby_of_fork(game):
    rules = rules_of_fork(game.state)
    stated = {name: getattr(rules, name) for name in Rules.__slots__}
    return Game(len(game.seats), position_of(game.state), **stated)


def turns_to_the_end(game):
    """Each as its round and its seat."""
    turns = []
    while game.phase is not Phase.FINISHED and len(turns) < 20:
        turns.append((game.round, game.turn_seat))
        game.end_turn()
    return turns


def test_a_fork_of_the_last_turn_is_scored_when_that_turn_ends():
    game = turn_start(**FOUR, round=5, round_limit=5).end_turn().end_turn().end_turn()
    fork = lobby_of_fork(game).start()
    assert turns_to_the_end(fork) == [(5, 4)]
    assert fork.last(ev.GameEnded) == game.end_turn().last(ev.GameEnded)


@pytest.mark.parametrize("first", [1, 2, 3, 4])
@pytest.mark.parametrize("played", range(8))
def test_a_fork_and_its_own_fork_have_the_turns_that_the_original_had_left(first, played):
    game = turn_start(**FOUR, turn_seat=first, round_limit=2)
    for _ in range(played):
        game.end_turn()
    fork = lobby_of_fork(game).start()
    again = lobby_of_fork(fork).start()
    assert turns_to_the_end(again) == turns_to_the_end(fork) == turns_to_the_end(game)


def test_without_a_first_seat_the_seat_in_turn_opens_each_round():
    game = turn_start(**FOUR, turn_seat=3, round_limit=1)
    assert turns_to_the_end(game) == [(1, 3), (1, 4), (1, 1), (1, 2)]


def test_rounds_still_open_at_a_seat_that_has_resigned():
    game = turn_start(**FOUR, round_limit=2).play(Resign()).end_turn()
    fork = lobby_of_fork(game).start()
    assert turns_to_the_end(fork) == [(1, 3), (1, 4), (2, 2), (2, 3), (2, 4)]


def test_rounds_still_open_at_a_seat_that_was_eliminated():
    game = turn_start(orange="alaska", first_seat=2, round_limit=2)
    assert turns_to_the_end(game) == [(1, 1), (2, 3), (2, 1)]


@pytest.mark.parametrize("round_limit", [0, 20])
def test_a_last_round_that_was_voted_for_is_the_round_limit_of_the_fork(round_limit):
    game = turn_start(**FOUR, round=7, round_limit=round_limit)
    for seat in (1, 2, 3, 4):
        game.play(VoteEnd(), by=seat)
    lobby = lobby_of_fork(game.end_turn().end_turn())
    assert lobby.rules.round_limit == 7
    assert turns_to_the_end(lobby.start()) == turns_to_the_end(game) == [(7, 3), (7, 4)]


def test_a_vote_that_is_still_open_does_not_bind_the_fork():
    game = turn_start(**FOUR).play(VoteEnd(), by="orange").end_turn()
    fork = lobby_of_fork(game).start()
    assert (fork.rules.round_limit, fork.last_round, fork.seats[0].wants_end) == (0, 0, False)


def test_the_host_of_a_fork_may_move_the_limit_but_not_into_the_past():
    lobby = lobby_of_fork(turn_start(**FOUR, turn_seat=4, first_seat=1, round=5, round_limit=5))
    refusal = lobby.refuses(ChangeRules(Rules(round_limit=4)), "IMPOSSIBLE_POSITION")
    assert refusal.detail == "The position is in round 5, past the round limit of 4."
    lobby.play(ChangeRules(Rules(round_limit=6)))
    assert turns_to_the_end(lobby.start()) == [(5, 4), (6, 1), (6, 2), (6, 3), (6, 4)]


def test_the_host_of_a_fork_may_lift_the_limit():
    lobby = lobby_of_fork(turn_start(**FOUR, turn_seat=4, first_seat=1, round=5, round_limit=5))
    fork = lobby.play(ChangeRules(Rules())).start().end_turn()
    assert (fork.round, fork.turn_seat, fork.last_round) == (6, 1, 0)


@pytest.mark.parametrize(
    ("mode", "seats", "first"),
    [(Mode.CLASSIC, 3, -1), (Mode.CLASSIC, 3, 4), (Mode.TWO_PLAYER, 2, 3)],
)
def test_a_round_opens_neither_with_a_missing_seat_nor_with_the_neutral_army(mode, seats, first):
    with pytest.raises(Refusal, match=f"first_seat is {first}; .* seat 1 to {seats}") as refused:
        Game(seats, lay(orange="alaska", blue="japan", first_seat=first), mode=mode)
    assert refused.value.reason == "IMPOSSIBLE_POSITION"


def test_in_edition_1_a_position_is_logged_without_a_first_seat_and_cannot_name_one():
    def created(command):
        return first_move("orange", command, WORLD, bytes(SEED_BYTES), edition=EDITIONS[1])

    command = Game(4, lay(**FOUR, turn_seat=2)).moves[0].server_command
    assert created(command).events[0].position.first_seat == 0
    with pytest.raises(Refusal, match="In this edition"):
        created(replace(command, position=replace(command.position, first_seat=1)))
