"""From a message to the dataclass that has its field names."""

from collections.abc import Callable
from dataclasses import fields
from datetime import UTC, datetime
from enum import IntEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_type_hints

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message

from kamchatka.rules import Command, TableCommand
from kamchatka.v1 import command_pb2, table_pb2
from kamchatka.wire.shapes import TIMESTAMP, define, is_map, variants

Plain = TypeVar("Plain")
Decoder = Callable[..., Any]


class UnknownKind(ValueError):
    """An event, a command or an enum value that this release does not have."""


def decode(message: Message, into: type[Plain], *, tolerant: bool = False, **more: object) -> Plain:
    """`more` gives the fields that the message lacks.

    A `tolerant` reader drops the events and commands that it does not know, and reads an unknown
    enum value as UNSPECIFIED. Any other gets `UnknownKind`.
    """
    plain: Plain = _decoder(message.DESCRIPTOR, cast(Any, into), tolerant)(message, **more)
    return plain


def decode_command(message: command_pb2.Command) -> Command:
    command: Command = _decoder(message.DESCRIPTOR, Command, False)(message)
    return command


def decode_table_command(message: table_pb2.TableCommand) -> TableCommand:
    command: TableCommand = _decoder(message.DESCRIPTOR, TableCommand, False)(message)
    return command


@cache
def _decoder(message: Descriptor, hint: Any, tolerant: bool) -> Decoder:
    if variants(message):
        return _variant_decoder(message, hint, tolerant)
    (plain,) = classes_of(hint)
    if message.full_name == TIMESTAMP:
        if plain is datetime:
            return lambda time: time.ToDatetime(UTC)
        return lambda time: time.seconds * 1000 + time.nanos // 1_000_000
    hints = get_type_hints(plain)
    scope: dict[str, Any] = {"Plain": plain}
    parameters, values = ["message"], []
    for name in (field.name for field in fields(plain)):
        if field := message.fields_by_name.get(name):
            values.append(_expression(field, hints[name], tolerant, scope))
        else:
            parameters.append(name)
            values.append(name)
    body = [f"return Plain({', '.join(values)})"]
    return define(f"decode_{message.name}", parameters, body, scope)


def _expression(field: FieldDescriptor, hint: Any, tolerant: bool, scope: dict[str, Any]) -> str:
    value, convert = f"message.{field.name}", f"convert_{field.name}"
    if is_map(field):
        # A map has no order on the wire, and what is read from a log must not vary by process.
        return f"dict(sorted({value}.items()))"
    if field.is_repeated:
        # Slicing is one call into the library; iterating is one for each item.
        value, hint = f"{value}[:]", get_args(hint)[0]
    if field.message_type:
        scope[convert] = _decoder(field.message_type, hint, tolerant)
    elif field.enum_type:
        scope[convert] = _Members(hint, tolerant).__getitem__
    else:
        return f"tuple({value})" if field.is_repeated else value
    if field.is_repeated:
        items = f"map({convert}, {value})"
        drops = tolerant and field.message_type and variants(field.message_type)
        return f"tuple(filter(None, {items}))" if drops else f"tuple({items})"
    if NoneType in get_args(hint):
        return f"{convert}({value}) if message.HasField({field.name!r}) else None"
    return f"{convert}({value})"


def _variant_decoder(message: Descriptor, hint: Any, tolerant: bool) -> Decoder:
    classes = {plain.__name__: plain for plain in classes_of(hint)}
    decoders = {
        field.name: _decoder(field.message_type, classes[name], tolerant)
        for name, field in variants(message).items()
    }

    def decode_variant(wrapper: Message) -> Any:
        if kind := wrapper.WhichOneof("kind"):
            return decoders[kind](getattr(wrapper, kind))
        if tolerant:
            return None
        raise UnknownKind(f"an unknown kind of {message.name}")

    return decode_variant


def classes_of(hint: Any) -> list[Any]:
    options = get_args(hint) if isinstance(hint, UnionType) else (hint,)
    return [option for option in options if option is not NoneType]


class _Members(dict[int, IntEnum]):
    """An enum's members by number: several times quicker than calling the enum."""

    def __init__(self, enum: type[IntEnum], tolerant: bool) -> None:
        super().__init__({member.value: member for member in enum})
        self.name = enum.__name__
        self.tolerant = tolerant

    def __missing__(self, number: int) -> IntEnum:
        if self.tolerant:
            return self[0]
        raise UnknownKind(f"{number} is no known {self.name}")
