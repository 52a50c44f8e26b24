"""What the server keeps about a player, as one JSON file that is written as it is read."""

import json
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from kamchatka import wire
from kamchatka.server.players.accounts import Caller, Players
from kamchatka.server.players.recovery_keys import RecoveryKeys
from kamchatka.server.store.boards import BoardStore
from kamchatka.server.store.chat import Chat
from kamchatka.server.store.database import Database
from kamchatka.server.store.player_index import PlayerIndex

FORMAT = 1


class Download:
    """`more` gives the fields of the file that other parts of the server keep."""

    def __init__(
        self,
        database: Database,
        player_index: PlayerIndex,
        more: Callable[[str], Awaitable[Mapping[str, Any]]],
    ) -> None:
        self._database = database
        self._player_index = player_index
        self._more = more

    async def parts(self, player: Caller) -> AsyncGenerator[str, None]:
        yield _text(await self._all_but_games(player)).removesuffix("\n}") + ',\n "games": ['
        separator = "\n"
        games = self._player_index.newest_first(player.id, unfinished=False)
        async with aclosing(games):
            async for _, game, hidden in games:
                chat = await self._chat_of(player.id, game.id)
                yield separator + _text({"game": game, "hidden": hidden, "chat": chat})
                separator = ",\n"
        yield "\n]}\n"

    async def _all_but_games(self, player: Caller) -> dict[str, Any]:
        devices = await Players(self._database).devices(player.id)
        boards = await BoardStore(self._database).summaries(player.id)
        return {
            "kamchatka_player": FORMAT,
            "player": {
                "id": player.id,
                "name": player.name,
                "program": player.program,
                "admin": player.admin,
            },
            "devices": [
                {
                    "id": device.id,
                    "name": device.name,
                    "create_time": wire.timestamp(device.create_ms),
                    "push_endpoint": device.subscription.endpoint if device.subscription else "",
                }
                for device in devices
            ],
            "has_recovery_key": await RecoveryKeys(self._database).has_one(player.id),
            "boards": [board for board in boards if not board.built_in],
            **await self._more(player.id),
        }

    async def _chat_of(self, player_id: str, game_id: str) -> list[Message]:
        """What it has said, and what was whispered to it."""
        messages: list[Message] = []
        chat, after, more = Chat(self._database), "0", True
        while more:
            page, after, more = await chat.read(game_id, after, player_id)
            messages += [m for m in page if player_id in (m.player_id, m.to_player_id)]
        return messages


def _text(value: object) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False, default=_as_json)


def _as_json(message: Message) -> Any:
    return MessageToDict(message, preserving_proto_field_name=True)
