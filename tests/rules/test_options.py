"""Seven and eight seats, the win by share, and which options go together."""

import pytest

from kamchatka.rules import Color, Ending, Mode, Phase, Refusal, Rules, Setup
from kamchatka.rules import events as ev
from kamchatka.rules import table_commands as table
from kamchatka.rules.commands import Attack
from tests.rules.table import FIRST_EDITION, Game, position, turn_start


@pytest.mark.parametrize("mode", [Mode.CLASSIC, Mode.SECRET_MISSION, Mode.CAPITALS])
@pytest.mark.parametrize(("seats", "troops"), [(7, 18), (8, 16)])
def test_seven_start_with_18_troops_and_eight_with_16(mode, seats, troops):
    game = Game(seats, mode=mode, setup=Setup.AUTOMATIC).start()
    assert game.last(ev.GameStarted) == [ev.GameStarted(troops)]
    assert sum(game.finish_setup().troops) == seats * troops


def test_eight_bots_have_names_and_colours_of_their_own():
    seats = Game(["bot"] * 8).seats
    assert len({seat.name for seat in seats}) == len({seat.color for seat in seats}) == 8
    assert [seat.color for seat in seats[6:]] == [Color.WHITE, Color.BLACK]


@pytest.mark.parametrize("seats", [7, 8])
def test_their_short_game_of_capitals_needs_four_others(seats):
    game = Game(seats, mode=Mode.CAPITALS, short_game=True, setup=Setup.AUTOMATIC).start()
    assert game.finish_setup().view(0).capitals_to_win == 5


@pytest.mark.parametrize(("percent", "needed"), [(49, 21), (50, 21), (51, 22), (70, 30), (99, 42)])
def test_the_share_that_wins_is_rounded_up(percent, needed):
    game = turn_start(orange="asia", blue="europe africa", win_percent=percent)
    assert [(p.have, p.need) for p in game.engine.status(1).progress] == [(12, needed)]


@pytest.mark.parametrize(("percent", "winners"), [(50, (1,)), (51, ()), (0, ())])
def test_the_conquest_that_reaches_the_share_wins_at_once(percent, winners):
    game = position(orange="asia:9 europe peru", blue="australia", win_percent=percent)
    game.play(Attack("kamchatka", "alaska"), dice="6 6 6 / 1")
    assert game.winners == winners
    assert (game.ending is Ending.SHARE) == (game.phase is Phase.FINISHED) == bool(winners)


def test_a_position_in_which_a_seat_has_its_share_is_refused():
    with pytest.raises(Refusal, match="Seat 3 has won already"):
        turn_start(orange="alaska", win_percent=70)


@pytest.mark.parametrize(
    ("seats", "rules", "field", "cause"),
    [
        (9, {}, "seats", "2 to 8 seats, not 9"),
        (3, {"fog": True, "setup": Setup.CLAIM}, "rules.setup", "Under fog territories are dealt"),
        (2, {"fog": True, "setup": Setup.DEAL}, "rules.setup", "the setup is automatic"),
        (4, {"team_size": 1}, "rules.team_size", "2, 3 or 4 seats, not 1"),
        (4, {"team_size": -2}, "rules.team_size", "2, 3 or 4 seats, not -2"),
        (8, {"team_size": 5}, "rules.team_size", "2, 3 or 4 seats, not 5"),
        (4, {"team_size": 4}, "rules.team_size", "two or more teams of 4"),
        (7, {"team_size": 3}, "rules.team_size", "7 seats do not make"),
        (2, {"team_size": 2}, "rules.team_size", "not Two-player"),
        (4, {"team_size": 2, "mode": Mode.SECRET_MISSION}, "rules.team_size", "not Secret Mission"),
        (
            4,
            {"team_size": 2, "mode": Mode.CAPITALS, "short_game": True},
            "rules.short_game",
            "Teams have no short game",
        ),
        (2, {"win_percent": 70}, "rules.win_percent", "not Two-player"),
        (4, {"win_percent": 70, "mode": Mode.CAPITALS}, "rules.win_percent", "not Capitals"),
        (4, {"win_percent": 70, "mode": Mode.SECRET_MISSION}, "rules.win_percent", "for Classic"),
        (3, {"win_percent": 48}, "rules.win_percent", "from 49 to 99 percent, not 48"),
        (8, {"win_percent": 100}, "rules.win_percent", "from 28 to 99 percent, not 100"),
        (4, {"win_percent": -1}, "rules.win_percent", "from 40 to 99 percent, not -1"),
        (4, {"win_percent": 64, "team_size": 2}, "rules.win_percent", "from 65 to 99"),
    ],
)
def test_a_combination_that_cannot_work_is_refused_with_its_cause(seats, rules, field, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        Game(["bot"] * seats, **rules)
    assert (refused.value.reason, refused.value.metadata["field"]) == ("IMPOSSIBLE_RULES", field)


@pytest.mark.parametrize(
    "command",
    [
        table.ChangeRules(Rules(fog=True)),
        table.ChangeRules(Rules(team_size=2)),
        table.ChangeRules(Rules(win_percent=70)),
        table.AddSeat(),
        table.EditSeat(1, color=Color.WHITE),
        table.Join(0, "red", Color.BLACK),
    ],
    ids=str,
)
def test_a_lobby_of_edition_1_refuses_all_that_release_1_could_not_read(command):
    seats = ["orange", *["open"] * 5]
    assert "older" in Game(seats, edition=FIRST_EDITION).refuses(command, "IMPOSSIBLE_RULES").detail
    assert Game(seats).play(command).version == 2
