"""The OpenAPI document: flask-smorest's reading of the schemas, with the proto's comments."""

import json
import re
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import flask
from apispec.ext.marshmallow import MarshmallowPlugin
from flask_smorest import Api
from google.protobuf.descriptor import Descriptor, EnumDescriptor
from marshmallow import fields

from kamchatka.gateway import problem
from kamchatka.gateway.contract import COMMENTS, FILES, ROUTES, Route
from kamchatka.gateway.fields import INT32_MAX, INT32_MIN, Choice, Int32
from kamchatka.gateway.schemas import schema_class
from kamchatka.v1 import error_pb2

Json = dict[str, Any]

# Real calls, recorded by `make examples`.
EXAMPLES: Json = json.loads((Path(__file__).parent / "reference/examples.json").read_bytes())

_INTRODUCTION = (
    "The REST mirror of the gRPC API. Bodies and replies are its messages as proto3 JSON, with "
    "the proto's own field names and with default values written out. POST /v1/players gives a "
    "token, which later calls carry as 'Authorization: Bearer TOKEN'. A refusal is "
    "application/problem+json: branch on its reason. Ignore fields, events and enum values that "
    "you do not know."
)
_REFUSALS = {
    "400": "Malformed, an unknown name or field, or out of range.",
    "401": "No token where one is needed, or a wrong one.",
    "403": "Not the caller's seat or game.",
    "404": "No such thing.",
    "409": "Against the rules, not now, or a stale expected_version.",
    "413": "Past a limit of size.",
    "429": "Past a limit of number or rate.",
    "500": "A fault in the server, or a game whose log is damaged.",
    "503": "Redis or the server is away. Retry with the same request id.",
}
_GAME_FILE = {"type": "object", "description": "A game file, as exported."}


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def create_api(app: flask.Flask) -> Api:
    app.config.update(
        API_TITLE="Kamchatka", API_VERSION=version("kamchatka"), OPENAPI_VERSION="3.1.0"
    )
    plugin = MarshmallowPlugin(schema_name_resolver=lambda schema: _class_of(schema).__name__)
    api = Api(app, spec_kwargs={"marshmallow_plugin": plugin})
    api.DEFAULT_ERROR_RESPONSE_NAME = None
    converter: Any = plugin.converter
    converter.add_attribute_function(_describe_field)
    return api


def _class_of(schema: Any) -> type:
    return schema if isinstance(schema, type) else type(schema)


def _describe_field(_converter: Any, field: fields.Field[Any], **_: Any) -> Json:
    if isinstance(field, Choice):
        return _ref(field.enum.name)
    if isinstance(field, Int32):
        return {"format": "int32", "minimum": INT32_MIN, "maximum": INT32_MAX}
    return {}


def operation(route: Route) -> Json:
    rpc, example = route.rpc, EXAMPLES.get(route.rpc.name, {})
    remarks = [COMMENTS[message.full_name] for message in (rpc.input_type, rpc.output_type)]
    described: Json = {
        "operationId": rpc.name,
        "summary": re.sub("(?<=.)([A-Z])", r" \1", rpc.name).capitalize(),
        "description": " ".join(filter(None, remarks)),
        "tags": [rpc.containing_service.name],
        "parameters": _parameters(route, example.get("parameters", {})),
        "responses": {"200": _success(route, example.get("reply")), **_refusals(*_REFUSALS)},
    }
    if route.takes_json or route.takes_file:
        schema = _GAME_FILE if route.takes_file else schema_class(rpc.input_type)
        media = {"schema": schema, "example": example.get("body")}
        described["requestBody"] = {
            "required": route.takes_file,
            "content": {"application/json": media},
        }
    return described


def probe(name: str, meaning: str) -> Json:
    schema = {"type": "object", "properties": {"status": {"const": "ok"}}, "required": ["status"]}
    media = {"application/json": {"schema": schema, "example": {"status": "ok"}}}
    return {
        "operationId": name,
        "summary": f"/{name}",
        "description": meaning,
        "tags": ["Probes"],
        "security": [],
        "responses": {"200": {"description": "It is so.", "content": media}, **_refusals("503")},
    }


def _parameters(route: Route, examples: Json) -> list[Json]:
    parameters = []
    for name, field in schema_class(route.rpc.input_type)().fields.items():
        in_path = name in route.path_fields
        if in_path or not route.takes_json:
            kind = {"Int32": "integer", "Flag": "boolean", "Text": "string"}[type(field).__name__]
            parameter = {
                "name": name,
                "in": "path" if in_path else "query",
                "required": in_path,
                "schema": {"type": kind, **_describe_field(None, field)},
                **field.metadata,
            }
            parameters.append(parameter | ({"example": examples[name]} if name in examples else {}))
    if route.gives_events and "after_version" in route.rpc.input_type.fields_by_name:
        parameters.append(
            {
                "name": "Last-Event-ID",
                "in": "header",
                "description": "The id of the last event received. It overrides after_version.",
                "schema": {"type": "string", "pattern": "^[0-9]{0,9}$"},
            }
        )
    return parameters


def _success(route: Route, example: Any) -> Json:
    reply = route.rpc.output_type
    if route.gives_events:
        data = {"type": "string", "contentMediaType": "application/json"}
        event = {"data": data | {"contentSchema": _ref(reply.name)}, "id": {"type": "string"}}
        schema = {"type": "object", "properties": event, "required": ["data"]}
        return {
            "description": f"Server-sent events, each with a {reply.name} as its data.",
            "content": {"text/event-stream": {"schema": schema, "example": example}},
        }
    media = {"schema": _GAME_FILE if route.gives_file else schema_class(reply), "example": example}
    return {
        "description": "The game file." if route.gives_file else reply.name,
        "content": {"application/json": media},
    }


def _refusals(*statuses: str) -> Json:
    return {status: {"$ref": f"#/components/responses/Refusal{status}"} for status in statuses}


def document(api: Api) -> Json:
    """Call it once, after the blueprints are registered."""
    for route in ROUTES:
        if route.gives_events:
            reply = route.rpc.output_type
            api.spec.components.schema(reply.name, schema=schema_class(reply))
    found: Json = api.spec.to_dict()
    schemas = found["components"]["schemas"]
    schemas.pop("Error", None)
    schemas.pop("PaginationMetadata", None)
    in_requests = _with_members(route.rpc.input_type for route in ROUTES)
    for file in FILES:
        for name, message in file.message_types_by_name.items():
            if name in schemas:
                schemas[name] |= _describe_message(message, message not in in_requests)
        schemas |= {name: _describe_enum(enum) for name, enum in file.enum_types_by_name.items()}
    schemas |= {"ErrorReason": _describe_reasons(), "Problem": _PROBLEM}
    _leave_out_path_fields(found)
    found["info"]["description"] = _INTRODUCTION
    found["servers"] = [{"url": "/"}]
    found["security"] = [{"token": []}, {}]
    found["tags"] = [
        {"name": name, "description": COMMENTS[Path(file.name).name]}
        for file in sorted(FILES, key=lambda file: -len(file.serialized_pb))
        for name in file.services_by_name
    ] + [{"name": "Probes", "description": "For load balancers and monitors."}]
    found["components"] = {
        "schemas": dict(sorted(schemas.items())),
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        "responses": {
            f"Refusal{status}": {
                "description": meaning,
                "content": {problem.MEDIA_TYPE: {"schema": _ref("Problem")}},
            }
            for status, meaning in _REFUSALS.items()
        },
    }
    return found


def _leave_out_path_fields(found: Json) -> None:
    nested = {field.message_type for route in ROUTES for field in route.rpc.input_type.fields}
    for route in ROUTES:
        # flask-smorest repeats them, without their comments, for the path as a whole.
        found["paths"][route.path].pop("parameters", None)
        # A request that another message holds needs them there. In a body they may be repeated.
        if route.takes_json and route.rpc.input_type not in nested:
            for name in route.path_fields:
                del found["components"]["schemas"][route.rpc.input_type.name]["properties"][name]


def _with_members(messages: Iterable[Descriptor]) -> set[Descriptor]:
    found = set(messages)
    members = {field.message_type for one in found for field in one.fields if field.message_type}
    return found | _with_members(members) if members else found


def _describe_message(message: Descriptor, only_in_replies: bool) -> Json:
    sentences, described = [COMMENTS[message.full_name]], Json()
    if only_in_replies:
        # Later releases may add fields.
        described["additionalProperties"] = True
        described["required"] = [field.name for field in message.fields if not field.has_presence]
    for members in schema_class(message).oneofs:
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


_PROBLEM = {
    "type": "object",
    "description": "A refusal, as RFC 9457 has it.",
    "required": ["type", "title", "status", "reason", "detail", "metadata"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string", "description": "The name of the HTTP status."},
        "status": {"type": "integer"},
        "reason": _ref("ErrorReason"),
        "detail": {"type": "string", "description": "The cause and the cure, in English."},
        "metadata": {
            "type": "object",
            "additionalProperties": {"type": "string"},
            "description": "The variable parts of the detail.",
        },
    },
    "examples": [EXAMPLES.get("Problem")],
}
