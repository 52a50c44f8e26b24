"""Refuses what protobuf lets through: unknown fields and enum numbers, and empty choices."""

from functools import cache
from typing import TypeVar, cast

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError, Message
from google.protobuf.unknown_fields import UnknownFieldSet

from kamchatka.rules import Refusal
from kamchatka.wire.shapes import is_map, variants

Request = TypeVar("Request", bound=Message)

# Far more than any list of messages in a request may have, and few enough to walk at once.
MOST_ITEMS = 1000
# Naming a stray field means listing them all, and a megabyte of them would hold the server up.
_MOST_SEARCHED_BYTES = 16 << 10


def parse_request(data: bytes, into: type[Request]) -> Request:
    """Parses and checks."""
    message, searchable = cast(Descriptor, into.DESCRIPTOR), len(data) <= _MOST_SEARCHED_BYTES
    try:
        request = into.FromString(data)
    except DecodeError:
        if searchable and (field := _broken_text(data, message)):
            raise Refusal("INVALID_FIELD", f"{field} is not UTF-8.", field=field) from None
        detail = f"The message is no {message.name}: it is cut short, damaged or nested too deeply."
        raise Refusal("MALFORMED_REQUEST", detail) from None
    if not searchable:
        size = request.ByteSize()
        request.DiscardUnknownFields()
        if request.ByteSize() < size:
            detail = f"The message has fields that {message.name} does not have on this server."
            raise Refusal("UNKNOWN_FIELD", detail, field="request")
    check_request(request)
    return request


def check_request(request: Message, path: str = "") -> None:
    """Raises a `Refusal` that names the field. What passes can be decoded."""
    descriptor = cast(Descriptor, request.DESCRIPTOR)
    if unknown := UnknownFieldSet(request):
        raise _stray(descriptor, unknown[0].field_number, path)
    choice, inspected = _plan(descriptor)
    if choice:
        kind = request.WhichOneof(choice)
        if kind is None:
            field = path.rstrip(".")
            kinds = ", ".join(f.name for f in descriptor.oneofs_by_name[choice].fields)
            raise Refusal("INVALID_FIELD", f"{field} must have one of: {kinds}.", field=field)
        if isinstance(chosen := getattr(request, kind), Message):
            check_request(chosen, f"{path}{kind}.")
    for member in inspected:
        name, value = path + member.name, getattr(request, member.name)
        if not member.is_repeated:
            if member.enum_type or request.HasField(member.name) or _is_required(member):
                _check_value(member, value, name)
        elif len(value) > MOST_ITEMS:
            detail = f"{name} has {len(value)} items, which is far too many."
            raise Refusal("TOO_LARGE", detail, field=name, limit=MOST_ITEMS)
        elif not is_map(member):
            for i, item in enumerate(value):
                _check_value(member, item, f"{name}[{i}]")


def _check_value(member: FieldDescriptor, value: Message | int, field: str) -> None:
    if isinstance(value, Message):
        check_request(value, f"{field}.")
    elif member.enum_type and value not in member.enum_type.values_by_number:
        known = ", ".join(f"{v.number} ({v.name})" for v in member.enum_type.values[1:])
        detail = f"{field} is {value}; it must be one of {known}."
        raise Refusal("INVALID_FIELD", detail, field=field)


@cache
def _plan(message: Descriptor) -> tuple[str, list[FieldDescriptor]]:
    """The oneof that must be set, if any, and the other fields that can hold something wrong."""
    # An `optional` field is a oneof too, of that one field.
    choice = next((oneof for oneof in message.oneofs if len(oneof.fields) > 1), None)
    inspected = [
        field
        for field in message.fields
        if (field.message_type or field.enum_type) and not (choice and field in choice.fields)
    ]
    return (choice.name if choice else ""), inspected


def _is_required(member: FieldDescriptor) -> bool:
    return member.message_type is not None and bool(variants(member.message_type))


def _broken_text(data: bytes, message: Descriptor, path: str = "") -> str:
    """The field whose text is not UTF-8, if that is the trouble. Protobuf's error does not say."""
    try:
        parts = UnknownFieldSet(Empty.FromString(data))
    except DecodeError:
        return ""
    for part in (parts[i] for i in range(len(parts))):
        field = message.fields_by_number.get(part.field_number)
        if not field or not isinstance(part.data, bytes):
            continue
        if field.type == field.TYPE_STRING and not _is_utf8(part.data):
            return path + field.name
        inner = field.message_type
        if inner and (found := _broken_text(part.data, inner, f"{path}{field.name}.")):
            return found
    return ""


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _stray(message: Descriptor, number: int, path: str) -> Refusal:
    # Protobuf files a known field of the wrong type under the unknown ones.
    if known := message.fields_by_number.get(number):
        field = path + known.name
        return Refusal("INVALID_FIELD", f"{field} has the wrong type.", field=field)
    detail = f"{message.name} has no field number {number} on this server."
    return Refusal("UNKNOWN_FIELD", detail, field=f"{path}{number}")
