"""From played games to what the model is fitted on."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from kamchatka.analysis.model import Model
from kamchatka.bots.fog import fill_fog
from kamchatka.bots.master.features import FEATURES, Outlook
from kamchatka.bots.master.judge import read
from kamchatka.bots.master.position import Position
from kamchatka.rules import HIDDEN, View
from scripts.master.league import Played
from scripts.self_play import MOST_SEATS, Lessons, Record, blank_model

_HARD_SCORE = FEATURES.index("hard_score")
_MASTER = FEATURES.index("master")


def records_of(game: Played) -> Iterator[Record]:
    """Under fog, one for each viewer: an estimate can only learn from one that knows no less."""
    result = np.zeros(MOST_SEATS, "f")
    result[[winner - 1 for winner in game.winners]] = 1 / len(game.winners)
    alike: dict[tuple[int, ...], list[View]] = defaultdict(list)
    for seen in game.views:
        playing = [seat.number for seat in seen.seats if seat.can_win]
        if seen.me.can_win:
            alike[seen.viewer_seat, seen.turn_seat, *playing].append(seen)
    rows: dict[int, list[tuple[int, np.ndarray, list[int]]]] = defaultdict(list)
    for (viewer, next_seat, *playing), views in alike.items():
        filled = [fill_fog(seen) for seen in views]
        outlook = Outlook(filled[0], next_seat)
        hidden = [[owner == HIDDEN for owner in seen.owners] for seen in views]
        seats = [seat.number - 1 for seat in outlook.survey.seats]
        outlook.skills[:, 0] = [-(game.levels[seat] == "normal") for seat in seats]
        features = read(outlook, [Position.of(seen) for seen in filled], viewer, hidden).features
        features[:, _MASTER] = [[game.levels[seat] == "master"] for seat in seats]
        for number, seen in enumerate(views):
            rows[viewer * seen.rules.fog].append((seen.version, features[:, :, number], seats))
    for turns in rows.values():
        turns.sort(key=lambda turn: turn[0])
        yield Record([turn[1] for turn in turns], [turn[2] for turn in turns], result)


def like_hard(lessons: Lessons, seed: int, first: int = 48, second: int = 24) -> Model:
    """A model that starts from hard's verdict, and has yet to learn where that errs."""
    model = blank_model(lessons, seed, first, second)
    model.center[_HARD_SCORE], model.spread[_HARD_SCORE] = 0, 0.1
    model.direct[_HARD_SCORE] = 0.1
    model.output *= 0.05
    return model
