"""The coach: reviews, playing a turn again, and hints."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from kamchatka.client.addresses import GameRef, game_id_of
from kamchatka.client.reading_calls import ReadingCalls
from kamchatka.client.records import Game, Move
from kamchatka.coach.records import PlanStep, Review, TurnReview
from kamchatka.rules import Command
from kamchatka.v1 import coach_pb2 as pb
from kamchatka.v1 import command_pb2
from kamchatka.wire import decode, encode


class Tried(NamedTuple):
    game: Game
    move: Move | None
    over: bool


class CoachCalls(ReadingCalls):
    async def get_review(self, game: GameRef, seat: int = 0, *, most_turns: int = 0) -> Review:
        """A seat's turns in a finished game, graded. Seat 0 is the caller's only one."""
        request = pb.GetReviewRequest(game_id=game_id_of(game), seat=seat, most_turns=most_turns)
        response = await self._connection.call(request, pb.GetReviewResponse, slow=True)
        return decode(response, Review, tolerant=True)

    async def try_turn(
        self, game: GameRef, start_version: int, commands: Iterable[Command] = (), *, seed: str = ""
    ) -> Tried:
        """A turn of a finished game after other commands, with the dice of that seed."""
        request = pb.TryTurnRequest(**_attempt(game, start_version, commands, seed))
        response = await self._connection.call(request, pb.TryTurnResponse)
        move = decode(response.move, Move, tolerant=True) if response.HasField("move") else None
        return Tried(await self._game(response.game), move, response.over)

    async def grade_turn(
        self, game: GameRef, start_version: int, commands: Iterable[Command], *, seed: str = ""
    ) -> TurnReview:
        """The review of a `try_turn` that is over."""
        request = pb.GradeTurnRequest(**_attempt(game, start_version, commands, seed))
        response = await self._connection.call(request, pb.GradeTurnResponse, slow=True)
        return decode(response.turn, TurnReview, tolerant=True)

    async def take_hint(self, game: GameRef) -> list[PlanStep]:
        """A plan for the rest of the caller's turn against bots alone. It is marked as helped."""
        request = pb.TakeHintRequest(game_id=game_id_of(game))
        response = await self._connection.call(request, pb.TakeHintResponse, slow=True)
        return [decode(step, PlanStep, tolerant=True) for step in response.steps]


def _attempt(
    game: GameRef, start_version: int, commands: Iterable[Command], seed: str
) -> dict[str, Any]:
    return {
        "game_id": game_id_of(game),
        "start_version": start_version,
        "seed": seed,
        "commands": [encode(command, command_pb2.Command) for command in commands],
    }
