"""Each side's chance of winning: that of a team, or else of a seat.

One model judges a game that is played to its end. As a last round comes near, a second one takes
over, which also knows the score and the turns that are left.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from kamchatka.analysis import share, standings
from kamchatka.analysis.census import Array
from kamchatka.analysis.features import Reading, Survey
from kamchatka.analysis.horizon import beaten_seats, last_round, turns_left
from kamchatka.analysis.model import Model
from kamchatka.rules import Phase, View
from kamchatka.rules.seats import side_of

MODEL_FILE = Path(__file__).with_name("win_chances.json")
SCORING_MODEL_FILE = Path(__file__).with_name("scoring_chances.json")
SHARE_WEIGHTS_FILE = Path(__file__).with_name("share_weights.json")
# In rounds still to play: the second model has no say from FAR up, and all of it from NEAR down.
NEAR, FAR = 4, 10


class Forecast:
    """For the start of a turn. Its seats are those that are in the game, in the order of play."""

    def __init__(self, seen: View) -> None:
        survey = Survey(seen, seen.turn_seat, seen.sets_traded)
        reading = survey.read_view()
        self.seats, self.sides = survey.seats, survey.sides
        self.scores = plain_scores(survey, reading)
        if seen.rules.win_percent:
            self.scores = share.features(seen, self.seats, self.scores[:, 0]) @ _share_weights()
        unlimited = self.sides.chances(self.scores, reading.alive)[:, 0].astype("f")
        self.standings = standings.Standings(seen, self.seats, reading, unlimited)


def plain_scores(survey: Survey, reading: Reading) -> Array:
    """For each seat, the first model's score of its side."""
    return survey.sides.scores(_model().run(reading.features, reading.alive).scores, reading.alive)


def win_chances(seen: View) -> list[float]:
    """In seat order, for the start of a turn or the end, secrets shown. All play equally well.

    They add up to 1: allies have equal parts of their side's chance.
    """
    return parts_of(seen, side_chances(seen))


def parts_of(seen: View, chances: list[float]) -> list[float]:
    """Each seat's part of its side's chance."""
    return [chance / (1 + len(seen.allies_of(i))) for i, chance in enumerate(chances, 1)]


def side_chances(seen: View) -> list[float]:
    """As `win_chances`, but each seat has the whole chance of its side, even when eliminated."""
    if seen.phase is Phase.FINISHED:
        sides = len({side_of(seen.seats, winner) for winner in seen.winners})
        return [(seat.number in seen.winners) / sides for seat in seen.seats]
    forecast = Forecast(seen)
    scores, in_the_running = forecast.scores, np.ones_like(forecast.scores)
    sides = forecast.sides
    if say := say_of_scoring(seen):
        turns, beaten = turns_left(seen), beaten_seats(seen)
        glance = forecast.standings.at_a_glance(sum(map(bool, turns.values())))
        out = [seat in beaten for seat in turns]
        features = standings.features(glance, list(turns.values()), out)[:, :, None]
        by_seat = _scoring_model().run(features, in_the_running).scores
        scores = (1 - say) * scores + say * (sides.total(by_seat) / sides.total(in_the_running))
        in_the_running[out] = 0
    chances = [0.0] * len(seen.seats)
    for seat, (chance,) in zip(forecast.seats, sides.chances(scores, in_the_running), strict=True):
        for member in side_of(seen.seats, seat.number):
            chances[member - 1] = float(chance)
    return chances


def say_of_scoring(seen: View) -> float:
    if not last_round(seen):
        return 0
    turns = turns_left(seen)
    return min(1, max(0, (FAR - sum(turns.values()) / len(turns)) / (FAR - NEAR)))


@cache
def _model() -> Model:
    return Model.load(MODEL_FILE)


@cache
def _scoring_model() -> Model:
    return Model.load(SCORING_MODEL_FILE, standings.FEATURES)


@cache
def _share_weights() -> Array:
    named = json.loads(SHARE_WEIGHTS_FILE.read_text(encoding="utf-8"))
    return np.array([[named[feature]] for feature in share.FEATURES], "f")
