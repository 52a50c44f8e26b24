"""Choosing sides."""

import pytest

from kamchatka.rules import Phase, Rules, position_of
from kamchatka.rules import table_commands as table
from kamchatka.rules.commands import Resign
from kamchatka.rules.table.seating import occupants
from kamchatka.rules.table_commands import ChooseTeam
from tests.rules.table import Game, lay, turn_start

FOUR = {"orange": "alaska", "blue": "japan", "yellow": "peru"}


def sides(game):
    return " ".join(f"{seat.player_id or seat.kind.name}{seat.team}" for seat in game.seats)


@pytest.mark.parametrize(("seats", "size"), [(4, 2), (6, 2), (6, 3), (8, 2), (8, 4)])
def test_teams_alternate_round_the_table(seats, size):
    game = Game(seats, team_size=size).start()
    assert [seat.team for seat in game.view(0).seats] == [
        n % (seats // size) + 1 for n in range(seats)
    ]


def test_there_are_no_teams_by_default():
    game = Game(4)
    assert {seat.team for seat in game.seats} == {0}
    game.refuses(ChooseTeam(1, 2), "NO_TEAM")


def test_a_lobby_may_be_uneven_but_cannot_start_so():
    game = Game(4, team_size=2).play(ChooseTeam(2, 1), by="blue")
    assert sides(game) == "orange1 blue1 green1 yellow2"
    assert game.refuses(table.Start(), "TEAMS_UNEVEN").metadata == {"size": "2"}
    game.play(ChooseTeam(3, 2), by="green")
    assert sides(game) == "orange1 green2 blue1 yellow2"
    assert game.start().phase is Phase.CLAIM


def test_in_a_full_team_an_open_seat_makes_room_and_else_a_bot():
    game = Game(["orange", "bot", "blue", "open"], team_size=2)
    assert sides(game.play(ChooseTeam(3, 2), by="blue")) == "orange1 BOT2 OPEN1 blue2"
    assert sides(game.play(ChooseTeam(1, 2))) == "BOT1 orange2 OPEN1 blue2"


def test_a_player_picks_its_own_side_and_the_host_anyones():
    game = Game(["orange", "blue", "bot", "green"], team_size=2)
    for seat, by in ((1, "blue"), (3, "blue"), (2, "stranger")):
        game.refuses(ChooseTeam(seat, 2), "NOT_YOUR_SEAT", by=by)
    assert sides(game.play(ChooseTeam(2, 1))) == "orange1 BOT2 blue1 green2"


@pytest.mark.parametrize(
    ("seat", "team", "reason"),
    [(1, 0, "INVALID_FIELD"), (1, 3, "INVALID_FIELD"), (5, 1, "UNKNOWN_SEAT"), (1, 1, "NO_CHANGE")],
)
def test_a_side_must_exist_and_be_another(seat, team, reason):
    Game(4, team_size=2).refuses(ChooseTeam(seat, team), reason)


def test_sides_are_fixed_at_the_start():
    Game(4, team_size=2).start().refuses(ChooseTeam(1, 2), "GAME_STARTED")


def test_a_shuffle_keeps_the_sides():
    game, orders = Game(6, team_size=3), set()
    teams = set(sides(game).split())
    for _ in range(8):
        orders.add(sides(game.play(table.ShuffleSeats())))
        assert set(sides(game).split()) == teams
        assert [seat.team for seat in game.seats] == [1, 2] * 3
    assert len(orders) > 4


def test_a_seat_keeps_its_side_whoever_comes_and_goes():
    game = Game(4, team_size=2).play(table.Leave(), by="blue").play(table.OpenSeat(3))
    game.play(table.Join(2, "red"), by="red").play(table.SeatBot(3))
    assert sides(game) == "orange1 red2 BOT1 yellow2"


def test_a_lobby_grows_and_shrinks_by_way_of_uneven_sizes():
    game = Game(4, team_size=2).play(table.AddSeat("easy"))
    game.refuses(table.Start(), "TEAMS_UNEVEN")
    assert sides(game.play(table.AddSeat("easy"))) == "orange1 blue2 BOT3 green1 yellow2 BOT3"
    game.play(table.RemoveSeat(2)).play(table.RemoveSeat(3))
    assert sorted(seat.team for seat in game.seats) == [1, 1, 2, 2]
    game.play(table.RemoveSeat(4)).refuses(table.RemoveSeat(3), "IMPOSSIBLE_RULES")


def test_another_size_of_team_deals_the_sides_anew_and_other_rules_keep_them():
    game = Game(6, team_size=2).play(ChooseTeam(2, 1))
    chosen = sides(game)
    assert sides(game.play(table.ChangeRules(Rules(team_size=2, fog=True)))) == chosen
    for size, teams in ((3, [1, 2] * 3), (0, [0] * 6)):
        game.play(table.ChangeRules(Rules(team_size=size)))
        assert [seat.team for seat in game.seats] == teams


def test_a_rematch_of_the_same_table_has_the_same_sides():
    game = Game(4, team_size=2).play(ChooseTeam(2, 1)).play(ChooseTeam(3, 2))
    again = Game([seat.player_id for seat in occupants(game.state)], team_size=2)
    assert sides(again) == sides(game)


def test_in_a_fork_a_seat_that_had_resigned_is_still_nobodys_ally():
    game = turn_start(seats=4, team_size=2, **FOUR).play(Resign(), by="green")
    fork = Game(4, position_of(game.state), team_size=2).start()
    assert fork.sides == game.sides == [(1,), (2, 4)]


def test_a_position_is_refused_for_teams_that_would_have_won_it_however_they_sit_now():
    game = Game(4, lay(seats=4, **FOUR | {"orange": "asia europe", "blue": "siam"}), team_size=2)
    game.play(ChooseTeam(3, 2))
    game.refuses(table.ChangeRules(Rules(team_size=2, win_percent=90)), "IMPOSSIBLE_POSITION")


def test_a_position_keeps_teams_that_fit_its_seats():
    game = Game(4, lay(seats=4, **FOUR))
    game.refuses(table.ChangeRules(Rules(team_size=3)), "IMPOSSIBLE_RULES")
