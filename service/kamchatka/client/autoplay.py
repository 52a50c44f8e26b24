"""Lets a `Bot` play seats on a server."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import aclosing, suppress

from kamchatka.bots import Bot
from kamchatka.client.addresses import GameRef
from kamchatka.client.changing_calls import ChangingCalls
from kamchatka.client.connection import log
from kamchatka.client.errors import (
    AgainstRules,
    BadRequest,
    NotAllowed,
    NotFound,
    ServerFault,
    StaleVersion,
    Unavailable,
)
from kamchatka.client.player_calls import PlayerCalls
from kamchatka.client.records import Game, GameSummary
from kamchatka.client.watching_calls import WatchingCalls
from kamchatka.referee import BotFault, GuardedBot
from kamchatka.rules import Command, Phase, Refusal, compulsory
from kamchatka.rules.commands import ComeBack
from kamchatka.rules.table_commands import Accept

# Enough to hide the network's delay, and few enough that no call queues until its deadline.
_TURNS_AT_ONCE = 32


class Calls(PlayerCalls, ChangingCalls, WatchingCalls):
    """Every RPC."""


async def play_to_the_end(calls: Calls, bot: Bot, game: GameRef, seat: int) -> Game:
    while True:
        try:
            return await _follow(calls, bot, game, seat)
        except AgainstRules as refusal:
            if refusal.reason != "VERSION_AHEAD":
                raise
            log.warning("The server has gone back to a backup. Playing on from there.")


async def _follow(calls: Calls, bot: Bot, game: GameRef, seat: int) -> Game:
    seen = 0
    async with aclosing(calls.watch_game(game, seat=seat)) as updates:
        async for update in updates:
            now = update.game
            # The stream repeats what the answers to the bot's own moves have already shown.
            if now.version > seen:
                if not (now.viewer_seat or now.finished):
                    raise await _unseated(calls, now)
                now = await _take_turn(calls, bot, now)
                seen = now.version
                if now.finished:
                    return now
    raise RuntimeError("The client is closed.")


async def _unseated(calls: Calls, game: Game) -> Refusal:
    me = (await calls.get_player()).id
    if held := [str(seat.number) for seat in game.seats if seat.player_id == me]:
        return BadRequest("SEAT_REQUIRED", f"You hold seats {', '.join(held)}; give one as `seat`.")
    return NotAllowed("NOT_IN_GAME", f"You have no seat in {game.id}.")


async def _take_turn(calls: Calls, bot: Bot, game: Game) -> Game:
    """Moves for as long as the game waits for the viewing seat."""
    refused_at, guard = 0, GuardedBot(bot.act)
    while game.legal and (game.my_move or game.legal.come_back):
        if game.legal.come_back:
            command: Command = ComeBack()
        elif refused_at == game.version:
            command = compulsory(game)
        else:
            command = _ask(guard, game)
        try:
            game = (await calls.play(game, command)).game
        except (StaleVersion, Unavailable, NotAllowed):
            game = await _reload(calls, game)
        except (AgainstRules, BadRequest) as refusal:
            meant, game = game.version, await _reload(calls, game)
            # Unless the game has changed meanwhile, by a pause for one, the fault is the bot's.
            if game.version == meant:
                if refused_at == meant:
                    raise
                log.warning("%s: %r was refused: %s", game.id, command, refusal)
                refused_at = meant
    return game


def _ask(guard: GuardedBot, game: Game) -> Command:
    try:
        return guard.ask(game)
    except BotFault as fault:
        if error := fault.__cause__:
            log.error("%s: the bot failed at move %d.", game.id, game.version, exc_info=error)
        else:
            log.warning("%s: the bot's command was not sent: it %s.", game.id, fault.cause)
        return compulsory(game)


async def _reload(calls: Calls, game: Game) -> Game:
    while True:
        with suppress(Unavailable):
            return await calls.get_game(game, seat=game.viewer_seat)


class Tables:
    """All of one player's games, played as the stream of their summaries calls for it."""

    def __init__(self, calls: Calls, make_bot: Callable[[], Bot]) -> None:
        self._calls = calls
        self._make_bot = make_bot
        self._turns = asyncio.Semaphore(_TURNS_AT_ONCE)
        self._bots: dict[str, dict[int, Bot]] = {}
        self._unread: dict[str, GameSummary] = {}
        self._attended: set[str] = set()
        # The games that have ended, and last the error that has stopped all play.
        self.outcomes: asyncio.Queue[Game | Exception] = asyncio.Queue()

    async def serve(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                me = (await self._calls.get_player()).id
                async with aclosing(self._calls.watch_games()) as summaries:
                    async for summary in summaries:
                        self._unread[summary.id] = summary
                        if summary.id not in self._attended:
                            self._attended.add(summary.id)
                            tasks.create_task(self._attend(summary.id, me))
                raise RuntimeError("The client is closed.")
        except ExceptionGroup as errors:
            self.outcomes.put_nowait(errors.exceptions[0])

    async def _attend(self, game_id: str, me: str) -> None:
        while summary := self._unread.pop(game_id, None):
            try:
                async with self._turns:
                    await self._answer(summary, me)
            except Unavailable:
                self._unread.setdefault(game_id, summary)
            except (NotAllowed, NotFound, ServerFault) as refusal:
                log.warning("%s: %s", game_id, refusal)
        self._attended.remove(game_id)

    async def _answer(self, summary: GameSummary, me: str) -> None:
        if summary.phase is Phase.FINISHED:
            if summary.id in self._bots:
                self.outcomes.put_nowait(await self._calls.get_game(summary))
                del self._bots[summary.id]
            return
        if any(seat.player_id == me and seat.program and seat.invited for seat in summary.seats):
            # The invitation may have been answered or withdrawn since.
            with suppress(AgainstRules):
                await self._calls.change_table(summary, Accept(secrets.token_hex(16)))
        bots = self._bots.setdefault(summary.id, defaultdict(self._make_bot))
        for seat in summary.seats:
            awaited = seat.number in summary.waiting_for and not summary.paused
            if seat.player_id == me and seat.can_win and (awaited or seat.away):
                game = await self._calls.get_game(summary, seat=seat.number)
                await _take_turn(self._calls, bots[seat.number], game)
