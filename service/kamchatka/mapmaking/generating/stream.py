"""Random numbers from a seed. They are hashes, so no release of Python or numpy changes them."""

from collections.abc import Sequence
from hashlib import sha256, shake_256
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


class Stream:
    def __init__(self, seed: str) -> None:
        self._key = sha256(seed.encode(errors="surrogatepass")).digest()
        self._draws = 0

    def shares(self, *shape: int) -> NDArray[np.float64]:
        """An array of numbers from 0 up to 1."""
        self._draws += 1
        words = shake_256(self._key + self._draws.to_bytes(8)).digest(4 * int(np.prod(shape)))
        return np.ldexp(np.frombuffer(words, dtype=">u4").astype(np.float64), -32).reshape(shape)

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * float(self.shares(1)[0])

    def happens(self, chance: float) -> bool:
        return self.between(0, 1) < chance

    def choice(self, among: Sequence[T]) -> T:
        return among[int(self.between(0, len(among)))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return [items[i] for i in np.argsort(self.shares(len(items)), kind="stable")]
