"""Learning a model of win chances from bots' games, by TD(lambda)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from kamchatka.analysis.census import Array
from kamchatka.analysis.features import Survey
from kamchatka.analysis.model import Model, chances_from
from kamchatka.rules import CardValues, Mode, Move, Rules, Setup, State, view
from kamchatka.rules.events import TurnStarted

MOST_SEATS = 6
_MODES = {Mode.CLASSIC: 5, Mode.TWO_PLAYER: 2, Mode.SECRET_MISSION: 2, Mode.CAPITALS: 1.5}
_LEARNED = ("direct", "first", "first_bias", "second", "second_bias", "table", "output")
_BATCH = 256
_AS_GOOD_AS_WON = 0.95


def any_table(random: Random) -> tuple[Rules, int]:
    """Rules and a number of seats, the usual ones most often."""
    (mode,) = random.choices(list(_MODES), list(_MODES.values()))
    seats = 2 if mode is Mode.TWO_PLAYER else random.choice((3, 4, 4, 4, 4, 4, 5, 6))
    cards = CardValues.FIXED if random.random() < 0.08 else CardValues.RISING
    short = mode is Mode.CAPITALS and seats > 3 and random.random() < 0.3
    return Rules(mode, Setup.AUTOMATIC, card_values=cards, short_game=short), seats


@dataclass
class Record:
    """A game at the start of each turn."""

    features: list[Array]
    seats: list[list[int]]
    """Whose the rows of the features are, counted from 0."""
    result: Array


def record(
    game: Iterable[tuple[Move, State]],
    skills: Sequence[float],
    *,
    reveal: bool,
    referee: Model | None = None,
) -> Record:
    """Unless all is revealed, each position is as the seat that has just moved saw it.

    A referee stops the game once it is as good as won, and its estimate is then the result.
    """
    kept = Record([], [], np.zeros(MOST_SEATS, "f"))
    for move, state in game:
        for winner in state.winners:
            kept.result[winner - 1] = 1 / len(state.winners)
        if any(type(event) is TurnStarted for event in move.events):
            survey = Survey(
                view(state, move.seat, reveal=reveal), state.turn_seat, state.sets_traded
            )
            reading, seats = survey.read_view(), [seat.number - 1 for seat in survey.seats]
            reading["skill"][:, 0] = [skills[seat] for seat in seats]
            kept.seats.append(seats)
            kept.features.append(reading.features[:, :, 0])
            if referee:
                scores = referee.run(reading.features, reading.alive).scores
                if (chances := chances_from(scores, reading.alive)[:, 0]).max() > _AS_GOOD_AS_WON:
                    kept.result[seats] = chances
                    break
    return kept


class Lessons:
    """The positions of many games, gathered by the number of seats left in them."""

    def __init__(self, records: Sequence[Record]) -> None:
        places, features, seats = defaultdict(list), defaultdict(list), defaultdict(list)
        self._results = np.array([game.result for game in records])
        self._turns = np.array([len(game.seats) for game in records])
        self._starts = np.cumsum(self._turns) - self._turns
        for number, game in enumerate(records):
            for turn, rows in enumerate(game.seats):
                places[len(rows)].append(self._starts[number] + turn)
                features[len(rows)].append(game.features[turn])
                seats[len(rows)].append(rows)
        self._groups = [
            (np.array(features[n]), np.array(places[n])[:, None], np.array(seats[n]))
            for n in sorted(places)
        ]

    def rows(self) -> Array:
        return np.concatenate([np.concatenate(group) for group, _, _ in self._groups])

    def batches(
        self, model: Model, trace: float, random: np.random.Generator
    ) -> Iterator[tuple[Array, Array]]:
        """Features and targets, shuffled. A target blends the next estimate with its target."""
        estimates = np.zeros((self._turns.sum(), MOST_SEATS), "f")
        for features, places, seats in self._groups:
            for start in range(0, len(features), _BATCH):
                part = slice(start, start + _BATCH)
                by_seat = np.ascontiguousarray(features[part].transpose(1, 2, 0))
                alive = np.ones_like(by_seat[:, 0])
                scores = model.run(by_seat, alive).scores
                estimates[places[part], seats[part]] = chances_from(scores, alive).T
        targets, ahead = np.zeros_like(estimates), self._results.copy()
        for back in range(1, self._turns.max() + 1):
            games = np.flatnonzero(self._turns >= back)
            at = self._starts[games] + self._turns[games] - back
            targets[at] = ahead[games]
            ahead[games] = trace * ahead[games] + (1 - trace) * estimates[at]
        parts = [
            (group, chosen)
            for group in self._groups
            for chosen in np.array_split(
                random.permutation(len(group[0])), 1 + len(group[0]) // _BATCH
            )
        ]
        for index in random.permutation(len(parts)):
            (features, places, seats), chosen = parts[index]
            by_seat = np.ascontiguousarray(features[chosen].transpose(1, 2, 0))
            yield by_seat, targets[places[chosen], seats[chosen]].T


def blank_model(lessons: Lessons, seed: int, first: int = 32, second: int = 16) -> Model:
    random, rows = np.random.default_rng(seed), lessons.rows()

    def small(*shape: int) -> np.ndarray:
        return random.normal(0, 0.5 / shape[-1] ** 0.5, shape).astype("f")

    return Model(
        center=rows.mean(0)[:, None],
        spread=np.maximum(rows.std(0), 0.02)[:, None],
        direct=np.zeros(rows.shape[1], "f"),
        first=small(first, rows.shape[1]),
        first_bias=small(first, 1),
        second=small(second, first),
        second_bias=small(second, 1),
        table=small(second, first),
        output=small(second),
    )


class Learner:
    """Adam on the cross-entropy. `model` is a running average, which is steadier than any step."""

    def __init__(self, model: Model, seed: int) -> None:
        self.model = model
        self._live = replace(model, **{name: getattr(model, name).copy() for name in _LEARNED})
        self._means = {name: np.zeros_like(getattr(model, name)) for name in _LEARNED}
        self._squares = {name: mean + 1e-5 for name, mean in self._means.items()}
        self._random = np.random.default_rng(seed)

    def study(self, lessons: Lessons, trace: float, rate: float, decay: float) -> None:
        for features, targets in lessons.batches(self.model, trace, self._random):
            for name, gradient in _gradients(self._live, features, targets).items():
                weights, average = getattr(self._live, name), getattr(self.model, name)
                gradient += decay * weights
                self._means[name] += 0.1 * (gradient - self._means[name])
                self._squares[name] += 0.005 * (gradient * gradient - self._squares[name])
                weights -= rate * self._means[name] / (np.sqrt(self._squares[name]) + 1e-4)
                average += 0.005 * (weights - average)


def _gradients(model: Model, features: Array, targets: Array) -> dict[str, Array]:
    def outer(errors: Array, inputs: Array) -> Array:
        products: Array = (errors @ inputs.transpose(0, 2, 1)).sum(0)
        return products

    alive = np.ones_like(targets)
    run = model.run(features, alive)
    error = ((chances_from(run.scores, alive) - targets) / _BATCH).astype("f")[:, None]
    second = model.output[:, None] * error * (1 - run.second**2)
    first = (model.second.T @ second + model.table.T @ second.mean(0)) * (1 - run.first**2)
    return {
        "direct": outer(error, run.inputs)[0],
        "output": outer(error, run.second)[0],
        "second": outer(second, run.first),
        "second_bias": second.sum((0, 2))[:, None],
        "table": second.sum(0) @ run.table.T,
        "first": outer(first, run.inputs),
        "first_bias": first.sum((0, 2))[:, None],
    }
