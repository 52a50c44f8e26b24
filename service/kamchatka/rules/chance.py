"""Every die, deal and draw, derived from the seed as docs/dice.md specifies."""

import hmac
from functools import cache, lru_cache
from hashlib import sha256
from struct import Struct
from typing import Protocol

SEED_BYTES = 32

_COUNTER_AND_ATTEMPT = Struct(">IQII").pack
_FIRST_WORD = Struct(">I").unpack_from
_WORDS = 1 << 32


class Chance(Protocol):
    def draw(self, purpose: str, counter: int, bound: int, count: int = 1) -> list[int]:
        """The purpose's results from that counter on, each from 0 to bound - 1."""


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def _prefixed(data: bytes) -> bytes:
    return len(data).to_bytes(4, "big") + data


class SeededChance:
    """The key and the entropy are hashed once for all the results of a purpose."""

    def __init__(self, seed: bytes, entropy: tuple[str, ...]) -> None:
        mixed = _prefixed(b"".join(_prefixed(text.encode()) for text in entropy))
        self._begun = cache(
            lambda purpose: hmac.new(seed, mixed + _prefixed(purpose.encode()), sha256)
        )

    def draw(self, purpose: str, counter: int, bound: int, count: int = 1) -> list[int]:
        begun = self._begun(purpose)
        fair = _WORDS - _WORDS % bound
        results: list[int] = []
        attempt = 0
        while count:
            mac = begun.copy()
            mac.update(_COUNTER_AND_ATTEMPT(8, counter, 4, attempt))
            (word,) = _FIRST_WORD(mac.digest())
            if word < fair:
                results.append(word % bound)
                counter, count, attempt = counter + 1, count - 1, 0
            else:
                attempt += 1
        return results


@lru_cache(maxsize=1024)
def chance_of(seed_hex: str, entropy: tuple[str, ...]) -> SeededChance:
    return SeededChance(bytes.fromhex(seed_hex), entropy)
