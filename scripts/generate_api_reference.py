"""Write docs/api.md from the proto files, or with --check fail if it is out of date."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import grpc
from google.protobuf import descriptor_pb2 as pb

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs/api.md"
# In the order in which a newcomer needs them. Any other file follows.
FIRST = ["game_service", "player", "board", "game", "command", "event", "table"]
HTTP = {3: "400", 5: "404", 7: "403", 8: "413, 429", 9: "409", 10: "409", 12: "405"}
HTTP |= {13: "500", 14: "503", 15: "500", 16: "401"}

INTRODUCTION = """\
# API reference

Every RPC, message and error reason of the package `kamchatka.v1`. This page is written from
[proto/](../proto/kamchatka/v1) by `make proto`.

Begin with the [quick start](quickstart.md). [rest.md](rest.md) has the JSON conventions,
[limits.md](limits.md) every limit, and [compatibility.md](compatibility.md) what will stay.

The server also offers gRPC health checks and reflection.
"""


class File:
    """One proto file, with the comments that protoc found in it."""

    def __init__(self, proto: pb.FileDescriptorProto) -> None:
        self.proto = proto
        self.stem = Path(proto.name).stem
        self._places = {tuple(place.path): place for place in proto.source_code_info.location}

    def comment(self, *path: int) -> str:
        place = self._places.get(path)
        return place.leading_comments.replace("\n ", "\n").strip() if place else ""

    def cell(self, *path: int) -> str:
        return " ".join(self.comment(*path).split()).replace("|", "\\|")

    def preface(self) -> str:
        return self.comment(self.proto.SYNTAX_FIELD_NUMBER)


def read_files() -> list[File]:
    sources = sorted(f"kamchatka/v1/{p.name}" for p in ROOT.glob("proto/kamchatka/v1/*.proto"))
    with tempfile.NamedTemporaryFile() as out:
        protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", "--include_source_info"]
        subprocess.run([*protoc, f"-o{out.name}", *sources], cwd=ROOT / "proto", check=True)
        files = map(File, pb.FileDescriptorSet.FromString(out.read()).file)
    return sorted(files, key=lambda file: [*FIRST, file.stem].index(file.stem))


def link(type_name: str) -> str:
    name = type_name.rpartition(".")[2]
    return f"[{name}](#{name.lower()})" if type_name.startswith(".kamchatka.") else name


def table(*rows: list[str]) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def calls(file: File) -> Iterator[str]:
    for s, service in enumerate(file.proto.service):
        rows = [["RPC", "request", "response", "REST"]]
        for m, method in enumerate(service.method):
            comment = file.cell(file.proto.SERVICE_FIELD_NUMBER, s, service.METHOD_FIELD_NUMBER, m)
            rows.append(
                [
                    f"`{method.name}`",
                    "stream of " * method.client_streaming + link(method.input_type),
                    "stream of " * method.server_streaming + link(method.output_type),
                    re.sub(r"[A-Z]+ /v1[^\s,]*", r"`\g<0>`", comment),
                ]
            )
        yield from (f"### {service.name}", file.preface(), table(*rows))


def field_type(field: pb.FieldDescriptorProto, message: pb.DescriptorProto) -> str:
    for entry in message.nested_type:
        if field.type_name.endswith(f".{entry.name}"):
            return "map of {} to {}".format(*(field_type(part, entry) for part in entry.field))
    scalar = field.Type.Name(field.type).removeprefix("TYPE_").lower()
    kind = link(field.type_name) if field.type_name else scalar
    listed = field.label == field.LABEL_REPEATED
    return "list of " * listed + "optional " * field.proto3_optional + kind


def types(file: File) -> Iterator[str]:
    yield f"## {file.stem}.proto"
    if not file.proto.service:
        yield file.preface()
    for m, message in enumerate(file.proto.message_type):
        path = (file.proto.MESSAGE_TYPE_FIELD_NUMBER, m)
        yield from (f"### {message.name}", file.comment(*path))
        if any(f.HasField("oneof_index") and not f.proto3_optional for f in message.field):
            yield "Exactly one of:"
        rows = [
            [f"`{f.name}`", field_type(f, message), file.cell(*path, message.FIELD_FIELD_NUMBER, i)]
            for i, f in enumerate(message.field)
        ]
        yield table(["field", "type", ""], *rows) if rows else "No fields."
    for e, enum in enumerate(file.proto.enum_type):
        path = (file.proto.ENUM_TYPE_FIELD_NUMBER, e)
        rows = [
            [f"`{value.name}`", str(value.number), file.cell(*path, enum.VALUE_FIELD_NUMBER, i)]
            for i, value in enumerate(enum.value)
        ]
        yield from (f"### {enum.name}", file.comment(*path), table(["value", "number", ""], *rows))


def reasons(file: File) -> Iterator[str]:
    (enum,), path = file.proto.enum_type, (file.proto.ENUM_TYPE_FIELD_NUMBER, 0)
    yield from ("## Refusals", file.preface())
    yield "Over gRPC, the reason and its metadata are a `google.rpc.ErrorInfo` in the status."
    for status in grpc.StatusCode:
        code, rows = status.value[0], []
        for i, value in enumerate(enum.value):
            if value.number and value.number // 100 == code:
                comment = file.cell(*path, enum.VALUE_FIELD_NUMBER, i)
                meaning, keys, rest = re.split(r"\{(.*)\}|$", comment, maxsplit=1)
                name = value.name.removeprefix("ERROR_REASON_")
                rows.append([f"`{name}`", meaning.strip(), f"{keys or ''}{rest}"])
        if rows:
            yield f"### {status.name} (HTTP {HTTP[code]})"
            yield table(["reason", "meaning", "metadata"], *rows)


def page() -> str:
    files = read_files()
    (errors,) = (file for file in files if file.stem == "error")
    parts = [INTRODUCTION.strip(), "## Calls", *(part for file in files for part in calls(file))]
    parts += reasons(errors)
    parts += (part for file in files if file is not errors for part in types(file))
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    if "--check" not in sys.argv:
        PAGE.write_text(page())
    elif PAGE.read_text() != page():
        sys.exit("docs/api.md is out of date. Run `make proto`.")
