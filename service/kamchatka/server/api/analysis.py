"""AnalysisService. The sums are done off the event loop."""

import asyncio
from collections import OrderedDict
from dataclasses import asdict

from kamchatka.analysis.odds import battle_odds, check_armies
from kamchatka.analysis.route import Step, check_route, route_odds
from kamchatka.analysis.story import analyze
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
_REMEMBERED_BYTES = 8 * 2**20


class AnalysisService:
    def __init__(self, cache: GameCache, analysis_worker: AnalysisWorker, limits: Limits) -> None:
        self._cache, self._analysis_worker, self._limits = cache, analysis_worker, limits
        # Everyone at a table asks for the same analysis when its game ends.
        self._recent: OrderedDict[str, bytes] = OrderedDict()
        self._recent_bytes = 0

    async def GetOdds(self, request: pb.GetOddsRequest, call: Call) -> pb.GetOddsResponse:
        await call.viewer()
        attackers, defenders = request.attackers, request.defenders
        check_armies(attackers, defenders)
        if attackers + defenders <= _SMALL_BATTLE:
            odds = await asyncio.to_thread(battle_odds, attackers, defenders)
        else:
            self._limits.spend("large_odds", call.address)
            odds = await self._analysis_worker.run(battle_odds, attackers, defenders)
        return pb.GetOddsResponse(**asdict(odds))

    async def GetRouteOdds(
        self, request: pb.GetRouteOddsRequest, call: Call
    ) -> pb.GetRouteOddsResponse:
        await call.viewer()
        attackers, dice = request.attackers, request.attack_dice or 3
        steps = [Step(step.defenders, step.defense_dice or 2) for step in request.steps]
        check_route(attackers, steps, dice)
        if attackers * sum(step.defenders for step in steps) <= _SMALL_ROUTE:
            odds = await asyncio.to_thread(route_odds, attackers, steps, dice)
        else:
            self._limits.spend("large_odds", call.address)
            odds = await self._analysis_worker.run(route_odds, attackers, steps, dice)
        return pb.GetRouteOddsResponse(steps=[pb.StepOdds(**asdict(step)) for step in odds])

    async def GetAnalysis(self, request: pb.GetAnalysisRequest, call: Call) -> bytes:
        await call.viewer()
        head = await self._cache.current(parse_game_id(request.game_id))
        head.refuse_unless_finished("analysed")
        if (reply := self._recent.get(head.game_id)) is None:
            reply = await self._analysis_worker.on_moves(head, _analysis_reply)
            self._remember(head.game_id, reply)
        return reply

    def _remember(self, game_id: str, reply: bytes) -> None:
        self._recent_bytes += len(reply) - len(self._recent.get(game_id, b""))
        self._recent[game_id] = reply
        while self._recent_bytes > _REMEMBERED_BYTES:
            self._recent_bytes -= len(self._recent.popitem(last=False)[1])


def _analysis_reply(moves: list[Move]) -> bytes:
    return pb.GetAnalysisResponse(**asdict(analyze(moves))).SerializeToString()
