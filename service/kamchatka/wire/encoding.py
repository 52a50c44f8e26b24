"""From a dataclass to the message that has its field names."""

import reprlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from kamchatka.rules import Refusal
from kamchatka.rules.reused import Reused
from kamchatka.wire.shapes import TIMESTAMP, define, is_map, variants

Wire = TypeVar("Wire", bound=Message)
Filler = Callable[[Any, Any], None]


def encode(plain: object, into: type[Wire]) -> Wire:
    message = into()
    fill(message, plain)
    return message


def fill(message: Message, plain: object) -> None:
    """Writes into an empty message, such as a field of a response, and so saves a copy.

    A value that its field cannot hold raises a `Refusal` that names the field.
    """
    try:
        _fillers(message.DESCRIPTOR)[type(plain)](message, plain)
    except _Misfit as misfit:
        field, value = ".".join(reversed(misfit.path)), reprlib.repr(misfit.value)
        raise Refusal("INVALID_FIELD", f"{field} cannot be {value}.", field=field) from None
    message.SetInParent()


def timestamp(time: int | datetime) -> Timestamp:
    """An int is milliseconds since 1970."""
    return encode(time, Timestamp)


class _Misfit(Exception):
    def __init__(self, value: object) -> None:
        self.value = value
        self.path: list[str] = []


def _blame(error: Exception, field: str, value: object) -> _Misfit:
    misfit = error if isinstance(error, _Misfit) else _Misfit(value)
    misfit.path.append(field)
    return misfit


class _Fillers(dict[type, Filler]):
    """One message type's fillers, by the class that they read."""

    def __init__(self, message: Descriptor) -> None:
        self.message = message

    def __missing__(self, plain: type) -> Filler:
        filler = self[plain] = _filler(self.message, plain)
        return filler


@cache
def _fillers(message: Descriptor) -> _Fillers:
    return _Fillers(message)


def _filler(message: Descriptor, plain: type) -> Filler:
    if message.full_name == TIMESTAMP:
        return _fill_datetime if issubclass(plain, datetime) else _fill_milliseconds
    if kinds := variants(message):
        kind = next((kinds[c.__name__] for c in plain.__mro__ if c.__name__ in kinds), None)
        sources = {kind: "plain"} if kind else None
    elif is_dataclass(plain):
        names = {field.name for field in fields(plain)}
        sources = {field: f"plain.{field.name}" for field in message.fields if field.name in names}
    else:
        sources = None
    if sources is None:
        given = "a class: add () to its name" if issubclass(plain, type) else plain.__name__
        raise TypeError(f"Expected a {message.name}, not {given}.")
    scope: dict[str, Any] = {"blame": _blame, "FAULTS": (TypeError, ValueError, _Misfit)}
    scope |= {"Reused": Reused, "encoded": _encoded}
    body = []
    for field, source in sources.items():
        body += [
            "try:",
            f"    if value := {source}:",
            *(f"        {line}" for line in _statements(field, scope)),
            "except FAULTS as error:",
            f"    raise blame(error, {field.name!r}, value)",
        ]
    return define(f"fill_{message.name}", ["message", "plain"], body, scope)


def _statements(field: FieldDescriptor, scope: dict[str, Any]) -> list[str]:
    target, fillers = f"message.{field.name}", f"fill_{field.name}"
    if is_map(field):
        return [f"{target}.update(dict(value))"]
    if not field.message_type:
        return [f"{target}.extend(value)" if field.is_repeated else f"{target} = value"]
    scope[fillers] = _fillers(field.message_type)
    if field.is_repeated:
        return [
            "if type(value) is Reused:",
            f"    message.MergeFromString(encoded(value, message, {field.name!r}))",
            "else:",
            f"    add = {target}.add",
            f"    for item in value: {fillers}[type(item)](add(), item)",
        ]
    return [f"part = {target}", "part.SetInParent()", f"{fillers}[type(value)](part, value)"]


def _encoded(items: Reused[object], like: Message, field: str) -> bytes:
    """A message of that type with nothing but the field. Merging it is quicker than filling."""
    kept, name = vars(items), f"{type(like).__name__}.{field}"
    if name not in kept:
        message = type(like)()
        for item in items:
            fill(getattr(message, field).add(), item)
        kept[name] = message.SerializeToString()
    data: bytes = kept[name]
    return data


def _fill_milliseconds(message: Timestamp, time: int) -> None:
    message.seconds = time // 1000
    message.nanos = time % 1000 * 1_000_000


def _fill_datetime(message: Timestamp, time: datetime) -> None:
    message.FromDatetime(time)
