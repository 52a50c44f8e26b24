"""Moves over a stream that stays open, which spares a busy client the cost of a call for each."""

import asyncio

from kamchatka.rules import Refusal
from kamchatka.server.api.play import Playing
from kamchatka.server.codes import clean_code
from kamchatka.server.limits import SIZES, Limits, check_length
from kamchatka.server.rpc.calls import Call
from kamchatka.server.rpc.status import counted_refusal, describe
from kamchatka.v1 import game_service_pb2 as pb


class PlayingMany:
    def __init__(self, playing: Playing, limits: Limits) -> None:
        self._playing = playing
        self._limits = limits

    async def PlayMany(self, request: pb.PlayManyRequest, call: Call) -> pb.PlayManyResponse:
        """Answers one message of the stream."""
        await call.player()
        if len(request.plays) > (limit := SIZES["plays_at_once"]):
            detail = f"plays has {len(request.plays)} items; it may have {limit}."
            raise Refusal("TOO_LARGE", detail, field="plays", limit=limit)
        response = pb.PlayManyResponse()
        by_game: dict[str, list[tuple[pb.PlayRequest, pb.PlayOutcome]]] = {}
        for play in request.plays:
            by_game.setdefault(clean_code(play.game_id), []).append((play, response.outcomes.add()))
        games = [self._in_order(plays, call) for plays in by_game.values()]
        await (games[0] if len(games) == 1 else asyncio.gather(*games))
        return response

    async def _in_order(
        self, plays: list[tuple[pb.PlayRequest, pb.PlayOutcome]], call: Call
    ) -> None:
        for play, outcome in plays:
            try:
                check_length("request_id", play.request_id, "request_id_characters")
                outcome.played.MergeFromString(await self._playing.Play(play, call))
            except Exception as error:
                refusal = counted_refusal("PlayMany", error, call.address, self._limits)
                outcome.refused.CopyFrom(describe(refusal))
