"""The routes and comments of the .proto files. Generated descriptors carry no comments."""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

from google.protobuf.descriptor import FileDescriptor, MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from kamchatka.v1 import error_pb2

PACKAGE = "kamchatka.v1"
_SOURCES = sorted(Path(error_pb2.__file__).parent.glob("*.proto"))

_BLOCK = re.compile(r"(message|enum|service|oneof) (\w+) \{")
_MEMBER = re.compile(r"rpc (\w+)|(\w+) = \d+")
_ROUTE = re.compile(r"(GET|POST|PUT|PATCH|DELETE) (/[\w/{}-]+)")

# Any segment but the names of sibling routes: GET /v1/games/import is a 405, not a game.
ID = r"(?!(?:import|generate|stream)\Z)[^/]+"


def _read_comments(source: Path) -> dict[str, str]:
    """By full name, and the file's own by its name. Relies on the layout of `buf format`."""
    comments: dict[str, str] = {}
    scopes, above = [PACKAGE], list[str]()
    for line in map(str.strip, source.read_text(encoding="utf-8").splitlines()):
        if line.startswith("//"):
            above.append(line.removeprefix("//").strip())
            continue
        if line.startswith("syntax"):
            comments[source.name] = " ".join(filter(None, above))
        elif block := _BLOCK.match(line):
            # A oneof's fields are named as fields of its message.
            name = scopes[-1] if block[1] == "oneof" else f"{scopes[-1]}.{block[2]}"
            comments.setdefault(name, " ".join(above))
            if not line.endswith("}"):
                scopes.append(name)
        elif member := _MEMBER.search(line):
            comments[f"{scopes[-1]}.{member[1] or member[2]}"] = " ".join(above)
        elif line == "}":
            scopes.pop()
        above = []
    return comments


COMMENTS = {name: text for source in _SOURCES for name, text in _read_comments(source).items()}


@dataclass(frozen=True)
class Route:
    rpc: MethodDescriptor
    verb: str
    # Such as /v1/games/{game_id}/moves.
    path: str

    @cached_property
    def path_fields(self) -> tuple[str, ...]:
        return tuple(re.findall(r"\{(\w+)\}", self.path))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\{(\w+)\}", lambda field: f"(?P<{field[1]}>{ID})", self.path))

    def match(self, verb: str, path: str) -> dict[str, str] | None:
        """The fields in the path, if this route serves the request."""
        serves = self.verb == ("GET" if verb == "HEAD" else verb)
        found = self._pattern.fullmatch(path) if serves else None
        return found.groupdict() if found else None

    @cached_property
    def request_class(self) -> type[Message]:
        return GetMessageClass(self.rpc.input_type)

    @cached_property
    def response_class(self) -> type[Message]:
        return GetMessageClass(self.rpc.output_type)

    @cached_property
    def grpc_path(self) -> str:
        return f"/{self.rpc.containing_service.full_name}/{self.rpc.name}"

    @property
    def takes_file(self) -> bool:
        return self.rpc.client_streaming and not self.is_unary

    @property
    def gives_file(self) -> bool:
        return self.rpc.server_streaming and "chunk" in self.rpc.output_type.fields_by_name

    @property
    def gives_events(self) -> bool:
        return self.rpc.server_streaming and not (self.gives_file or self.is_unary)

    @property
    def is_unary(self) -> bool:
        """A two-way stream counts: with one message each way, it is a unary call on the wire."""
        return self.rpc.client_streaming == self.rpc.server_streaming

    @property
    def takes_json(self) -> bool:
        """Otherwise the request's fields are query parameters."""
        return self.verb not in ("GET", "DELETE") and not self.takes_file


def _route(rpc: MethodDescriptor) -> Route:
    named = _ROUTE.match(COMMENTS[rpc.full_name])
    if named is None:
        raise LookupError(f"The comment on {rpc.full_name} must begin with its REST route.")
    return Route(rpc, *named.groups())


FILES: list[FileDescriptor] = [
    import_module(f"{PACKAGE}.{source.stem}_pb2").DESCRIPTOR for source in _SOURCES
]
ROUTES = [
    _route(rpc)
    for file in FILES
    for service in file.services_by_name.values()
    for rpc in service.methods
]
