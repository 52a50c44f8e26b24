"""Each side's chance of winning: that of a team, or else of a seat.

One model judges a game that is played to its end. As a last round comes near, a second one takes
over, which also knows the score and the turns that are left.
"""

from functools import cache
from pathlib import Path

import numpy as np

from kamchatka.analysis import standings
from kamchatka.analysis.features import Survey
from kamchatka.analysis.horizon import beaten_seats, last_round, turns_left
from kamchatka.analysis.land_grab import LandGrab
from kamchatka.analysis.model import Model
from kamchatka.rules import Phase, View
from kamchatka.rules.seats import side_of

MODEL_FILE = Path(__file__).with_name("win_chances.json")
SCORING_MODEL_FILE = Path(__file__).with_name("scoring_chances.json")
# In rounds still to play: the second model has no say from FAR up, and all of it from NEAR down.
NEAR, FAR = 4, 10
# No model has seen a win by share. A seat that can take its share now, even at so many times the
# usual losses, has at least this chance.
_WORST_TOLL, _AT_HAND = 6, 0.95


class Forecast:
    """For the start of a turn. Its seats are those that are in the game, in the order of play."""

    def __init__(self, seen: View) -> None:
        survey = Survey(seen, seen.turn_seat, seen.sets_traded)
        reading = survey.read_view()
        self.seats, self.sides = survey.seats, survey.sides
        by_seat = _model().run(reading.features, reading.alive).scores
        self.scores = self.sides.scores(by_seat, reading.alive)
        unlimited = self.sides.chances(self.scores, reading.alive)[:, 0].astype("f")
        self.standings = standings.Standings(seen, self.seats, reading, unlimited)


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
        sharing = len({side_of(seen.seats, winner) for winner in seen.winners})
        return [(seat.number in seen.winners) / sharing for seat in seen.seats]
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
    by_side = sides.chances(scores, in_the_running)[:, 0]
    if by_side[0] < _AT_HAND and _has_share_at_hand(seen):
        by_side = np.where(sides.together[0], _AT_HAND, by_side * (1 - _AT_HAND) / (1 - by_side[0]))
    chances = [0.0] * len(seen.seats)
    for seat, chance in zip(forecast.seats, by_side, strict=True):
        for member in side_of(seen.seats, seat.number):
            chances[member - 1] = float(chance)
    return chances


def say_of_scoring(seen: View) -> float:
    if not last_round(seen):
        return 0
    turns = turns_left(seen)
    return min(1, max(0, (FAR - sum(turns.values()) / len(turns)) / (FAR - NEAR)))


def _has_share_at_hand(seen: View) -> bool:
    if not seen.rules.win_percent:
        return False
    grab = LandGrab(seen, _WORST_TOLL)
    grab.play(seen.seats[seen.turn_seat - 1], for_capitals=False)
    held = sum(map(grab.owners.count, side_of(seen.seats, seen.turn_seat)))
    return held >= seen.territories_to_win


@cache
def _model() -> Model:
    return Model.load(MODEL_FILE)


@cache
def _scoring_model() -> Model:
    return Model.load(SCORING_MODEL_FILE, standings.FEATURES)
