"""From played games to master's model."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from kamchatka.analysis.model import Model
from kamchatka.bots.master.features import FEATURES, Outlook
from kamchatka.bots.master.judge import read
from kamchatka.bots.master.position import Position
from scripts.master.league import Played
from scripts.self_play import MOST_SEATS, Learner, Lessons, Record, blank_model

# On the scale of hard's model. In play, every seat is taken to have 0.
_SKILLS = {"normal": -1.0, "hard": 0.0, "master": 0.3}
_HARD_SCORE = FEATURES.index("hard_score")
_EPOCHS = 10


def record_of(game: Played) -> Record:
    result = np.zeros(MOST_SEATS, "f")
    result[[winner - 1 for winner in game.winners]] = 1 / len(game.winners)
    # Turns with the same seats in the same order are read in one go.
    alike: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for turn, seen in enumerate(game.views):
        if seen.me.can_win:
            playing = [seat.number for seat in seen.seats if seat.can_win]
            alike[seen.viewer_seat, seen.turn_seat, *playing].append(turn)
    features, seats = {}, {}
    for (viewer, next_seat, *_), turns in alike.items():
        outlook = Outlook(game.views[turns[0]], next_seat)
        in_order = [seat.number - 1 for seat in outlook.survey.seats]
        outlook.skills[:, 0] = [_SKILLS[game.levels[seat]] for seat in in_order]
        reading = read(outlook, [Position.of(game.views[turn]) for turn in turns], viewer)
        for column, turn in enumerate(turns):
            features[turn], seats[turn] = reading.features[:, :, column], in_order
    turns = sorted(features)
    return Record([features[turn] for turn in turns], [seats[turn] for turn in turns], result)


def fitted(records: Sequence[Record], seed: int) -> Model:
    """It starts from hard's verdict, and learns where that errs."""
    lessons = Lessons(records)
    model = blank_model(lessons, seed)
    # A small weight on a magnified input, so that the decay of the weights hardly touches it.
    model.center[_HARD_SCORE], model.spread[_HARD_SCORE] = 0, 0.1
    model.direct[_HARD_SCORE] = 0.1
    model.output *= 0.05
    learner = Learner(model, seed)
    for _ in range(_EPOCHS):
        learner.study(lessons, trace=0.85, rate=0.002, decay=0.01)
    return learner.model
