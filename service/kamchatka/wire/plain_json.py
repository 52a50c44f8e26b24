"""From parsed JSON straight to the dataclass, several times quicker than by way of a message.

It reads only the form that this project writes. Anything else is left to protobuf's own parser,
which knows every other spelling, and what to say of a fault.
"""

import re
from collections.abc import Callable
from dataclasses import fields
from datetime import datetime
from functools import cache
from types import NoneType
from typing import Any, NoReturn, TypeVar, cast, get_args, get_type_hints

from google.protobuf import json_format
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message

from kamchatka.wire.decoding import classes_of, decode
from kamchatka.wire.shapes import TIMESTAMP, define, is_map, variants

Plain = TypeVar("Plain")
Reader = Callable[[Any], Any]

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3})?Z", re.ASCII).fullmatch
# For each type of field, its default and the check of a value `v`.
_SCALARS = {
    FieldDescriptor.TYPE_BOOL: ("False", "type(v) is bool"),
    FieldDescriptor.TYPE_INT32: ("0", "type(v) is int and -(10**9) < v < 10**9"),
    FieldDescriptor.TYPE_UINT32: ("0", "type(v) is int and 0 <= v < 10**9"),
    # Half of a surrogate pair cannot be encoded, and raises.
    FieldDescriptor.TYPE_STRING: ("''", "v.isascii() or v.encode()"),
}


def decode_json(written: Any, message: type[Message], into: type[Plain]) -> Plain:
    """As `decode` after `json_format.ParseDict`, with the same errors."""
    try:
        plain: Plain = _reader(message.DESCRIPTOR, cast(Any, into))(written)
    except (AttributeError, KeyError, TypeError, ValueError):
        plain = decode(json_format.ParseDict(written, message()), into)
    return plain


@cache
def _reader(message: Descriptor, hint: Any) -> Reader:
    if variants(message):
        return _variant_reader(message, hint)
    (plain,) = classes_of(hint)
    if message.full_name == TIMESTAMP:
        return _milliseconds if plain is int else _unusual
    hints, names = get_type_hints(plain), [field.name for field in fields(plain)]
    scope: dict[str, Any] = {"Plain": plain, "KNOWN": frozenset(names), "unusual": _unusual}
    body = ["get = written.get", "if not KNOWN.issuperset(written): unusual()"]
    for oneof in message.oneofs:
        given = " + ".join(f"({field.name!r} in written)" for field in oneof.fields)
        body.append(f"if {given} > 1: unusual()")
    for name in names:
        body += _statements(message.fields_by_name[name], hints[name], scope)
    body.append(f"return Plain({', '.join(f'the_{name}' for name in names)})")
    return define(f"read_{message.name}", ["written"], body, scope)


def _statements(field: FieldDescriptor, hint: Any, scope: dict[str, Any]) -> list[str]:
    """They leave the field's value in a variable `the_<name>`."""
    name, convert = field.name, f"convert_{field.name}"
    if is_map(field):
        assert field.message_type
        keys, values = (_check(part) for part in field.message_type.fields)
        return [
            f"the_{name} = dict(sorted(get({name!r}, {{}}).items()))",
            f"for v in the_{name}: {keys}",
            f"for v in the_{name}.values(): {values}",
        ]
    item = get_args(hint)[0] if field.is_repeated else hint
    if field.message_type:
        scope[convert] = _reader(field.message_type, item)
    elif field.enum_type:
        numbers = {member.value: member for member in item}
        known = [value for value in field.enum_type.values if value.number in numbers]
        scope[convert] = {value.name: numbers[value.number] for value in known}.__getitem__
    if field.is_repeated:
        lines = [f"items = get({name!r}, [])", "if type(items) is not list: unusual()"]
        if convert in scope:
            return [*lines, f"the_{name} = tuple(map({convert}, items))"]
        return [*lines, f"for v in items: {_check(field)}", f"the_{name} = tuple(items)"]
    if convert in scope:
        value = f"{convert}(written[{name!r}]) if {name!r} in written"
        return [f"the_{name} = {value} else {_absent(field, hint, convert)}"]
    if field.type not in _SCALARS:
        return [f"the_{name} = {field.default_value!r}", f"if {name!r} in written: unusual()"]
    return [f"the_{name} = v = get({name!r}, {_SCALARS[field.type][0]})", _check(field)]


def _check(field: FieldDescriptor) -> str:
    return f"{_SCALARS[field.type][1]} or unusual()" if field.type in _SCALARS else "unusual()"


def _absent(field: FieldDescriptor, hint: Any, convert: str) -> str:
    if field.enum_type:
        return f"{convert}({field.enum_type.values_by_number[0].name!r})"
    if NoneType in get_args(hint):
        return "None"
    assert field.message_type
    is_time = field.message_type.full_name == TIMESTAMP and hint is int
    return "0" if is_time else f"{convert}({{}})"


def _variant_reader(message: Descriptor, hint: Any) -> Reader:
    classes = {plain.__name__: plain for plain in classes_of(hint)}
    readers = {
        field.name: _reader(field.message_type, classes[name])
        for name, field in variants(message).items()
    }

    def read_variant(wrapper: Any) -> Any:
        ((kind, written),) = wrapper.items()
        return readers[kind](written)

    return read_variant


def _milliseconds(written: Any) -> int:
    if not _TIME(written):
        _unusual()
    return round(datetime.fromisoformat(written).timestamp() * 1000)


def _unusual(written: Any = None) -> NoReturn:
    raise ValueError
