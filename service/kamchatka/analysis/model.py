"""From the seats' features to their chances of winning.

A seat's score is a weighted sum of its features plus a small neural network's correction, which
also sees the table's average. The chances are in proportion to the exponentials of the scores.
"""

import json
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kamchatka.analysis.census import Array
from kamchatka.analysis.features import FEATURES


@dataclass(slots=True)
class Activity:
    """Each layer's values, by seat, unit and position."""

    inputs: Array
    first: Array
    table: Array
    second: Array
    scores: Array


@dataclass(slots=True)
class Model:
    center: Array
    spread: Array
    direct: Array
    first: Array
    first_bias: Array
    second: Array
    second_bias: Array
    table: Array
    output: Array

    def run(self, features: Array, alive: Array) -> Activity:
        inputs = (features - self.center) / self.spread
        first = np.tanh(self.first @ inputs + self.first_bias)
        table = np.einsum("shb,sb->hb", first, alive / alive.sum(0))
        second = np.tanh(self.second @ first + (self.table @ table + self.second_bias))
        return Activity(inputs, first, table, second, self.direct @ inputs + self.output @ second)

    @classmethod
    def load(cls, path: Path, features: tuple[str, ...] = FEATURES) -> "Model":
        stored = json.loads(path.read_text(encoding="utf-8"))
        if tuple(stored.pop("features")) != features:
            raise ValueError(f"{path} was fitted to other features. Fit it again.")
        return cls(**{name: np.array(values, "f") for name, values in stored.items()})

    def save(self, path: Path, features: tuple[str, ...] = FEATURES) -> None:
        stored = {"features": list(features)} | {
            field.name: getattr(self, field.name).astype(float).round(5).tolist()
            for field in fields(self)
        }
        lines = ",\n".join(f'"{name}": {json.dumps(values)}' for name, values in stored.items())
        # Whoever starts meanwhile must not find half a file.
        draft = path.with_suffix(".part")
        draft.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
        draft.replace(path)


def chances_from(scores: Array, alive: Array) -> NDArray[np.float64]:
    living = np.where(alive > 0, scores.astype(np.float64), -np.inf)
    odds = np.exp(living - living.max(0))
    chances: NDArray[np.float64] = odds / odds.sum(0)
    return chances
