"""Every die, deal and draw, derived from the seed as docs/dice.md specifies."""

from functools import lru_cache
from hashlib import sha256
from struct import Struct
from typing import Any, Protocol

SEED_BYTES = 32

_COUNTER_AND_ATTEMPT = Struct(">IQII").pack
_FIRST_WORD = Struct(">I").unpack_from
_WORDS = 1 << 32
# RFC 2104: the block of SHA-256, and the two masks of the key.
_BLOCK = 64
_INNER, _OUTER = (bytes(byte ^ mask for byte in range(256)) for mask in (0x36, 0x5C))


class Chance(Protocol):
    def draw(self, purpose: str, counter: int, bound: int, count: int = 1) -> list[int]:
        """The purpose's results from that counter on, each from 0 to bound - 1."""


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def _prefixed(data: bytes) -> bytes:
    return len(data).to_bytes(4, "big") + data


class SeededChance:
    """The key and the entropy are hashed once for all the results of a purpose.

    HMAC-SHA-256 is spelled out, since `hmac` would take half as long again for every die.
    """

    def __init__(self, seed: bytes, entropy: tuple[str, ...]) -> None:
        key = (sha256(seed).digest() if len(seed) > _BLOCK else seed).ljust(_BLOCK, b"\0")
        mixed = _prefixed(b"".join([_prefixed(text.encode()) for text in entropy]))
        self._start = key.translate(_INNER) + mixed
        self._outer = sha256(key.translate(_OUTER))
        self._begun: dict[str, Any] = {}

    def draw(self, purpose: str, counter: int, bound: int, count: int = 1) -> list[int]:
        begun = self._begun.get(purpose)
        if begun is None:
            begun = self._begun[purpose] = sha256(self._start + _prefixed(purpose.encode()))
        fair = _WORDS - _WORDS % bound
        results: list[int] = []
        attempt = 0
        while count:
            inner, mac = begun.copy(), self._outer.copy()
            inner.update(_COUNTER_AND_ATTEMPT(8, counter, 4, attempt))
            mac.update(inner.digest())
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
