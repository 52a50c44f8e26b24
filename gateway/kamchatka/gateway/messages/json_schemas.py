"""The JSON Schema of each message and enum, from its descriptor and the proto's comments."""

from collections.abc import Iterable
from typing import Any

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor

from kamchatka.gateway.messages.contract import COMMENTS, FILES, ROUTES
from kamchatka.gateway.messages.fields import INT32_MAX, INT32_MIN
from kamchatka.gateway.messages.proto_json import TIMESTAMP, is_map
from kamchatka.gateway.messages.schemas import json_fields, oneofs
from kamchatka.v1 import error_pb2

Json = dict[str, Any]

_SCALARS: dict[int, Json] = {
    FieldDescriptor.TYPE_INT32: {
        "type": "integer",
        "format": "int32",
        "minimum": INT32_MIN,
        "maximum": INT32_MAX,
    },
    FieldDescriptor.TYPE_BOOL: {"type": "boolean"},
    FieldDescriptor.TYPE_STRING: {"type": "string"},
    FieldDescriptor.TYPE_DOUBLE: {"type": "number"},
}


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def comment_on(field: FieldDescriptor) -> Json:
    comment = COMMENTS[field.full_name]
    return {"description": comment} if comment else {}


def field_schema(field: FieldDescriptor) -> Json:
    if field.message_type and is_map(field):
        values = field_schema(field.message_type.fields_by_name["value"])
        return {"type": "object", "additionalProperties": values}
    value = _value_schema(field)
    return {"type": "array", "items": value} if field.is_repeated else value


def _value_schema(field: FieldDescriptor) -> Json:
    if field.message_type and field.message_type.full_name == TIMESTAMP:
        return {"type": "string", "format": "date-time"}
    named = field.message_type or field.enum_type
    return ref(named.name) if named else _SCALARS[field.type]


def named_schemas() -> Json:
    """Those of every enum, and of every message that travels as JSON."""
    bodies = [route for route in ROUTES if route.takes_json]
    in_requests = _with_members(route.rpc.input_type for route in bodies)
    in_replies = _with_members(route.rpc.output_type for route in ROUTES if not route.gives_file)
    schemas = {
        message.name: _describe_message(message, only_in_replies=message not in in_requests)
        for message in in_requests | in_replies
        if message.file in FILES and not message.GetOptions().map_entry
    }
    nested = {field.message_type for message in in_requests for field in message.fields}
    for route in bodies:
        # A body need not repeat the path, but a request that another one holds has no path.
        if route.rpc.input_type not in nested:
            for name in route.path_fields:
                del schemas[route.rpc.input_type.name]["properties"][name]
    for file in FILES:
        schemas |= {name: _describe_enum(enum) for name, enum in file.enum_types_by_name.items()}
    return schemas | {"ErrorReason": _describe_reasons()}


def _with_members(messages: Iterable[Descriptor]) -> set[Descriptor]:
    found = set(messages)
    members = {field.message_type for one in found for field in one.fields if field.message_type}
    return found | _with_members(members) if members else found


def _describe_message(message: Descriptor, only_in_replies: bool) -> Json:
    described: Json = {
        "type": "object",
        "properties": {f.name: field_schema(f) | comment_on(f) for f in json_fields(message)},
        # Later releases may add fields to a reply.
        "additionalProperties": only_in_replies,
    }
    if only_in_replies:
        described["required"] = [field.name for field in message.fields if not field.has_presence]
    sentences = [COMMENTS[message.full_name]]
    for members in oneofs(message):
        if len(members) == len(message.fields):
            described["maxProperties"] = 1
            sentences.append("One field is set.")
        else:
            sentences.append(f"At most one of {', '.join(members)} is set.")
    return described | {"description": " ".join(sentences).strip()}


def _describe_enum(enum: EnumDescriptor) -> Json:
    return {
        "type": "string",
        "description": COMMENTS[enum.full_name],
        "enum": [value.name for value in enum.values],
        "x-enum-descriptions": [COMMENTS[f"{enum.full_name}.{v.name}"] for v in enum.values],
    }


def _describe_reasons() -> Json:
    described = _describe_enum(error_pb2.DESCRIPTOR.enum_types_by_name["ErrorReason"])
    return described | {
        "description": "Why a call was refused. The keys of its metadata stand in braces.",
        "enum": [name.removeprefix("ERROR_REASON_") for name in described["enum"][1:]],
        "x-enum-descriptions": described["x-enum-descriptions"][1:],
    }
