"""Parts of a view that most moves leave as they are, or that most readers never look at."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar, cast

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])


class Reused(tuple[T, ...]):
    """A tuple that many views hold. Whoever encodes it may keep the result in its `vars`."""


def remember_last(function: Function) -> Function:
    """For a cache with large keys: comparing the very same objects is far quicker than hashing."""
    last: tuple[object, object] = None, None

    def remembering(*arguments: object) -> object:
        nonlocal last
        known = last
        if arguments != known[0]:
            known = last = arguments, function(*arguments)
        return known[1]

    return cast(Function, remembering)


class _Later(Protocol):
    def __call__(self, function: Callable[..., T], /, *arguments: object) -> T: ...


# Stands in a lazy field for the result of a call. Its arguments must be immutable, and hold only
# what the field's reader may know.
later = cast(_Later, partial)


def make_lazy(dataclass: type, field: str) -> None:
    """Lets a field of a dataclass with slots be given as `later(function, *arguments)`."""
    slot = getattr(dataclass, field)
    read, write = slot.__get__, slot.__set__

    def value_of(instance: object) -> object:
        value = read(instance)
        if type(value) is partial:
            write(instance, value := value())
        return value

    setattr(dataclass, field, property(value_of, write))
