import pytest

from kamchatka.boards import WORLD
from kamchatka.rules import (
    Color,
    Defense,
    Ending,
    HoldTerritories,
    Mission,
    Mode,
    Phase,
    SeatKind,
    Setup,
    view_move,
)
from kamchatka.rules import events as ev
from kamchatka.rules.commands import (
    Attack,
    ChooseCapital,
    Defend,
    EndAttack,
    EndTurn,
    Fortify,
    Occupy,
    Place,
    SetDefense,
)
from kamchatka.rules.modes.mission_deck import mission_deck
from kamchatka.rules.turn.reinforce import pile
from tests.rules.table import COLORS, Game, position, turn_start

HOLD_24 = Mission(territories=HoldTerritories(24, 1))
HOLD_18 = Mission(territories=HoldTerritories(18, 2))
HOPELESS = Mission(territories=HoldTerritories(42, 9))
CAPITALS = dict(
    zip(COLORS[:6], ["alaska", "kamchatka", "alberta", "peru", "brazil", "egypt"], strict=True)
)


def on_mission(missions, **stated):
    missions = dict.fromkeys(COLORS, HOPELESS) | missions
    return position(mode=Mode.SECRET_MISSION, missions=missions, **stated)


def take(game, target, source="alaska"):
    return game.play(Attack(source, target, dice=1), dice="6 / 1")


@pytest.mark.parametrize("mode", [Mode.CLASSIC, Mode.SECRET_MISSION, Mode.CAPITALS])
def test_the_sixth_seat_is_open_in_every_game_for_three_or_more(mode):
    assert Game(6, mode=mode).start().finish_setup().round == 1


def test_classic_is_won_by_holding_all_42_territories():
    game = position(rest="orange", orange="alaska:9", blue="kamchatka", green="alberta")
    assert not take(game, "kamchatka").play(Occupy(0)).winners
    take(game, "alberta")
    assert game.last(ev.GameEnded) == [ev.GameEnded((1,), Ending.LAST_STANDING)]
    game.refuses(EndTurn(), "GAME_FINISHED")


def test_the_mission_deck_has_13_cards_for_five():
    deck = mission_deck(WORLD, 5)
    assert [(set(m.continents.continents), m.continents.any_others) for m in deck[:6]] == [
        ({"asia", "south_america"}, 0),
        ({"asia", "africa"}, 0),
        ({"north_america", "africa"}, 0),
        ({"north_america", "australia"}, 0),
        ({"europe", "australia"}, 1),
        ({"europe", "south_america"}, 1),
    ]
    assert deck[6:] == [HOLD_24, HOLD_18, *(Mission(destroy_seat=n) for n in range(1, 6))]


def test_each_seat_gets_a_different_mission_before_the_territories():
    game = Game(6, mode=Mode.SECRET_MISSION).start()
    dealt = game.events(ev.MissionDealt | ev.TerritoriesDealt)
    assert isinstance(dealt.pop(), ev.TerritoriesDealt)
    assert len({event.drawn for event in dealt}) == 6


def test_whoever_draws_their_own_colour_must_hold_24_territories():
    games = [Game(6, seed=seed, mode=Mode.SECRET_MISSION).start() for seed in range(10)]
    own = [
        e for game in games for e in game.events(ev.MissionDealt) if e.drawn.destroy_seat == e.seat
    ]
    assert {event.mission for event in own} == {HOLD_24}


@pytest.mark.parametrize("mission", mission_deck(WORLD, 3)[:6])
def test_a_continent_mission_is_won_with_the_last_territory(mission):
    goal = mission.continents
    held = [*goal.continents, *["africa"] * goal.any_others]
    last = next(t for t in WORLD.territories if t.continent == held[-1])
    source = next(
        n for n in last.neighbors if WORLD.territories[WORLD.index[n]].continent == held[-1]
    )
    game = on_mission({"orange": mission}, orange=f"{' '.join(held)} {source}:3", blue=last.id)
    take(game, last.id, source)
    assert game.last(ev.GameEnded) == [ev.GameEnded((1,), Ending.MISSION, mission)]


def test_24_territories_win():
    game = on_mission({"orange": HOLD_24}, orange="north_america europe africa alaska:9")
    assert not take(game, "kamchatka").play(Occupy(5)).winners
    assert take(game, "japan", "kamchatka").winners == (1,)


@pytest.mark.parametrize("last_step", [Place({"peru": 1}), Fortify("brazil", "peru", 1)])
def test_18_territories_win_once_each_has_2_troops_whatever_the_others_have(last_step):
    missions = {"orange": HOLD_18, "green": HOPELESS}
    game = turn_start(
        mode=Mode.SECRET_MISSION,
        missions=missions,
        orange="north_america:2 europe:2 brazil:2 peru japan",
    )
    if isinstance(last_step, Fortify):
        game.reinforce("brazil").play(EndAttack())
    assert not game.winners
    assert game.play(last_step).winners == (1,)


def test_a_destroy_mission_counts_whoever_takes_the_last_troop():
    game = on_mission({"green": Mission(destroy_seat=2)}, orange="alaska:9", blue="kamchatka")
    assert take(game, "kamchatka").winners == (3,)


@pytest.mark.parametrize(
    ("hunters", "winner"), [(["orange", "green", "yellow"], 3), (["orange", "yellow"], 4)]
)
def test_of_several_missions_completed_at_once_the_first_in_turn_order_wins(hunters, winner):
    missions = dict.fromkeys(hunters, Mission(destroy_seat=2))
    game = on_mission(
        missions,
        seats=4,
        turn_seat=3,
        green="alaska:9",
        blue="kamchatka",
        orange="peru",
        yellow="siam",
    )
    assert take(game, "kamchatka").winners == (winner,)


def test_a_mission_met_during_the_setup_wins_nothing_and_is_exchanged_in_secret():
    game = Game(mode=Mode.SECRET_MISSION).start()
    easy = Mission(territories=HoldTerritories(2, 2))
    game.state.seats = (game.seats[0]._replace(mission=easy), *game.seats[1:])
    game.finish_setup()
    (exchange,) = game.last(ev.MissionDealt)
    assert (exchange.seat, exchange.exchanged, game.phase) == (1, True, Phase.REINFORCE)
    assert game.seat(1).mission == exchange.mission != easy
    assert [exchange in view_move(game.moves[-1], seat).events for seat in range(4)] == [
        False,
        True,
        False,
        False,
    ]
    assert not game.events(ev.MissionDealt, [view_move(game.moves[-1], 2)])


def test_an_eliminated_seats_mission_is_void_and_the_last_one_standing_wins():
    game = on_mission(
        {"blue": Mission(destroy_seat=3)},
        seats=4,
        rest="orange",
        orange="alaska:9",
        blue="kamchatka",
        green="alberta",
        yellow="northwest_territory",
    )
    take(take(game, "kamchatka").play(Occupy(0)), "alberta").play(Occupy(0))
    assert not game.winners
    assert take(game, "northwest_territory").last(ev.GameEnded)[0] == ev.GameEnded(
        (1,), Ending.LAST_STANDING
    )


def test_two_players_place_2_troops_in_turn_and_then_1_neutral_troop_in_turn():
    game = Game(2).start("6 1")
    assert [game.owners.count(army) for army in (1, 2, 3)] == [14, 14, 14]
    one, other = game.view(1).territories_of(1)[:2]
    game.refuses(Place({one: 3}), "TOO_MANY_TROOPS")
    assert game.play(Place({one: 1})).turn_seat == 1
    assert game.play(Place({other: 1})).turn_seat == 2
    while game.step_army != 3:
        game.do_least()
    game.refuses(Place({one: 1}), "NOT_NEUTRAL_TERRITORY")
    steps = [(s.seat, s.army, s.troops) for s in game.finish_setup().events(ev.StepStarted)]
    assert steps == [(1, 1, 2), (2, 2, 2)] * 13 + [(1, 3, 1), (2, 3, 1)] * 13


def test_the_neutral_army_has_no_turn_no_cards_and_no_reinforcements():
    game = turn_start(seats=2, rest="gray", orange="peru", blue="japan")
    assert [game.end_turn().turn_seat for _ in range(3)] == [2, 1, 2]
    neutral = game.view(1).seats[2]
    assert (neutral.kind, neutral.color, neutral.income, neutral.card_count) == (
        SeatKind.NEUTRAL,
        Color.GRAY,
        0,
        0,
    )


def test_the_opponent_defends_the_neutral_army_and_taking_from_it_earns_the_card():
    game = position(seats=2, rest="gray", orange="alaska:4", blue="japan", gray="kamchatka:2")
    game.play(SetDefense(Defense.ASK), by="blue").play(Attack("alaska", "kamchatka"))
    game.play(Defend(2), by="blue", dice="6 6 6 / 1 1").play(EndTurn())
    assert len(game.hand("orange")) == 1


def test_two_player_is_won_by_eliminating_the_opponent_whether_the_neutral_army_stands_or_falls():
    assert take(
        position(seats=2, rest="gray", orange="alaska:4", blue="kamchatka"), "kamchatka"
    ).winners == (1,)
    assert not take(
        position(seats=2, rest="blue", orange="alaska:4", gray="kamchatka"), "kamchatka"
    ).winners


def test_capitals_are_chosen_in_secret_shown_together_and_leave_the_deck():
    game = Game(mode=Mode.CAPITALS, setup=Setup.AUTOMATIC).start()
    chosen = [game.view(seat).legal.capitals[0] for seat in (1, 2, 3)]
    game.refuses(ChooseCapital(chosen[0]), "NOT_YOUR_TERRITORY", by=3)
    game.play(ChooseCapital(chosen[2]), by=3).play(ChooseCapital(chosen[0]), by=1)
    assert ([seat.capital for seat in game.view(1).seats], game.waiting_for) == (
        [chosen[0], "", ""],
        (2,),
    )
    game.refuses(ChooseCapital(chosen[0]), "NOT_YOUR_TURN", by=1)
    game.play(ChooseCapital(chosen[1]))
    assert [seat.capital for seat in game.view("nobody").seats] == chosen
    assert set(WORLD.cards) - set(pile(game.state)) == set(chosen)


def test_every_capital_wins_and_an_eliminated_seats_capital_still_counts():
    game = position(mode=Mode.CAPITALS, capitals=CAPITALS, orange="alaska:9", blue="kamchatka")
    assert not take(game, "kamchatka").play(Occupy(0)).winners
    assert take(game, "alberta").last(ev.GameEnded) == [ev.GameEnded((1,), Ending.CAPITALS)]


def test_a_seat_that_has_lost_its_capital_plays_on_and_must_take_it_back_to_win():
    game = position(
        seats=4,
        short_game=True,
        mode=Mode.CAPITALS,
        capitals=CAPITALS,
        orange="kamchatka:9 alberta peru",
        blue="alaska",
    )
    assert take(game, "alaska", "kamchatka").winners == (1,)


@pytest.mark.parametrize(("seats", "others"), [(4, 2), (5, 3), (6, 3)])
def test_the_short_game_takes_the_own_capital_and_two_or_three_others(seats, others):
    held = " ".join(["alaska:9", *["peru", "brazil"][: others - 2]])
    game = position(
        seats=seats,
        short_game=True,
        mode=Mode.CAPITALS,
        capitals=CAPITALS,
        orange=held,
        blue="kamchatka alberta",
    )
    assert not take(game, "kamchatka").play(Occupy(0)).winners
    assert take(game, "alberta").winners == (1,)


def test_a_capital_once_held_and_lost_again_does_not_count():
    game = position(mode=Mode.CAPITALS, capitals=CAPITALS, orange="alaska:99", blue="japan:9")
    take(game, "kamchatka").play(Occupy(0)).play(EndTurn()).reinforce("japan")
    take(game, "kamchatka", "japan").end_turn().end_turn().reinforce("alaska")
    game.play(Attack("alaska", "alberta", blitz=True))
    assert (game.owner("alberta"), game.winners) == (1, ())
