"""The client for asyncio."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from pathlib import Path
from typing import Self

from kamchatka.bots import Bot
from kamchatka.client.addresses import DEFAULT_ADDRESS, GameRef, target_of
from kamchatka.client.admin_calls import AdminCalls
from kamchatka.client.autoplay import Calls, Tables, play_to_the_end
from kamchatka.client.board_calls import BoardCalls
from kamchatka.client.channels import AsyncChannel, Channel
from kamchatka.client.coach_calls import CoachCalls
from kamchatka.client.connection import Connection
from kamchatka.client.moderation_calls import ModerationCalls
from kamchatka.client.privacy_calls import PrivacyCalls
from kamchatka.client.records import Game
from kamchatka.client.result_calls import ResultCalls
from kamchatka.client.table_calls import TableCalls


class AsyncClient(
    Calls,
    BoardCalls,
    CoachCalls,
    TableCalls,
    ResultCalls,
    ModerationCalls,
    AdminCalls,
    PrivacyCalls,
):
    """One player's connection to a server. Tasks may share it.

    `address` is the server's gRPC `host:port`. Without a `token` it is a spectator until
    `create_player` or `sign_in`. `tls` trusts the usual authorities, and `ca_file` that one alone.

    In seconds: each try of a call has `timeout`, and a call is tried again for `patience`. A
    stream that says nothing for `silence` is opened again.
    """

    _flavour: type[Channel] = AsyncChannel

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        token: str = "",
        tls: bool = False,
        ca_file: str | Path | None = None,
        timeout: float = 10,
        patience: float = 60,
        silence: float = 40,
    ) -> None:
        self._connection = Connection(
            self._flavour,
            target_of(address, tls, ca_file),
            token,
            timeout=timeout,
            patience=patience,
            silence=silence,
        )
        self._boards = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Ends the connection, with its calls and streams."""
        await self._connection.close()

    async def run_bot(self, bot: Bot, game: GameRef, *, seat: int = 0) -> Game:
        """Lets the bot play the caller's seat, and returns the game once it has ended.

        It waits in the lobby, outlasts any outage, and takes the seat back from a stand-in. If the
        bot raises or is refused, that is logged and the compulsory move is made.
        """
        if isinstance(bot, type):
            raise TypeError(f"run_bot takes a bot, not its class: write {bot.__name__}().")
        return await play_to_the_end(self, bot, game, seat)

    async def run_bots(self, make_bot: Callable[[], Bot]) -> AsyncGenerator[Game, None]:
        """Like `run_bot`, for all the caller's seats in all its games, present and future.

        Each seat gets a bot of its own. It yields each game as it ends, and plays until closed.
        """
        if not callable(make_bot):
            raise TypeError("run_bots takes a bot's class, since each seat needs a bot of its own.")
        tables = Tables(self, make_bot)
        playing = asyncio.create_task(tables.serve())
        try:
            while isinstance(outcome := await tables.outcomes.get(), Game):
                yield outcome
            raise outcome
        finally:
            playing.cancel()
            await asyncio.wait([playing])
