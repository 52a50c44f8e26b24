from random import Random

import pytest
from openskill.models import PlackettLuce

from kamchatka.rules import BOT_LEVELS
from kamchatka.server.results.ratings import Skill, rated
from kamchatka.server.results.records import MOST_RATING_POINTS, add_game, add_rating, rivals_in
from kamchatka.server.results.spreadsheet import as_text
from kamchatka.storage.v1.results_pb2 import Record
from tests.server.results.made_up import result

EASY, HARD = {"bot": "easy"}, {"bot": "hard"}


def in_teams(*places):
    """Seats a and c against b and d."""
    return result(
        *(
            {"player_id": player, "team": 1 + index % 2, "counted_place": place}
            for index, (player, place) in enumerate(zip("abcd", places, strict=True))
        )
    )


def random_skills(seed):
    chance = Random(seed)
    return {player: Skill(chance.uniform(10, 40), chance.uniform(1, 8)) for player in "abcd"}


def test_ratings_are_openskills_with_ties_and_teams():
    model, before = PlackettLuce(), random_skills(1)
    for game, teams, ranks in [
        (result("a", "b", {"player_id": "c", "counted_place": 2}), ["a", "b", "c"], [1, 2, 2]),
        (in_teams(2, 1, 2, 1), ["ac", "bd"], [2, 1]),
    ]:
        new = model.rate([[model.rating(*before[p]) for p in team] for team in teams], ranks=ranks)
        expected = [(rating.mu, rating.sigma) for team in new for rating in team]
        assert rated(game, before) == dict(zip("".join(teams), expected, strict=True))


def test_a_newcomer_is_provisional_at_1500():
    assert (Skill().rating, Skill().provisional, Skill(25, 7).provisional) == (1500, True, False)


@pytest.mark.parametrize("seed", range(10))
def test_to_leave_a_losing_team_saves_nothing_and_to_leave_a_winning_one_loses(seed):
    before = random_skills(seed)
    assert rated(in_teams(3, 1, 2, 1), before) == rated(in_teams(2, 1, 2, 1), before)
    after = rated(in_teams(3, 2, 1, 2), before)
    assert after["a"].mu < before["a"].mu
    assert after["c"] == rated(in_teams(1, 2, 1, 2), before)["c"]


def record_after(*results):
    record = Record()
    for game in results:
        add_game(record, game, "a")
    return record


def test_the_best_win_has_the_most_rivals_and_then_the_fewest_rounds():
    best = record_after(
        result("a", EASY, round=3),
        result("a", EASY, EASY, round=20),
        result("a", EASY, HARD, round=12),
        result("a", EASY, EASY, round=15),
    ).best_wins
    assert {level: (rivals_in(win), win.round) for level, win in best.items()} == {
        "easy": (["easy", "hard"], 12)
    }


def test_each_level_has_its_own_best_win():
    wins = [result("a", {"bot": level}) for level in BOT_LEVELS]
    assert set(record_after(*wins).best_wins) == set(BOT_LEVELS)


@pytest.mark.parametrize(
    "game",
    [
        result(HARD, "a"),
        result("a", HARD, from_position=True),
        result("a", HARD, stand_in=True),
        result("a", HARD, helped=True),
        result("a", HARD, ending="ENDING_AGREEMENT"),
        result("a", HARD, "b"),
        result("a", HARD, "a"),
    ],
)
def test_a_best_win_is_won_outright_and_alone(game):
    assert not record_after(game).best_wins


def test_a_phone_that_was_passed_round_has_played_once_and_not_won():
    record = record_after(result("a", "a", "a"))
    assert (record.games, record.wins) == (1, 0)


def test_a_long_history_keeps_its_first_rating_and_all_its_latest():
    record = Record()
    for number in range(1000):
        add_rating(record, result("a", "b"), "a", Skill(number / 60, 1))
    ratings = [point.rating for point in record.ratings]
    assert len(ratings) <= MOST_RATING_POINTS
    assert (ratings[0], ratings[-100:]) == (0, list(range(900, 1000)))


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("Åse-Marie", "Åse-Marie"),
        ("=1+1", "'=1+1"),
        ("+a", "'+a"),
        ("-a", "'-a"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\uff1dA1", "'\uff1dA1"),
        ("\u200d=A1", "'\u200d=A1"),
        ("007", "'007"),
        ("'tis", "''tis"),
        ('a;=A1; "-b', "a;'=A1;' \"-b"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    assert as_text(name) == cell
