"""CoachService. The coach has its own workers, and reviews turn by turn so that all get on."""

import asyncio
import pickle
from collections.abc import Sequence
from hashlib import sha256
from itertools import starmap

from kamchatka import wire
from kamchatka.boards import shared
from kamchatka.coach.advice import hint
from kamchatka.coach.attempts import Attempt
from kamchatka.coach.grading import grade
from kamchatka.coach.played import spans_of
from kamchatka.coach.records import TurnReview
from kamchatka.coach.review import summed_up
from kamchatka.crowds import Line, Pace
from kamchatka.rules import Move, Phase, Refusal, State, view
from kamchatka.rules.refusal import check_range
from kamchatka.rules.table_commands import MarkHelped
from kamchatka.server.limits import Limits, check_length
from kamchatka.server.live.history import History
from kamchatka.server.rpc.calls import Call
from kamchatka.server.scheduler.analysis_worker import AnalysisWorker
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.ids import Request, parse_game_id
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.v1 import coach_pb2 as pb

TURNS_AT_ONCE = 2


class CoachService:
    def __init__(
        self,
        cache: GameCache,
        history: History,
        appender: Appender,
        worker: AnalysisWorker,
        limits: Limits,
    ) -> None:
        self._cache, self._history, self._appender = cache, history, appender
        self._worker, self._limits = worker, limits
        self._attempts = Line("attempts", at_once=4, places=64, wait_seconds=5)
        self._pace = Pace()

    async def GetReview(self, request: pb.GetReviewRequest, call: Call) -> pb.GetReviewResponse:
        player_id, who = await call.reader_id(0), call.address
        check_range("most_turns", request.most_turns, 0)
        head = await self._cache.current(parse_game_id(request.game_id))
        head.refuse_unless_finished("reviewed")
        if not (seat := request.seat or head.viewer_seat(player_id)):
            raise Refusal("SEAT_REQUIRED", "Say which seat to review.")
        head.state.seat(seat)
        spans = pickle.loads(await self._worker.on_moves(who, head, _spans, seat))

        async def graded(start_version: int, last: int) -> bytes:
            start = await self._history.at(who, head, start_version)
            return await self._worker.on_stretch(who, start, last, _graded)

        asked, turns = spans[: request.most_turns or None], list[TurnReview]()
        for first in range(0, len(asked), TURNS_AT_ONCE):
            batch = starmap(graded, asked[first : first + TURNS_AT_ONCE])
            turns += map(pickle.loads, await asyncio.gather(*batch))
            await self._pace.step()
        return wire.encode(summed_up(turns, seat, len(spans)), pb.GetReviewResponse)

    async def TryTurn(self, request: pb.TryTurnRequest, call: Call) -> pb.TryTurnResponse:
        attempt = await self._attempt(request, call)
        game, seat, response = attempt.game, attempt.seat, pb.TryTurnResponse(over=attempt.is_over)
        seen = game.view(seat)
        wire.encode_game(seen, game.status(seat, ()), request.game_id, False, response.game)
        if attempt.moves:
            move = game.view_move(attempt.moves[-1], attempt.before, seat)
            wire.encode_move(move, attempt.before.view(seat), seen, response.move)
        return response

    async def GradeTurn(self, request: pb.GradeTurnRequest, call: Call) -> pb.GradeTurnResponse:
        attempt = await self._attempt(request, call)
        if not attempt.is_over:
            raise Refusal("INVALID_FIELD", "commands must end the turn.", field="commands")
        self._limits.spend("coachings", call.address)
        asked = request.SerializeToString(deterministic=True)
        turn = await self._worker.on_values(
            call.address, sha256(asked).digest(), _graded, attempt.start, attempt.moves
        )
        response = pb.GradeTurnResponse()
        wire.fill(response.turn, pickle.loads(turn))
        return response

    async def TakeHint(self, request: pb.TakeHintRequest, call: Call) -> pb.TakeHintResponse:
        player, game_id = await call.player(), parse_game_id(request.game_id)
        self._limits.spend("coachings", call.address)
        checked: list[Snapshot] = []

        async def marking(head: Snapshot, now_ms: int) -> Move:
            head.refuse_if_imported()
            checked.append(head)
            return head.game.decide_table(player.id, MarkHelped(), now_ms)

        try:
            asked = Request.with_content(player.id, "", "TakeHint", b"")
            head = (await self._appender.submit(game_id, asked, marking)).after
        except Refusal as refusal:
            if refusal.reason != "NO_CHANGE":
                raise
            head = checked[-1]
        key = game_id, head.entry_id
        steps = pickle.loads(await self._worker.on_values(call.address, key, _hint, head.state))
        steps = [wire.encode(step, pb.PlanStep) for step in steps]
        return pb.TakeHintResponse(steps=steps, version=head.version)

    async def _attempt(
        self, request: pb.TryTurnRequest | pb.GradeTurnRequest, call: Call
    ) -> Attempt:
        await call.viewer()
        request.game_id, version = parse_game_id(request.game_id), request.start_version
        check_length("seed", request.seed, "entropy_characters")
        check_range("start_version", version, 1)
        head = await self._cache.current(request.game_id)
        head.refuse_unless_finished("tried again")
        start = (await self._history.at(call.address, head, version)).state
        began = await self._history.turn_start(call.address, head, version)
        if began != version or start.phase is not Phase.REINFORCE:
            raise Refusal("NO_TURN_THERE", f"No turn starts with move {version}.")
        attempt = Attempt(start, request.seed)
        async with self._attempts.turn(call.address):
            for number, command in enumerate(request.commands):
                await self._pace.step()
                try:
                    attempt.play(wire.decode_command(command))
                except Refusal as refusal:
                    refusal.metadata["field"] = f"commands[{number}]"
                    raise
        return attempt


def _spans(moves: list[Move], seat: int) -> bytes:
    return pickle.dumps(spans_of(moves, seat))


def _graded(start: State, moves: Sequence[Move]) -> bytes:
    # Every call brings a board of its own, whose tables would be worked out anew.
    start.board = shared(start.board)
    return pickle.dumps(grade(start, moves))


def _hint(state: State) -> bytes:
    state.board = shared(state.board)
    return pickle.dumps(hint(view(state, state.turn_seat)))
