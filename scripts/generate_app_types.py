"""Write the app's types and routes from proto/, or with --check fail if they are out of date."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
    MethodDescriptorProto,
    ServiceDescriptorProto,
)

ROOT = Path(__file__).parent.parent
API = ROOT / "pwa" / "src" / "api"
HEADER = "// Generated from proto/ by scripts/generate_app_types.py. Do not edit.\n"
SPARSE = """
/** A message as it is sent: any field may be left out. */
export type Sparse<T> = T extends readonly (infer Item)[]
  ? readonly Sparse<Item>[]
  : T extends object
    ? { [Field in keyof T]?: Sparse<T[Field]> }
    : T;
"""
Field = FieldDescriptorProto
NUMBERS = {Field.TYPE_INT32, Field.TYPE_UINT32, Field.TYPE_DOUBLE, Field.TYPE_FLOAT}


def read_contract() -> list[FileDescriptorProto]:
    proto = ROOT / "proto"
    sources = sorted(str(path.relative_to(proto)) for path in proto.glob("kamchatka/v1/*.proto"))
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "contract"
        protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", "--include_source_info"]
        subprocess.run([*protoc, f"-o{out}", *sources], cwd=proto, check=True)
        return sorted(FileDescriptorSet.FromString(out.read_bytes()).file, key=lambda f: f.name)


def short(type_name: str) -> str:
    return "string" if type_name == ".google.protobuf.Timestamp" else type_name.split(".")[-1]


def field_type(field: Field) -> str:
    if field.type_name:
        return short(field.type_name)
    if field.type == Field.TYPE_BOOL:
        return "boolean"
    return "number" if field.type in NUMBERS else "string"


def interface(message: DescriptorProto) -> Iterator[str]:
    maps = {entry.name: entry for entry in message.nested_type if entry.options.map_entry}
    yield f"\nexport interface {message.name} {{"
    for field in message.field:
        kind = field_type(field)
        if kind in maps:
            yield f"  {field.name}: Record<string, {field_type(maps[kind].field[1])}>;"
        elif field.label == Field.LABEL_REPEATED:
            yield f"  {field.name}: {kind}[];"
        else:
            may_be_unset = field.type == Field.TYPE_MESSAGE or field.HasField("oneof_index")
            always_set = message.name.endswith("Response") and not message.name.startswith("Watch")
            always_set &= not field.proto3_optional
            yield f"  {field.name}{'?' if may_be_unset and not always_set else ''}: {kind};"
    yield "}"


def union(enum: EnumDescriptorProto) -> str:
    name, values = enum.name, [value.name for value in enum.value]
    if name == "ErrorReason":
        name, values = "Reason", [value.removeprefix("ERROR_REASON_") for value in values[1:]]
    return f"\nexport type {name} =" + "".join(f'\n  | "{value}"' for value in values) + ";"


def unary_calls(file: FileDescriptorProto) -> Iterator[tuple[MethodDescriptorProto, str]]:
    """Each unary RPC with its comment, which starts with its route."""
    comments = {tuple(at.path): at.leading_comments for at in file.source_code_info.location}
    for s, service in enumerate(file.service):
        for m, method in enumerate(service.method):
            path = (file.SERVICE_FIELD_NUMBER, s, ServiceDescriptorProto.METHOD_FIELD_NUMBER, m)
            if not (method.client_streaming or method.server_streaming):
                yield method, comments.get(path, "")


def generate() -> dict[Path, str]:
    files = read_contract()
    messages = {message.name: message for file in files for message in file.message_type}
    types = [HEADER + SPARSE.rstrip()]
    types += [union(enum) for file in files for enum in file.enum_type]
    types += [line for message in messages.values() for line in interface(message)]
    types.append("\nexport interface Calls {")
    routes = [HEADER, "/** Method, path, and whether the request has a `request_id`. */"]
    routes.append("export const ROUTES = {")
    for method, comment in (call for file in files for call in unary_calls(file)):
        if route := re.search(r"([A-Z]+) (/v1/[\w/{}-]+)", comment):
            request, response = short(method.input_type), short(method.output_type)
            has_id = any(field.name == "request_id" for field in messages[request].field)
            types.append(f"  {method.name}: {{ request: {request}; response: {response} }};")
            routes.append(f'  {method.name}: ["{route[1]}", "{route[2]}", {str(has_id).lower()}],')
    return {
        API / "types.ts": "\n".join([*types, "}\n"]),
        API / "routes.ts": "\n".join([*routes, "} as const;\n"]),
    }


def main() -> None:
    for path, text in generate().items():
        if "--check" not in sys.argv:
            path.write_text(text)
        elif not path.exists() or path.read_text() != text:
            sys.exit(f"Out of date: {path.relative_to(ROOT)}. Run `make proto`.")


if __name__ == "__main__":
    main()
