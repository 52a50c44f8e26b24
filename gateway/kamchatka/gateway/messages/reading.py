"""From an HTTP request's path, query and body to its RPC's request message."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

from google.protobuf.descriptor import Descriptor
from google.protobuf.message import Message
from marshmallow import Schema, ValidationError

from kamchatka.gateway.messages.contract import Route
from kamchatka.gateway.messages.fields import QueryText
from kamchatka.gateway.messages.schemas import UNKNOWN, schema_class
from kamchatka.gateway.problem import Problem, invalid_field

MAX_BODY_BYTES = 64 * 1024
_LONGEST_QUOTE = 64
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"|[\[\]{}]')


def read_request(route: Route, path: Mapping[str, str], query: bytes, body: bytes = b"") -> Message:
    given = _read_query(query) if query else {}
    if route.takes_json:
        if given:
            name = _quote(next(iter(given)))
            detail = f"{name} is not a query parameter: this route's fields go in the JSON body."
            raise Problem(400, "UNKNOWN_FIELD", detail, field=name)
        given = _read_json(body)
    try:
        values = _schema(route.rpc.input_type).load(given)
    except ValidationError as error:
        raise _first_problem(error.messages) from None
    for name, value in path.items():
        if values.get(name) and _letters(values[name]) != _letters(value):
            raise invalid_field(name, "differs from the one in the path; leave it out")
    return route.request_class(**{**values, **path})


@cache
def _schema(message_type: Descriptor) -> Schema:
    return schema_class(message_type)()


def _read_query(query: bytes) -> dict[str, Any]:
    text = query.decode(errors="surrogateescape")
    pairs = parse_qsl(text, keep_blank_values=True, errors="surrogateescape")
    return _without_twins([(name, QueryText(value)) for name, value in pairs])


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for name, value in pairs:
        if name in found:
            raise invalid_field(_quote(name), "is given twice")
        found[name] = value
    return found


def _read_integer(digits: str) -> int | float:
    # Python refuses to parse a very long integer; as a float it is refused with its field's name.
    return int(digits) if len(digits) < 20 else float(digits)


_decode = json.JSONDecoder(object_pairs_hook=_without_twins, parse_int=_read_integer).decode


def _read_json(body: bytes) -> dict[str, Any]:
    # Broken UTF-8 is let through this far, so that the refusal can name the field that has it.
    text = body.decode("utf-8-sig", "surrogateescape")
    try:
        document = _decode(text.strip() or "{}")
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise _malformed(f"The body is not JSON in UTF-8: {error.msg} ({where}).") from None
    except RecursionError:
        raise _too_deep(text) from None
    if not isinstance(document, dict):
        raise _malformed("The body must be a JSON object.")
    return document


def _too_deep(text: str) -> Problem:
    depth, field = 0, "body"
    for found in _STRING_OR_BRACKET.finditer(text):
        token = found[0]
        depth += (token in "[{") - (token in "]}")
        if depth == 1 and len(token) > 2:
            field = _quote(token[1:-1])
        elif depth > 32:
            break
    return invalid_field(field, "is nested too deeply")


def _malformed(detail: str) -> Problem:
    return Problem(400, "MALFORMED_REQUEST", detail, field="body")


def _first_problem(errors: Any) -> Problem:
    field = ""
    while isinstance(errors, dict):
        key, errors = next(iter(errors.items()))
        if isinstance(key, int):
            field += f"[{key}]"
        elif key != "_schema" or errors[0].startswith(UNKNOWN):
            field += f".{_quote(key)}"
    field, complaint = field.removeprefix("."), errors[0]
    if complaint.startswith(UNKNOWN):
        return Problem(400, "UNKNOWN_FIELD", f"{field} {complaint}.", field=field)
    return invalid_field(field, complaint)


def _quote(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def _letters(identifier: str) -> str:
    return re.sub(r"[\s-]", "", identifier).upper()
