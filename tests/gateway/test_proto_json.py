"""The gateway's own reading and writing of JSON, against protobuf's."""

import json
import random

import pytest
from google.protobuf import json_format

from kamchatka.gateway.messages import proto_json
from kamchatka.gateway.messages.contract import ROUTES
from kamchatka.gateway.messages.reading import read_request

WITH_BODY = [route for route in ROUTES if route.takes_json]


def fill(message, chance):
    message.SetInParent()
    if message.DESCRIPTOR.name == "Timestamp":
        message.FromMilliseconds(chance.randrange(2**41))
        return message
    for field in message.DESCRIPTOR.fields:
        if chance.random() < 0.4 or (field.containing_oneof and chance.random() < 0.7):
            continue
        value = getattr(message, field.name)
        if proto_json.is_map(field):
            value["alaska"] = scalar(field.message_type.fields_by_name["value"], chance)
        elif field.message_type:
            fill(value.add() if field.is_repeated else value, chance)
        elif field.is_repeated:
            value.extend(scalar(field, chance) for _ in range(3))
        else:
            setattr(message, field.name, scalar(field, chance))
    return message


def scalar(field, chance):
    if field.enum_type:
        return chance.choice(field.enum_type.values).number
    choices = {
        field.TYPE_INT32: [0, 7, -1, 2**31 - 1],
        field.TYPE_BOOL: [False, True],
        field.TYPE_STRING: ["", 'Å "<b>"\n🎲'],
        field.TYPE_BYTES: [b"", b"\xff\x00"],
        field.TYPE_DOUBLE: [0.0, 0.5676, 1e-300],
    }
    return chance.choice(choices[field.type])


def test_every_reply_is_written_as_protobuf_writes_it():
    chance = random.Random(1)
    for route in ROUTES * 20:
        reply = fill(route.response_class(), chance)
        assert json.loads(proto_json.encode(reply)) == json_format.MessageToDict(
            reply, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
        )


@pytest.mark.parametrize(
    "style",
    [
        {"preserving_proto_field_name": True, "always_print_fields_with_no_presence": True},
        {"use_integers_for_enums": True},
    ],
)
def test_every_request_that_protobuf_writes_is_read_back_equal(style):
    chance = random.Random(2)
    for route in WITH_BODY * 40:
        request = fill(route.request_class(), chance)
        body = json_format.MessageToJson(request, **style).encode()
        assert read_request(route, {}, b"", body) == request
