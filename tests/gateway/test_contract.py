"""The OpenAPI document against protoc's own reading of the .proto files."""

import re
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from tests.stack.rest import Caller

PROTO = Path(__file__).parents[2] / "proto"
JSON_TYPES = {
    Field.TYPE_INT32: "integer",
    Field.TYPE_BOOL: "boolean",
    Field.TYPE_STRING: "string",
    Field.TYPE_DOUBLE: "number",
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    out = tmp_path_factory.mktemp("proto") / "set.binpb"
    sources = [path.relative_to(PROTO) for path in PROTO.glob("kamchatka/v1/*.proto")]
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", "--include_source_info"]
    subprocess.run([*protoc, f"-o{out}", *sources], cwd=PROTO, check=True)
    return FileDescriptorSet.FromString(out.read_bytes()).file


@pytest.fixture(scope="module")
def api(stack):
    with Caller(stack.url) as caller:
        return caller.ok("GET", "/openapi.json")


def comment(file, *path):
    found = next(place for place in file.source_code_info.location if tuple(place.path) == path)
    return " ".join(found.leading_comments.split())


def short(type_name):
    return type_name.rpartition(".")[2]


def rpcs(files):
    for file in files:
        for s, service in enumerate(file.service):
            for m, method in enumerate(service.method):
                verb, path = re.match(r"(\w+) ([^\s,]+)", comment(file, 6, s, 2, m)).groups()
                yield method, verb.lower(), path


def operations(api):
    return [operation for verbs in api["paths"].values() for operation in verbs.values()]


def media_of(operation):
    parts = [operation.get("requestBody"), operation["responses"]["200"]]
    return [media for part in parts if part for media in part["content"].values()]


def test_every_rpc_has_the_route_in_its_comment_with_the_same_fields(files, api):
    messages = {message.name: message for file in files for message in file.message_type}
    schemas = api["components"]["schemas"]
    assert len(list(rpcs(files))) == len(operations(api)) - len(["/healthz", "/readyz"])
    for method, verb, path in rpcs(files):
        operation = api["paths"][path][verb]
        assert operation["operationId"] == method.name
        offered = [one["name"] for one in operation["parameters"] if one["in"] != "header"]
        if method.name.startswith("Watch"):
            offered.remove("poll")
        if method.name in ("ImportGame", "ImportBoard"):
            offered.append("chunk")
        elif "requestBody" in operation:
            body = operation["requestBody"]["content"]["application/json"]["schema"]
            offered += schemas[body["$ref"].rpartition("/")[2]]["properties"]
        wanted = [field.name for field in messages[short(method.input_type)].field]
        assert sorted(set(offered)) == sorted(wanted), method.name
        if not method.name.startswith("Export"):
            assert f"/{short(method.output_type)}'" in str(media_of(operation)[-1]["schema"])


def test_every_schema_has_its_messages_fields_types_and_comments(files, api):
    schemas, checked = api["components"]["schemas"], 0
    for file in files:
        for m, message in enumerate(file.message_type):
            properties = dict(schemas.get(message.name, {}).get("properties", {}))
            for f, field in enumerate(message.field if message.name in schemas else ()):
                in_path = message.name.endswith("Request") and field.name not in properties
                if in_path and field.name in ("game_id", "player_id", "message_id"):
                    continue
                described = properties.pop(field.name)
                assert described.get("description", "") == comment(file, 4, m, 2, f)
                assert_same_type(field, described)
                checked += 1
            assert not properties, message.name
    assert checked > 300


def test_the_document_has_no_schema_from_outside_the_contract(files, api):
    names = {kind.name for file in files for kind in (*file.message_type, *file.enum_type)}
    assert set(api["components"]["schemas"]) - names == {"Problem"}


def assert_same_type(field, described):
    if field.type_name.endswith("Entry"):
        assert described["type"] == "object"
        return
    if field.label == Field.LABEL_REPEATED:
        described = described["items"]
    if field.type_name == ".google.protobuf.Timestamp":
        assert described["format"] == "date-time"
    elif field.type_name:
        assert described["$ref"] == f"#/components/schemas/{short(field.type_name)}"
    else:
        assert described["type"] == JSON_TYPES[field.type]


def test_every_body_and_reply_has_an_example_that_fits_its_schema(api):
    for operation in operations(api):
        for media in media_of(operation):
            assert media["example"] is not None, f"{operation['operationId']}: run `make examples`"
            if not isinstance(media["example"], str):
                schema = media["schema"] | {"components": api["components"]}
                jsonschema_rs.validate(schema, media["example"])


def test_the_reference_shows_every_route_and_links_only_to_this_gateway(api, stranger):
    page = stranger.get("/docs").text
    assert all(path in page for path in api["paths"])
    anchors = set(re.findall(r' id="([^"]+)"', page))
    for link in set(re.findall(r' (?:href|src)="([^"]+)"', page)) - {"data:,"}:
        if link.startswith("#"):
            assert link[1:] in anchors
        else:
            assert re.match("/[a-z]", link)
            assert stranger.get(link).status_code == 200
