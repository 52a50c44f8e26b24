from kamchatka.rules import Defense, HoldContinents, HoldTerritories, Mission, Mode
from kamchatka.rules.commands import SetDefense, StepAway
from kamchatka.rules.modes.progress import ProgressKind as Kind
from tests.rules.table import Game, position

HOPELESS = Mission(territories=HoldTerritories(42, 9))


def progress(game, seat=1):
    return [(part.kind, part.have, part.need) for part in game.engine.status(seat).progress]


def on_mission(mission, **stated):
    missions = {"orange": mission, "blue": HOPELESS, "green": HOPELESS}
    return position(mode=Mode.SECRET_MISSION, missions=missions, blue="japan siam", **stated)


def test_in_classic_the_goal_is_the_whole_board():
    assert progress(position(orange="africa")) == [(Kind.TERRITORIES, 6, 42)]


def test_a_mission_of_strongholds_counts_only_territories_with_enough_troops():
    game = on_mission(Mission(territories=HoldTerritories(18, 2)), orange="africa:2 peru")
    assert progress(game) == [(Kind.STRONGHOLDS, 6, 18)]


def test_a_mission_of_continents_names_what_is_missing_of_each():
    mission = Mission(continents=HoldContinents(("africa", "south_america")))
    game = on_mission(mission, orange="africa peru brazil argentina")
    assert progress(game) == [(Kind.CONTINENT, 6, 6), (Kind.CONTINENT, 3, 4)]
    assert game.engine.status(1).progress[1].missing == ("venezuela",)


def test_a_mission_to_destroy_names_the_victims_territories():
    (part,) = on_mission(Mission(destroy_seat=2), orange="peru").engine.status(1).progress
    assert (part.kind, part.seat, sorted(part.missing)) == (Kind.DESTROY, 2, ["japan", "siam"])


def test_in_capitals_ones_own_must_be_held_too():
    capitals = {"orange": "ural", "blue": "peru", "green": "china"}
    game = position(mode=Mode.CAPITALS, capitals=capitals, orange="peru", blue="japan")
    assert progress(game) == [(Kind.CAPITALS, 1, 3), (Kind.OWN_CAPITAL, 0, 1)]


def test_a_spectator_and_a_lobby_have_no_progress():
    assert progress(on_mission(HOPELESS, orange="peru"), 0) == progress(Game()) == []


def test_a_defender_that_is_away_keeps_its_order_of_one_die():
    game = position(orange="alaska:5", blue="kamchatka:5")
    game.play(SetDefense(Defense.ONE_DIE), by="blue").play(StepAway(), by="blue")
    assert [seat.defense_dice for seat in game.view("orange").seats] == [2, 1, 2]


def test_the_neutral_army_rolls_by_the_order_of_the_seat_that_is_not_in_turn():
    game = position(seats=2, rest="gray", orange="alaska:5", blue="japan")
    game.play(SetDefense(Defense.ONE_DIE), by="blue")
    assert game.view("orange").seats[2].defense_dice == 1
