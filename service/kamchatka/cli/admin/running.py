"""What every `kamchatka admin` command shares: its flags, its way to the data, and its output."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import typer
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from kamchatka.cli.options import DataDir, RedisUrl, flag
from kamchatka.cli.stored_data import folder_with_data, on_redis
from kamchatka.hosting.embedded_redis import reach_redis
from kamchatka.hosting.failure import Failure
from kamchatka.server.owner.authority import Authority, Owner
from kamchatka.server.owner.controls import Controls
from kamchatka.server.store.database import Database
from kamchatka.server.store.health import claim_format
from kamchatka.server.store.keys import FORMAT_KEY, PUBLIC_URL_KEY
from kamchatka.server.wiring import controls_without_server

T = TypeVar("T")
Page = TypeVar("Page", bound=Message)

OWNER = Owner()
PlayerId = Annotated[
    str, typer.Argument(metavar="ID", help="As `kamchatka admin players` shows it.")
]
GameId = Annotated[str, typer.Argument(metavar="GAME", help="The game's code.")]


@dataclass(frozen=True)
class AdminFlags:
    data_dir: DataDir = None
    redis_url: RedisUrl = None
    json: Annotated[bool, flag("json", None, "Print the answer as the REST API gives it.")] = False

    def act(self, work: Callable[[Controls], Awaitable[T]]) -> T:
        async def with_controls(database: Database) -> T:
            public_url = await database.call("GET", PUBLIC_URL_KEY) or b""
            return await work(controls_without_server(database, public_url.decode()))

        return self.run(with_controls)

    def run(self, work: Callable[[Database], Awaitable[T]]) -> T:
        async def checked(database: Database) -> T:
            if not await database.call("EXISTS", FORMAT_KEY):
                raise Failure(
                    "No server has ever stored anything there. Give the --data-dir or --redis-url "
                    "that yours uses."
                )
            await claim_format(database)
            return await work(database)

        if not self.redis_url:
            folder_with_data(self.data_dir, "--data-dir or --redis-url")
        with reach_redis(self.redis_url, self.data_dir) as url:
            return on_redis(url, checked)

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


async def every_page(handler: Callable[[Any, Authority], Awaitable[Page]], request: Any) -> Page:
    whole: Any = await handler(request, OWNER)
    while whole.next_page_token:
        request.page_token, whole.next_page_token = whole.next_page_token, ""
        whole.MergeFrom(await handler(request, OWNER))
    return whole  # type: ignore[no-any-return]
