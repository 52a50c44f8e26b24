"""A listed or rated table is among strangers, and its host has no power over the game."""

from collections import Counter
from random import Random

import pytest

from kamchatka.rules import Ending, Occupant, Phase, Refusal, Rules, Setup
from kamchatka.rules import commands as cmd
from kamchatka.rules import table_commands as table
from kamchatka.rules.table.offers import TableAction as Action
from tests.rules.online import test_offers as offers
from tests.rules.table import FIRST_EDITION, Game, lay

POLICIES = pytest.mark.parametrize("policy", [{"listed": True}, {"rated": True}], ids=str)


def lobby(seats=("orange", "open", "open"), **stated):
    usual = {"turn_seconds": 60, "setup": Setup.AUTOMATIC, "by_name": True}
    return Game(list(seats), **usual | stated)


def join(game, color, **more):
    return game.play(table.Join(0, color, **more), by=color)


def invitation(color, **more):
    return table.Invite(0, Occupant(name=color, player_id=color, **more))


def under_way(**stated):
    return join(join(lobby(**stated), "blue"), "green")


@pytest.mark.parametrize(
    ("stated", "reason", "words"),
    [
        ({"listed": True, "turn_seconds": 0}, "IMPOSSIBLE_RULES", "needs a clock"),
        ({"rated": True, "turn_seconds": 0}, "IMPOSSIBLE_RULES", "needs a clock"),
        ({"listed": True, "seats": ["orange", "orange", "open"]}, "ONE_SEAT_EACH", "one seat"),
        ({"rated": True, "seats": ["orange", "bot", "open"]}, "IMPOSSIBLE_RULES", "no built-in"),
        ({"listed": True, "seats": ["orange", "bot"]}, "IMPOSSIBLE_RULES", "somebody else"),
        ({"rated": True, "position": lay(orange="peru", blue="siam")}, "IMPOSSIBLE_RULES", "posit"),
        ({"listed": True, "edition": FIRST_EDITION}, "IMPOSSIBLE_RULES", "edition"),
        ({"seats": ["orange", "blue?", "blue?"]}, "ALREADY_ASKED", "invited"),
    ],
)
def test_a_table_that_breaks_the_policy_cannot_be_opened(stated, reason, words):
    with pytest.raises(Refusal, match=words) as refused:
        lobby(**stated)
    assert refused.value.reason == reason


@POLICIES
def test_it_starts_by_itself_with_the_last_players_entropy(policy):
    game = join(lobby(**policy), "blue", entropy="b")
    assert game.phase is Phase.LOBBY
    join(game, "green", entropy="g")
    assert (game.phase, game.entropy, game.timer.deadline) == (Phase.REINFORCE, ("b", "g"), 60_000)


@POLICIES
def test_nobody_gets_a_second_seat(policy):
    game = join(lobby(**policy), "blue")
    game.refuses(table.Join(0, "again"), "ONE_SEAT_EACH", by="blue")
    game.refuses(table.HandOverSeat(2), "AMONG_STRANGERS")
    game.refuses(invitation("blue"), "ALREADY_ASKED")
    join(game, "green").refuses(table.HandOverSeat(2), "AMONG_STRANGERS", by="yellow")


@POLICIES
@pytest.mark.parametrize(
    "command",
    [
        table.ChangeRules(Rules(turn_seconds=30)),
        table.ShuffleSeats(),
        table.AddSeat(),
        table.RemoveSeat(2),
        table.RemoveSeat(3),
        table.OpenSeat(2),
        table.SeatBot(3),
        table.CallOff(),
    ],
    ids=repr,
)
def test_once_a_guest_has_come_the_host_cannot_change_the_table(policy, command):
    join(lobby(**policy), "blue").refuses(command, "AMONG_STRANGERS")


def test_alone_the_host_changes_the_table_within_the_policy():
    game = lobby(rated=True).play(table.ChangeRules(Rules(turn_seconds=30)))
    assert game.play(table.AddSeat()).rules.turn_seconds == 30
    game.refuses(table.ChangeRules(Rules()), "IMPOSSIBLE_RULES")
    game.refuses(table.AddSeat("easy"), "IMPOSSIBLE_RULES")
    game.refuses(table.ShuffleSeats(), "AMONG_STRANGERS")


@POLICIES
def test_in_play_the_host_is_offered_nothing(policy):
    game = under_way(**policy)
    game.refuses(table.Pause(), "AMONG_STRANGERS")
    game.refuses(table.SetClock(600), "AMONG_STRANGERS")
    assert game.engine.offers() == ()


def test_ending_by_agreement_takes_a_player_who_is_away():
    game = under_way(listed=True).play(cmd.VoteEnd(), 1).play(cmd.VoteEnd(), 2)
    assert not game.play(cmd.StepAway(), 3).last_round
    assert game.engine.status(0).yet_to_agree == (3,)
    assert game.play(cmd.VoteEnd(), 3).ending is Ending.AGREEMENT


def test_a_rated_game_is_of_people_or_of_programs():
    game = lobby(rated=True)
    game.refuses(table.Join(0, "R2", program=True), "PEOPLE_AND_PROGRAMS", by="r2")
    game.refuses(invitation("r2", program=True), "PEOPLE_AND_PROGRAMS")
    ladder = join(lobby(["open", "open"], rated=True), "r2", program=True)
    ladder.refuses(table.Join(0, "blue"), "PEOPLE_AND_PROGRAMS", by="blue")
    assert join(ladder, "c3", program=True).round == 1


def test_the_seats_and_the_teams_of_a_rated_game_are_drawn():
    allies, places = Counter(), Counter()
    for seed in range(60):
        game = lobby(["orange", "open", "open", "open"], rated=True, team_size=2, seed=seed)
        game.refuses(table.ChooseTeam(1, 2), "AMONG_STRANGERS")
        for color in ("blue", "green", "yellow"):
            join(game, color)
        (host,) = [seat for seat in game.seats if seat.player_id == "orange"]
        places[host.number] += 1
        allies.update(s.player_id for s in game.seats if s.team == host.team and s is not host)
    assert len(places) == 4
    assert len(allies) == 3
    assert min(*places.values(), *allies.values()) >= 8


def test_nobody_can_hold_a_listed_table_up_with_uneven_teams():
    game = lobby(["orange", "open", "open", "open"], listed=True, team_size=2)
    join(join(game, "blue"), "green").refuses(table.ChooseTeam(2, 1), "TEAMS_UNEVEN", by="blue")


@POLICIES
def test_a_table_closes_when_its_last_player_leaves(policy):
    game = join(lobby(**policy), "blue").play(table.Leave())
    assert (game.phase, game.host_player_id) == (Phase.LOBBY, "blue")
    game.play(invitation("green"), by="blue").play(table.Leave(), by="blue")
    assert game.ending is Ending.CALLED_OFF


def test_an_organisers_table_starts_when_all_have_said_yes():
    game = lobby(["blue?", "green?"], rated=True).play(table.Accept("b"), by="blue")
    game.refuses(table.Start(), "SEATS_OPEN")
    game.refuses(table.Join(0, "yellow"), "GAME_FULL", by="yellow")
    join(game, "green", entropy="g")
    assert (game.round, game.entropy) == (1, ("b", "g"))
    assert {seat.player_id for seat in game.players} == {"blue", "green"}


def test_among_friends_too_nobody_is_invited_into_a_game_without_saying_yes():
    game = lobby(["orange", "open"])
    game.refuses(invitation("blue"), "NOT_HOST", by="green")
    game.refuses(invitation("orange"), "INVALID_FIELD")
    game.play(invitation("blue")).refuses(table.Start(), "SEATS_OPEN")
    game.play(table.Leave(), by="blue").refuses(invitation("blue"), "ALREADY_ASKED")
    game.play(invitation("green")).play(table.Accept(), by="green")
    assert game.start().round == 1


@POLICIES
def test_a_command_is_offered_exactly_when_it_is_accepted(policy):
    seen = set()
    for seed in range(8):
        rng = Random(seed)
        seats = ["orange" if seed % 4 else "open", "blue?" if seed % 3 else "open", "open", "open"]
        game = lobby(seats, team_size=2 * (seed % 2), turn_seconds=7 * 86_400, **policy)
        for _ in range(12):
            for player in offers.PEOPLE:
                tried = offers.candidates(game, player)
                accepted = {(a, seat) for a, seat, *step in tried if offers.accepts(game, *step)}
                offered = offers.offered(game, player)
                # A change of sides is offered for a seat, whichever team may have room.
                assert {
                    (a, s) for a, s in offered - accepted if a is not Action.CHOOSE_TEAM
                } == set()
                assert accepted <= offered
                seen |= {action for action, _ in accepted}
            if game.phase is not Phase.FINISHED:
                offers.wander(game, rng)
    assert {Action.CHANGE_RULES, Action.ACCEPT, Action.OPEN_SEAT, Action.INVITE} <= seen
