from dataclasses import replace

import pytest

from kamchatka.bots import fill_fog, make_bot
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.rules import BOT_LEVELS, HIDDEN, Rules, Setup, view
from tests.rules.table import turn_start


def test_a_guess_keeps_all_that_was_seen_and_gives_land_to_just_the_armies_that_are_in():
    entrants = [Entrant("easy", make_bot("easy", seat)) for seat in range(6)]
    rules, guesses = Rules(setup=Setup.DEAL, fog=True, team_size=2), 0
    for move, state in play_game(entrants, rules, "guesses"):
        if move.version % 23 != 2:
            continue
        for seat in range(7):
            seen = view(state, seat)
            guess = fill_fog(seen)
            for t, owner in enumerate(seen.owners):
                if owner != HIDDEN:
                    assert (guess.owners[t], guess.troops[t]) == (owner, seen.troops[t])
                else:
                    assert guess.troops[t] > 0
                    assert guess.owners[t] not in (seat, *seen.allies_of(seat))
            assert set(guess.owners) == set(state.owners)
            assert all(min(s.income, s.reserve) >= 0 for s in guess.seats)
            assert replace(guess, owners=seen.owners, troops=seen.troops, seats=seen.seats) == seen
            guesses += guess != seen
    assert guesses > 50


def test_a_view_without_fog_is_left_as_it_is():
    seen = turn_start(orange="alaska", blue="peru").view("orange")
    assert fill_fog(seen) is seen


def test_a_continent_in_which_one_army_shows_is_taken_for_its_own_late_in_the_game():
    game = turn_start(orange="siam", blue="australia", fog=True, round=6)
    assert game.view("orange").owner_of("eastern_australia") == HIDDEN
    guess = fill_fog(game.view("orange"))
    assert {guess.owner_of(t) for t in guess.territories_in("australia")} == {2}


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_a_turn_is_the_same_whatever_lies_deep_in_the_fog(level):
    def turn(far_away):
        game = turn_start(orange="australia:2", blue=f"asia:2 {far_away}", fog=True, round=4)
        bot, commands = make_bot(level, 1), []
        while game.turn_seat == 1:
            commands.append(bot.act(game.view(1)))
            game.play(commands[-1])
        return commands

    assert turn("peru") == turn("south_america:40 north_america:9")
