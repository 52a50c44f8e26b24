"""The API as a stranger meets it: made from the proto files, with JSON in and out.

A caller of either protocol has the same methods, so one test serves both.
"""

import base64
import json
import re
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import grpc
import httpx
from google.protobuf import json_format, message_factory
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from kamchatka.v1 import error_pb2

PROTOS = sorted((Path(__file__).parents[2] / "proto/kamchatka/v1").glob("*.proto"))
METHODS = {
    method.name: method
    for path in PROTOS
    for service in import_module(
        f"kamchatka.v1.{path.stem}_pb2"
    ).DESCRIPTOR.services_by_name.values()
    for method in service.methods
}
ROUTES = {
    name: (verb, route)
    for path in PROTOS
    for verb, route, name in re.findall(
        r"// ([A-Z]+) (/v1[^\s,]*).*\n(?:\s*//.*\n)*\s*rpc (\w+)", path.read_text()
    )
}
HTTP_STATUSES = {3: [400], 5: [404], 7: [403], 8: [413, 429], 9: [409], 10: [409], 16: [401]}


class Refused(Exception):
    def __init__(self, reason, detail, metadata):
        super().__init__(f"{reason}: {detail}")
        self.reason, self.detail, self.metadata = reason, detail, metadata


def status_code(reason):
    return error_pb2.ErrorReason.Value(f"ERROR_REASON_{reason}") // 100


def request_class(name):
    return message_factory.GetMessageClass(METHODS[name].input_type)


class Caller:
    """`caller.GetGame(game_id=...)` gives the response, or an iterator of them for a watch."""

    token = ""

    def __getattr__(self, name):
        if name not in METHODS:
            raise AttributeError(name)
        send = self.stream if name.startswith("Watch") else self.call
        return lambda **fields: send(name, fields)

    @property
    def headers(self):
        return {"authorization": f"Bearer {self.token}"} if self.token else {}

    def refusal(self, name, /, **fields):
        try:
            answer = getattr(self, name)(**fields)
            if name.startswith("Watch"):
                answer = next(answer)
        except Refused as refused:
            return refused
        raise AssertionError(f"{name} was not refused: {answer}")


class GrpcCaller(Caller):
    def __init__(self, stack):
        self.channel = grpc.insecure_channel(stack.grpc)

    def close(self):
        self.channel.close()

    def call(self, name, fields):
        request = json_format.ParseDict(fields, request_class(name)())
        responses = list(self.send(name, request.SerializeToString()))
        if name.startswith("Export"):
            return {"chunk": base64.b64encode(b"".join(r.chunk for r in responses)).decode()}
        return self._json(responses[0])

    def stream(self, name, fields):
        request = json_format.ParseDict(fields, request_class(name)())
        return (self._json(response) for response in self.send(name, request.SerializeToString()))

    def send(self, name, body):
        """Any bytes as the request. On the wire, a call of any kind can be made this way."""
        method = METHODS[name]
        call = self.channel.unary_stream(
            f"/{method.containing_service.full_name}/{name}",
            response_deserializer=message_factory.GetMessageClass(method.output_type).FromString,
        )(body, metadata=tuple(self.headers.items()), timeout=200)
        try:
            yield from call
        except grpc.RpcError as error:
            status, info = rpc_status.from_call(error), error_details_pb2.ErrorInfo()
            assert status and status.details[0].Unpack(info), (
                f"{name} failed with no reason: {error}"
            )
            assert status.code == status_code(info.reason)
            raise Refused(info.reason, status.message, dict(info.metadata)) from None
        finally:
            call.cancel()

    @staticmethod
    def _json(message):
        return json_format.MessageToDict(
            message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
        )


class RestCaller(Caller):
    def __init__(self, stack):
        self.http = httpx.Client(base_url=stack.url, timeout=200, trust_env=False, verify=False)

    def close(self):
        self.http.close()

    def call(self, name, fields):
        with self._request(name, fields) as response:
            if name.startswith("Export"):
                return {"chunk": base64.b64encode(response.read()).decode()}
            return json.loads(response.read())

    def stream(self, name, fields):
        with self._request(name, fields) as response:
            for line in response.iter_lines():
                if line.startswith("data:"):
                    yield json.loads(line.removeprefix("data:"))

    @contextmanager
    def _request(self, name, fields):
        verb, route = ROUTES[name]
        rest = {key: value for key, value in fields.items() if f"{{{key}}}" not in route}
        if METHODS[name].client_streaming and "chunk" in rest:
            parts = {"content": base64.b64decode(rest.pop("chunk")), "params": rest}
        else:
            parts = {"params": rest} if verb in ("GET", "DELETE") else {"json": rest}
        with self.http.stream(verb, route.format(**fields), headers=self.headers, **parts) as reply:
            if reply.status_code != 200:
                problem = json.loads(reply.read())
                assert reply.headers["content-type"].startswith("application/problem+json")
                assert reply.status_code in HTTP_STATUSES[status_code(problem["reason"])]
                raise Refused(problem["reason"], problem["detail"], problem["metadata"])
            yield reply
