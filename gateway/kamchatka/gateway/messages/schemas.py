"""A marshmallow schema for each message, derived from its descriptor."""

import difflib
from functools import cache
from typing import Any, ClassVar

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from marshmallow import Schema, ValidationError, fields, pre_load

from kamchatka.gateway.messages.fields import Choice, Entries, Flag, Int32, Items, Text
from kamchatka.gateway.messages.proto_json import TIMESTAMP, is_map
from kamchatka.v1.table_pb2 import TableCommand

UNKNOWN = "is not a field"

_SCALARS: dict[int, type[fields.Field[Any]]] = {
    FieldDescriptor.TYPE_INT32: Int32,
    FieldDescriptor.TYPE_BOOL: Flag,
    FieldDescriptor.TYPE_STRING: Text,
    FieldDescriptor.TYPE_DOUBLE: fields.Float,
}


class MessageSchema(Schema):
    """Loads proto3 JSON into the keyword arguments of a message's class."""

    message_type: ClassVar[Descriptor]
    # The proto's names, by themselves and by their lowerCamelCase forms.
    names: ClassVar[dict[str, str]]
    oneofs: ClassVar[list[list[str]]]

    @pre_load
    def _use_proto_names(self, data: Any, **_: Any) -> dict[str, Any]:
        if not isinstance(data, dict):
            raise ValidationError("must be an object, such as {}")
        given = {}
        for key, value in data.items():
            name = self.names.get(key)
            if name is None:
                raise ValidationError({key: [f"{UNKNOWN} of {self._hint(key)}"]})
            if name in given:
                raise ValidationError({name: ["is given twice"]})
            if value is not None:
                given[name] = value
        for members in self.oneofs:
            chosen = [name for name in given if name in members]
            if len(chosen) > 1:
                raise ValidationError(f"may have only one of {' and '.join(chosen)}")
        return given

    def _hint(self, key: str) -> str:
        message, known = self.message_type.name, list(self.fields)
        if message == "Command" and key in TableCommand.DESCRIPTOR.fields_by_name:
            return "Command; it is a command for ChangeTable, at /table"
        if nearest := difflib.get_close_matches(key[:64].lower(), known, n=1):
            return f"{message}; the nearest is {nearest[0]}"
        return f"{message}, which has {', '.join(known) or 'none'}"


def json_fields(message_type: Descriptor) -> list[FieldDescriptor]:
    # A file's bytes travel as the body itself.
    return [field for field in message_type.fields if field.type != field.TYPE_BYTES]


def oneofs(message_type: Descriptor) -> list[list[str]]:
    # An `optional` field is a oneof of one.
    groups = [[field.name for field in oneof.fields] for oneof in message_type.oneofs]
    return [names for names in groups if len(names) > 1]


@cache
def schema_class(message_type: Descriptor) -> type[MessageSchema]:
    members = json_fields(message_type)
    attributes: dict[str, Any] = {field.name: _field(field) for field in members}
    attributes |= {
        "message_type": message_type,
        "names": {key: field.name for field in members for key in (field.name, field.json_name)},
        "oneofs": oneofs(message_type),
    }
    return type(message_type.name, (MessageSchema,), attributes)


def _field(field: FieldDescriptor) -> fields.Field[Any]:
    if field.message_type and is_map(field):
        return Entries(keys=Text(), values=_value(field.message_type.fields_by_name["value"]))
    return Items(_value(field)) if field.is_repeated else _value(field)


def _value(field: FieldDescriptor) -> fields.Field[Any]:
    kwargs: dict[str, Any] = {"error_messages": {"null": "may not be null"}}
    if field.enum_type:
        return Choice(field.enum_type, **kwargs)
    if field.message_type is None:
        return _SCALARS[field.type](**kwargs)
    if field.message_type.full_name == TIMESTAMP:
        return fields.DateTime(**kwargs)
    return fields.Nested(schema_class(field.message_type), **kwargs)
