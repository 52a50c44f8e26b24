"""Telling and replaying a game with fog, teams and a win by share."""

import pytest
from typer.testing import CliRunner

from kamchatka.cli.commands import build_app
from kamchatka.gamefile import narrate, write_game
from kamchatka.rules import Ending
from kamchatka.rules import events as ev
from kamchatka.rules.commands import Attack, EndTurn, Occupy
from tests.rules.table import turn_start


@pytest.fixture(scope="module")
def game():
    """Orange takes Kamchatka, which leaves blue without sight of it. Green then wins."""
    game = turn_start(
        seats=4,
        team_size=2,
        fog=True,
        win_percent=85,
        orange="alaska:50",
        blue="kamchatka australia",
        yellow="peru brazil argentina",
    )
    game.reinforce("alaska").play(Attack("alaska", "kamchatka", blitz=True))
    game.play(Occupy(40)).play(EndTurn()).end_turn()
    return game.reinforce("siam").play(Attack("siam", "indonesia", blitz=True))


@pytest.fixture
def replay(game, tmp_path):
    (file := tmp_path / "game.json").write_bytes(write_game(game.moves))
    return lambda *flags: CliRunner().invoke(build_app(["replay"]), ["replay", str(file), *flags])


def test_the_options_the_sides_and_a_teams_win_are_told(replay):
    told = replay().output
    assert "with fog of war, teams of 2 and a win at 85% of the board." in told
    assert "orange (team 1), blue (team 2)" in told
    assert told.endswith("Team 1 (orange and green) wins by holding enough of the board.\n")


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (ev.TurnStarted(1, 2, -1, ()), "Round 2: orange starts a turn."),
        (
            ev.DiceRolled("", "peru", (), (4, 1), -1, 2),
            "Peru is attacked out of the fog: it rolls 4 1 and loses 2.",
        ),
        (
            ev.DiceRolled("peru", "", (6,), (), 0, -1),
            "Peru attacks into the fog: it rolls 6 and loses 0.",
        ),
        (ev.TroopsMoved("peru", "", 3), "3 troops moved from Peru to the fog."),
        (
            ev.GameEnded((1, 2, 3), Ending.ROUND_LIMIT),
            "Team 1 (orange and green) and Team 2 (blue) share the win "
            "on points, at the round limit.",
        ),
    ],
)
def test_what_is_left_of_an_event_is_told(game, event, words):
    assert narrate(event, game.view(0)) == words


def test_a_replay_shows_everything_or_what_one_seat_saw(replay):
    assert "40 troops moved from Alaska to Kamchatka" in replay().output
    assert "40 troops moved" not in replay("--sight", "2").output
    assert "?" not in replay("--move", "5").output
    drawn = replay("--move", "5", "--sight", "2").output
    assert "?  ? Alaska" in drawn and "C  1 Siam" in drawn
    assert "as B saw it" in drawn and "0 lands, 0 troops in sight" in drawn


@pytest.mark.parametrize("seat", ["0", "5"])
def test_sight_needs_a_seat_of_the_game(replay, seat):
    assert "the game has seats 1 to 4" in str(replay("--sight", seat).exception)
