"""What holds for the review of any turn."""

from dataclasses import replace
from itertools import product
from math import isfinite
from random import Random

import pytest

from kamchatka.analysis.odds import roll_chances
from kamchatka.boards import WORLD
from kamchatka.coach.advice import hint
from kamchatka.coach.grading import grade
from kamchatka.coach.judging import Judging
from kamchatka.coach.losses import Loss
from kamchatka.coach.luck import luck_of
from kamchatka.coach.played import MOST_TURNS, read_turn, spans_of
from kamchatka.coach.records import PlanStep, StepKind, Verdict, attacks_in
from kamchatka.coach.review import summed_up
from kamchatka.coach.verdicts import verdict_on
from kamchatka.rules import HIDDEN, MOST_POSITION_TROOPS, Phase, Position
from kamchatka.rules.commands import Attack, EndAttack, Fortify, Occupy, Place, Resign, SetDefense
from kamchatka.rules.events import CardDrawn
from kamchatka.rules.seats import Defense
from kamchatka.rules.table_commands import MarkHelped, Pause
from kamchatka.rules.turn.reinforce import pile
from tests.boards.random_boards import random_board
from tests.bots.options import any_options, numbers
from tests.coach.following import follow_exactly
from tests.coach.games import CLASSIC, played, turns_of
from tests.coach.test_reasons import EVEN
from tests.rules.random_play import random_command
from tests.rules.table import FIRST_EDITION, Game, turn_start

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def check(turn):
    review = grade(turn.start, turn.moves)
    chances = review.chance_before, review.chance_after, review.chance_better, review.loss
    assert all(0 <= chance <= 1 for chance in chances)
    assert isfinite(review.defense_luck)
    assert review.luck + review.skill == pytest.approx(review.chance_after - review.chance_before)
    assert bool(review.reasons) == (review.verdict > Verdict.GOOD)
    follow_exactly(turn.start, review.better)
    return review


@pytest.mark.parametrize("number", numbers(4, 60))
def test_any_turn_on_any_board_is_reviewed_and_its_better_plan_is_legal(number):
    random = Random(f"coach/{number}")
    largest = 24 if number < 4 else 60 if number % 15 else 255
    board = WORLD if number % 5 == 4 else random_board(f"coach/{number}", most=largest)
    rules, seats = any_options(random, board) if number % 3 else (CLASSIC, 3)
    levels = random.choices(("easy", "normal"), k=seats)
    moves = played(levels, str(number), replace(rules, round_limit=14), board)
    turns = turns_of(moves, random.randint(1, seats))
    for turn in [*random.sample(turns, min(len(turns), 1 if number < 4 else 4)), *turns[-1:]]:
        check(turn)


@pytest.mark.parametrize("number", numbers(2, 20))
def test_random_play_with_asked_defenders_clocks_and_resignations_is_reviewed(number):
    random = Random(number)
    game = Game(4, seed=number, turn_seconds=60, fog=number % 2 == 1).start().finish_setup()
    game.play(SetDefense(Defense.ASK), by=2)
    for _ in range(50 if number < 2 else 300):
        if game.phase is Phase.FINISHED:
            break
        if random.random() < 0.02:
            game.play(Resign(), by=random.choice(game.contenders).number)
        elif random.random() < 0.03:
            game.wait(60)
        else:
            seat = game.waiting_for[0]
            away = game.state.seat(seat).away
            game.play(random_command(game.engine.view(seat, stand_in=away), random), stand_in=away)
    turns = turns_of(game.moves, game.first_seat)
    assert [check(turn) for turn in turns[:4]]


@pytest.mark.long
def test_the_largest_armies_are_reviewed():
    troops = tuple(Random(1).choices((1, 500, MOST_POSITION_TROOPS), k=42))
    game = Game(3, Position((1, 2, 3) * 14, troops)).start().reinforce("alaska")
    start, reach = turns_of(game.moves, 1)[0].start, game.legal(1).attacks[-1]
    game.play(Attack(reach.sources[0], reach.targets[0], blitz=True)).end_turn()
    assert grade(start, game.moves[2:]).better


def test_the_luck_of_a_roll_averages_exactly_zero_for_attacker_and_defender():
    shares, own, others = roll_chances(3, 2), [], []
    for faces in ("66611", "61132", "11166"):
        game = turn_start(**EVEN)
        start, judging = game.state.copy(), Judging(game.view(1))
        game.reinforce("egypt").play(Attack("egypt", "middle_east"), dice=faces)
        own.append(luck_of(judging, start, game.moves[2:])[0])
        game = turn_start(**EVEN).reinforce("egypt").end_turn().reinforce("central_america")
        game.play(Attack("central_america", "venezuela"), dice=faces)
        others.append(luck_of(judging, start, game.moves[2:])[1])
    assert own[0] > 0 > own[2]
    assert others[0] < 0 < others[2]
    for luck in own, others:
        assert sum(s * n for s, n in zip(shares, luck, strict=True)) == pytest.approx(0, abs=1e-9)


def test_the_luck_of_a_card_averages_exactly_zero():
    game = turn_start(cards={"orange": 2}, sets_traded=6, **EVEN)
    judging = Judging(game.view(1))
    game.reinforce("egypt").play(Attack("egypt", "southern_europe"), dice="6661").play(Occupy(0))
    before, move = game.state.copy(), game.play(EndAttack()).moves[-1]
    draws = [replace(move, events=(CardDrawn(1, card),)) for card in pile(before)]
    luck = [luck_of(judging, before, [draw])[0] for draw in draws]
    assert min(luck) < 0 < max(luck)
    assert sum(luck) == pytest.approx(0, abs=1e-9)


def test_a_review_is_the_same_whatever_the_seat_could_not_see():
    reviews = []
    for hidden, hand in product(("china:2", "china:40"), (["peru", "siam"], ["wild_1", "wild_2"])):
        game = turn_start(fog=True, cards={"blue": hand}, **EVEN | {"green": hidden})
        start = game.state.copy()
        assert game.view(1).troops_on("china") == HIDDEN
        reviews.append(grade(start, game.reinforce("egypt").end_turn().moves[2:]))
    assert reviews[0].better
    assert reviews[1:] == reviews[:1] * 3


def test_a_plan_that_leads_into_the_fog_does_not_tell_its_guesses():
    seen = turn_start(fog=True, orange="siam:30 peru", blue="europe:3", round=3).view(1)
    hidden = {step.target: step.defenders == HIDDEN for step in attacks_in(hint(seen))}
    assert any(hidden.values())
    assert hidden == {target: not seen.sees(target) for target in hidden}


def test_the_last_seat_of_a_last_round_has_the_chance_that_its_armies_give_it():
    behind = {"orange": "africa europe egypt:80", "blue": "asia australia", "first_seat": 2}
    game = turn_start(round_limit=1, **behind)
    review = grade(game.state.copy(), game.end_turn().moves[2:])
    assert (review.chance_before > 0.8, review.chance_after) == (True, 0)
    assert review.verdict is Verdict.BLUNDER


def test_no_turn_of_a_lost_game_is_the_best():
    game = turn_start(orange="peru", blue="asia:9", green="europe:9")
    review = summed_up([grade(game.state.copy(), game.end_turn().moves[2:])], 1, 1)
    assert (review.turns[0].verdict, review.best_turn) == (Verdict.GOOD, 0)


def test_allies_are_judged_by_one_chance():
    strong = {"orange": "peru", "green": "asia:5 europe:5", "blue": "africa", "rest": "yellow"}
    assert Judging(turn_start(seats=4, **strong).view(1)).chance_at_start() < 0.05
    assert Judging(turn_start(seats=4, team_size=2, **strong).view(1)).chance_at_start() > 0.8


def test_a_turn_is_read_as_whole_placements_and_battles():
    game = turn_start(**EVEN)
    start = game.state.copy()
    for territory, troops in ("egypt", 1), ("peru", 2), ("egypt", 5):
        game.play(Place({territory: troops}))
    game.play(Attack("egypt", "middle_east"), dice="11166")
    game.play(Attack("egypt", "middle_east"), dice="61132")
    game.play(Attack("egypt", "southern_europe"), dice="6661").play(Occupy(2)).play(EndAttack())
    game.play(Fortify("brazil", "peru", 5))
    assert [replace(s, odds=0) for s in read_turn(start, game.moves[2:]).steps] == [
        PlanStep(StepKind.PLACE, target="egypt", troops=6),
        PlanStep(StepKind.PLACE, target="peru", troops=2),
        PlanStep(StepKind.ATTACK, "egypt", "middle_east", 3, 9, attackers=11, defenders=5),
        PlanStep(StepKind.ATTACK, "egypt", "southern_europe", 5, 4, (), 8, 1, conquers=True),
        PlanStep(StepKind.FORTIFY, "brazil", "peru", 5, 4),
    ]


def test_a_long_game_is_reviewed_from_its_last_turns():
    game = turn_start(**EVEN)
    while game.round <= MOST_TURNS + 2:
        game.end_turn()
    spans = spans_of(game.moves, 1)
    assert (len(spans), spans[-1][1]) == (MOST_TURNS, game.version)


def test_a_turn_that_the_clock_played_is_no_part_of_the_sum():
    game = turn_start(turn_seconds=60, sets_traded=6, **EVEN).wait(60)
    (turn,) = turns_of(game.moves, 1)
    review = summed_up([graded := grade(turn.start, turn.moves)], 1, 1)
    assert (graded.stand_in, graded.verdict > Verdict.GOOD) == (True, True)
    assert (review.worst_turns, review.best_turn, review.accuracy) == ((), 0, 1)


@pytest.mark.parametrize(
    ("loss", "chances", "verdict"),
    [
        (Loss(0.004), (0.3, 0.3, 0.3), Verdict.GOOD),
        (Loss(0.005), (0.3, 0.3, 0.3), Verdict.INACCURACY),
        (Loss(0.05), (0.3, 0.3, 0.3), Verdict.MISTAKE),
        (Loss(0.1), (0.3, 0.3, 0.3), Verdict.BLUNDER),
        (Loss(0.1, noise=0.11), (0.3, 0.3, 0.3), Verdict.GOOD),
        (Loss(0.02), (0.02, 0.0, 0.02), Verdict.GOOD),
        (Loss(0.02), (0.99, 0.98, 1.0), Verdict.GOOD),
        (Loss(0.2), (0.99, 0.8, 1.0), Verdict.BLUNDER),
    ],
)
def test_nothing_is_said_of_noise_or_of_a_game_that_stayed_decided(loss, chances, verdict):
    assert verdict_on(loss, chances) is verdict


def test_there_is_a_hint_in_every_phase_of_a_turn():
    game = turn_start(**EVEN | {"orange": "south_america:2 africa:1 argentina:20 egypt:6"})
    assert hint(game.view(1))[0].kind is StepKind.PLACE
    game.reinforce("egypt")
    assert hint(game.view(1))[0].kind is StepKind.ATTACK
    game.play(Attack("egypt", "southern_europe"), dice="6661")
    (step,) = hint(game.view(1))
    game.play(Occupy(step.troops)).play(EndAttack())
    assert (step.kind, step.staying) == (StepKind.OCCUPY, game.on("egypt"))
    (step,) = hint(game.view(1))
    assert game.play(Fortify(step.source, step.target, step.troops)).turn_seat == 2


def test_a_hint_is_for_ones_own_turn_in_a_game_of_this_edition():
    alone = ["orange", "bot", "bot"]
    Game(alone).refuses(MarkHelped(), "GAME_NOT_STARTED")
    Game(alone).start().refuses(MarkHelped(), "WRONG_PHASE")
    turn_start(alone, **EVEN).end_turn().refuses(MarkHelped(), "NOT_YOUR_TURN")
    turn_start(alone, **EVEN).play(Pause()).refuses(MarkHelped(), "GAME_PAUSED")
    turn_start(alone, edition=FIRST_EDITION, **EVEN).refuses(MarkHelped(), "IMPOSSIBLE_RULES")
    out = turn_start(["orange", "blue", "bot"], **EVEN).play(Resign(), by="blue")
    out.refuses(MarkHelped(), "NOT_BOTS_ALONE")
