"""The OpenAPI document, from the routes and the proto's comments."""

import json
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any

from kamchatka.gateway import polls, problem
from kamchatka.gateway.messages.contract import COMMENTS, FILES, ROUTES, Route
from kamchatka.gateway.messages.files import FILE_KINDS
from kamchatka.gateway.messages.json_schemas import (
    Json,
    comment_on,
    field_schema,
    named_schemas,
    ref,
)
from kamchatka.gateway.messages.schemas import json_fields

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
    "503": "Redis or the server is away, or the server is busy. Retry with the same request id.",
}
_PROBES = {
    "healthz": "The gateway is running.",
    "readyz": "The server answers, and its Redis takes writes.",
}
_GAME_FILE = {"type": "object", "description": "A game file, as exported."}
_MAP_FILE = {"type": "string", "format": "binary", "description": "A .map file, or a zip."}
_POLL = {
    "name": polls.PARAMETER,
    "in": "query",
    "required": False,
    "description": (
        "Long polling, for a proxy that holds streams back: the answer ends as soon as it has an "
        f"event. Give '{polls.START}', and then the {polls.TICKET_HEADER} of each answer."
    ),
    "schema": {"type": "string", "minLength": 1},
}
_POLL_TICKET = {
    "description": (
        f"The next value of {polls.PARAMETER}, good once and for {polls.KEPT_SECONDS} s. "
        "A poll's answer without it is the end of the stream."
    ),
    "schema": {"type": "string"},
}


def document() -> Json:
    paths: Json = {}
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.verb.lower()] = _operation(route)
    paths |= {f"/{name}": {"get": _probe(name, meaning)} for name, meaning in _PROBES.items()}
    services = [
        {"name": name, "description": COMMENTS[Path(file.name).name]}
        for file in sorted(FILES, key=lambda file: -len(file.serialized_pb))
        for name in file.services_by_name
    ]
    refusal = {problem.MEDIA_TYPE: {"schema": ref("Problem")}}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Kamchatka",
            "version": version("kamchatka"),
            "description": _INTRODUCTION,
        },
        "servers": [{"url": "/"}],
        "security": [{"token": []}, {}],
        "tags": [*services, {"name": "Probes", "description": "For load balancers and monitors."}],
        "paths": paths,
        "components": {
            "schemas": dict(sorted((named_schemas() | {"Problem": _PROBLEM}).items())),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {
                f"Refusal{status}": {"description": meaning, "content": refusal}
                for status, meaning in _REFUSALS.items()
            },
        },
    }


def _operation(route: Route) -> Json:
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
        media_type, schema = "application/json", ref(rpc.input_type.name)
        if rpc.name == "ImportBoard":
            media_type, schema = "application/octet-stream", _MAP_FILE
        elif route.takes_file:
            schema = _GAME_FILE
        media = {"schema": schema, "example": example.get("body")}
        described["requestBody"] = {
            "required": route.takes_file,
            "content": {media_type: media},
        }
    return described


def _probe(name: str, meaning: str) -> Json:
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
    for field in json_fields(route.rpc.input_type):
        name, in_path = field.name, field.name in route.path_fields
        if in_path or not route.takes_json:
            parameter = {
                "name": name,
                "in": "path" if in_path else "query",
                "required": in_path,
                "schema": field_schema(field),
                **comment_on(field),
            }
            parameters.append(parameter | ({"example": examples[name]} if name in examples else {}))
    if route.gives_events:
        parameters.append(_POLL)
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
        event = {"data": data | {"contentSchema": ref(reply.name)}, "id": {"type": "string"}}
        schema = {"type": "object", "properties": event, "required": ["data"]}
        return {
            "description": f"Server-sent events, each with a {reply.name} as its data.",
            "headers": {polls.TICKET_HEADER: _POLL_TICKET},
            "content": {"text/event-stream": {"schema": schema, "example": example}},
        }
    if route.gives_file:
        kind = FILE_KINDS[route.rpc.name]
        is_json = kind.media_type == "application/json"
        media = {"schema": {"type": "object" if is_json else "string"}, "example": example}
        return {"description": kind.description, "content": {kind.media_type: media}}
    media = {"schema": ref(reply.name), "example": example}
    return {"description": reply.name, "content": {"application/json": media}}


def _refusals(*statuses: str) -> Json:
    return {status: {"$ref": f"#/components/responses/Refusal{status}"} for status in statuses}


_PROBLEM = {
    "type": "object",
    "description": "A refusal, as RFC 9457 has it.",
    "required": ["type", "title", "status", "reason", "detail", "metadata"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string", "description": "The name of the HTTP status."},
        "status": {"type": "integer"},
        "reason": ref("ErrorReason"),
        "detail": {"type": "string", "description": "The cause and the cure, in English."},
        "metadata": {
            "type": "object",
            "additionalProperties": {"type": "string"},
            "description": "The variable parts of the detail.",
        },
    },
    "examples": [EXAMPLES.get("Problem")],
}
