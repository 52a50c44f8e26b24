"""Refuses what protobuf lets through: unknown fields and enum numbers, and empty choices."""

from functools import cache
from typing import cast

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.unknown_fields import UnknownFieldSet

from kamchatka.rules import Refusal
from kamchatka.wire.shapes import is_map, variants

# Far more than any list of messages in a request may have, and few enough to walk at once.
MOST_ITEMS = 1000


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


def _stray(message: Descriptor, number: int, path: str) -> Refusal:
    # Protobuf files a known field of the wrong type under the unknown ones.
    if known := message.fields_by_number.get(number):
        field = path + known.name
        return Refusal("INVALID_FIELD", f"{field} has the wrong type.", field=field)
    detail = f"{message.name} has no field number {number} on this server."
    return Refusal("UNKNOWN_FIELD", detail, field=f"{path}{number}")
