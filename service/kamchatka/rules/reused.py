"""Parts of a view that most moves leave as they are."""

from typing import TypeVar

T = TypeVar("T")


class Reused(tuple[T, ...]):
    """A tuple that many views hold. Whoever encodes it may keep the result in its `vars`."""
