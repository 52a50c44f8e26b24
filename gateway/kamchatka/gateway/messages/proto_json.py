"""Messages as proto3 JSON, with the proto's own names and with defaults written out.

This is `json_format.MessageToDict` with the look-ups done once for each type. It is the
gateway's inner loop, so the JSON of the parts that come again and again is kept.
"""

import base64
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import orjson
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

TIMESTAMP = "google.protobuf.Timestamp"

Convert = Callable[[Any], Any]

# How many are kept of each part, by its bytes. A game and a move go to the mover and then to the
# watchers. The rest seldom change from one move to the next.
_KEPT = {"Game": 64, "Move": 64, "Legal": 512, "Rules": 256, "Seat": 8192, "Offer": 8192}
_LONGEST_KEPT_BYTES = 4096


def encode(message: Message) -> bytes:
    return _dumps(_message_converter(message.DESCRIPTOR)(message))


def encode_with(message: Message, ready: dict[str, bytes]) -> bytes:
    """As `encode`, with the JSON of some fields given."""
    plain = _message_converter(message.DESCRIPTOR)(message)
    fields = (
        b'"%b":%b' % (name.encode(), ready.get(name) or _dumps(value))
        for name, value in plain.items()
    )
    return b"{%b}" % b",".join(fields)


def is_map(field: FieldDescriptor) -> bool:
    return field.message_type is not None and field.message_type.GetOptions().map_entry


def _dumps(plain: object) -> bytes:
    # Copied, since orjson leaves each result in a buffer of 4 kB or more.
    return bytes(memoryview(orjson.dumps(plain, option=orjson.OPT_NON_STR_KEYS)))


@cache
def _message_converter(message_type: Descriptor) -> Convert:
    if message_type.full_name == TIMESTAMP:
        return lambda time: time.ToJsonString()
    by_field = {field: (field.name, _field_converter(field)) for field in message_type.fields}
    defaults = {
        name: convert(field.default_value) if convert else field.default_value
        for field, (name, convert) in by_field.items()
        if not field.has_presence
    }

    def convert_message(message: Message) -> dict[str, Any]:
        plain = defaults.copy()
        for field, value in message.ListFields():
            name, convert = by_field[field]
            plain[name] = convert(value) if convert else value
        return plain

    return convert_message


@cache
def _keeping_converter(message_type: Descriptor) -> Convert:
    convert, parse = _message_converter(message_type), GetMessageClass(message_type).FromString

    @lru_cache(_KEPT[message_type.name])
    def from_bytes(data: bytes) -> orjson.Fragment:
        return orjson.Fragment(_dumps(convert(parse(data))))

    def convert_part(message: Message) -> Any:
        data = message.SerializeToString()
        return from_bytes(data) if len(data) <= _LONGEST_KEPT_BYTES else convert(message)

    return convert_part


def _field_converter(field: FieldDescriptor) -> Convert | None:
    """None where the value is JSON as it is."""
    if field.message_type and is_map(field):
        value = _value_converter(field.message_type.fields_by_name["value"])
        return (lambda items: {key: value(items[key]) for key in items}) if value else dict
    each = _value_converter(field)
    if not field.is_repeated:
        return each
    # A slice is copied in C, several times faster than the container is iterated.
    return (lambda items: [each(item) for item in items[:]]) if each else lambda items: items[:]


def _value_converter(field: FieldDescriptor) -> Convert | None:
    if field.message_type and field.message_type.name in _KEPT:
        return _keeping_converter(field.message_type)
    if field.message_type:
        return _message_converter(field.message_type)
    if field.enum_type:
        names = {value.number: value.name for value in field.enum_type.values}
        return lambda number: names.get(number, number)
    if field.type == field.TYPE_BYTES:
        return lambda data: base64.b64encode(data).decode()
    if field.cpp_type in (field.CPPTYPE_INT64, field.CPPTYPE_UINT64):
        return str
    return None
