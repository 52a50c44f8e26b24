"""AnalysisService. Whatever takes more than a moment is done in the analysis worker."""

from collections.abc import Callable, Hashable
from dataclasses import asdict

from kamchatka.analysis.odds import battle_odds, check_armies
from kamchatka.analysis.route import Step, check_route, route_odds
from kamchatka.analysis.story import analyze
from kamchatka.crowds import Line, Pace, Shared
from kamchatka.rules import Move
from kamchatka.server.limits import Limits
from kamchatka.server.rpc.calls import Call
from kamchatka.server.scheduler.analysis_worker import AnalysisWorker
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.ids import parse_game_id
from kamchatka.v1 import analysis_pb2 as pb

# Odds for so many troops in all take milliseconds: too little to queue for the worker.
_SMALL_BATTLE = 2500
# The same for a route, in attackers times defenders.
_SMALL_ROUTE = 5000


class AnalysisService:
    def __init__(self, cache: GameCache, analysis_worker: AnalysisWorker, limits: Limits) -> None:
        self._cache, self._analysis_worker, self._limits = cache, analysis_worker, limits
        line = Line("odds", at_once=4, places=512, wait_seconds=5)
        self._small_odds = Shared[bytes](line, kept_bytes=1 << 20, size=len)
        self._pace = Pace()

    async def GetOdds(self, request: pb.GetOddsRequest, call: Call) -> bytes:
        await call.viewer()
        armies = request.attackers, request.defenders
        check_armies(*armies)
        return await self._odds(call, sum(armies) <= _SMALL_BATTLE, _odds_reply, *armies)

    async def GetRouteOdds(self, request: pb.GetRouteOddsRequest, call: Call) -> bytes:
        await call.viewer()
        attackers, dice = request.attackers, request.attack_dice or 3
        steps = tuple(Step(step.defenders, step.defense_dice or 2) for step in request.steps)
        check_route(attackers, steps, dice)
        small = attackers * sum(step.defenders for step in steps) <= _SMALL_ROUTE
        return await self._odds(call, small, _route_reply, attackers, steps, dice)

    async def _odds(
        self, call: Call, small: bool, reply: Callable[..., bytes], *values: Hashable
    ) -> bytes:
        """Those who ask about the same values share one answer."""
        if not small:
            self._limits.spend("large_odds", call.address)
            return await self._analysis_worker.on_values(call.address, values, reply, *values)

        async def work() -> bytes:
            await self._pace.step()
            return reply(*values)

        return await self._small_odds.get(values, call.address, work)

    async def GetAnalysis(self, request: pb.GetAnalysisRequest, call: Call) -> bytes:
        await call.viewer()
        head = await self._cache.current(parse_game_id(request.game_id))
        head.refuse_unless_finished("analysed")
        reply = await self._analysis_worker.on_moves(call.address, head, _analysis_reply)
        # Or all who have waited for it would be written to at once.
        await self._pace.step()
        return reply


def _odds_reply(attackers: int, defenders: int) -> bytes:
    return pb.GetOddsResponse(**asdict(battle_odds(attackers, defenders))).SerializeToString()


def _route_reply(attackers: int, steps: tuple[Step, ...], dice: int) -> bytes:
    odds = [pb.StepOdds(**asdict(step)) for step in route_odds(attackers, steps, dice)]
    return pb.GetRouteOddsResponse(steps=odds).SerializeToString()


def _analysis_reply(moves: list[Move]) -> bytes:
    return pb.GetAnalysisResponse(**asdict(analyze(moves))).SerializeToString()
