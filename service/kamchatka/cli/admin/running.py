"""What every `kamchatka admin` command shares: its flags, its way to the data, and its output."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

import typer
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from kamchatka.cli.options import DataDir, RedisUrl, flag
from kamchatka.cli.stored_data import folder_with_data, on_redis
from kamchatka.hosting.embedded_redis import reach_redis
from kamchatka.server.store.database import Database

T = TypeVar("T")


@dataclass(frozen=True)
class AdminFlags:
    data_dir: DataDir = None
    redis_url: RedisUrl = None
    json: Annotated[bool, flag("json", None, "Print the answer as the REST API gives it.")] = False

    def run(self, work: Callable[[Database], Awaitable[T]]) -> T:
        if not self.redis_url:
            folder_with_data(self.data_dir, "--data-dir or --redis-url")
        with reach_redis(self.redis_url, self.data_dir) as url:
            return on_redis(url, work)

    def show(self, answer: Message, *lines: str) -> None:
        """Names and chat are users' text, so nothing in a line may steer the terminal."""
        if self.json:
            fields = MessageToDict(
                answer, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
            )
            typer.echo(json.dumps(fields, indent=2))
            return
        for line in lines:
            typer.echo("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line))
