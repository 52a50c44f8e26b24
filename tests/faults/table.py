"""One game, played and watched through whatever still answers, and all that its clients saw."""

import asyncio
import itertools
import time
from contextlib import aclosing, suppress
from dataclasses import dataclass, field

from kamchatka.v1.game_pb2 import PHASE_FINISHED
from tests.faults.failovers import Failovers
from tests.faults.routes import NoAnswer, Refused, mark_of

BOT_SEAT = 3
STUCK_SECONDS = 120
_SEATS = [
    {"kind": "SEAT_KIND_PLAYER"},
    {"kind": "SEAT_KIND_OPEN"},
    {"kind": "SEAT_KIND_BOT", "bot": "easy"},
]
_request_ids = (f"request {number}" for number in itertools.count())


@dataclass
class Testimony:
    game_id: str = ""
    # (request id, mark of the move), for each reply that acknowledged a move.
    acknowledged: list = field(default_factory=list)
    # For each watcher, the marks of the moves that it saw.
    watched: list = field(default_factory=list)
    # The players make legal moves only, so there should be none.
    refusals: list = field(default_factory=list)
    # The marks of the moves that a failover was free to lose.
    at_risk: set = field(default_factory=set)


def new_request_id():
    return next(_request_ids)


def is_over(game):
    return game.phase in (PHASE_FINISHED, "PHASE_FINISHED")


def next_command(game, chance):
    """Mostly small steps that would be just as legal a second time, so that a repeat would show."""
    legal = game.legal
    if legal.trades:
        return {"trade": {"cards": list(legal.trades[0].cards)}}
    if (place := getattr(legal, "place", None)) and place.troops:
        troops = max(1, place.troops // 2)
        return {"place": {"troops": {chance.choice(place.territories): troops}}}
    if legal.attacks and chance.random() < 0.93:
        reach = chance.choice(legal.attacks)
        return {"attack": {"source": reach.sources[0], "target": chance.choice(reach.targets)}}
    if legal.end_turn:
        return {"end_turn": {}}
    return {"occupy": {"troops": legal.occupy_troops}}


class Table:
    def __init__(self, routes, chance, rounds, failovers=None):
        self._routes, self._chance = routes, chance
        self._failovers = failovers or Failovers()
        self._weights = [route.share for route in routes]
        self._rules = {"setup": "SETUP_AUTOMATIC", "round_limit": rounds}
        self._rules["turn_seconds"] = chance.choice([0, 3600, 3600])
        # When the players asked for the view of the game that they act on.
        self._looked = 0
        self._began = time.time()
        self._first_heard = {}
        self._tokens = {}
        self._defenses = {
            seat: itertools.cycle(["DEFENSE_ONE_DIE", "DEFENSE_MOST_DICE"]) for seat in (1, 2)
        }
        self.testimony = Testimony()
        self.moves_made = 0
        self.ended = False

    async def play(self):
        """Returns when the game is over and its watchers have seen that, or when it is stuck."""
        async with self._failovers.held_off():
            await self._sit_down()
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as watchers:
                for routes in (self._routes[:2], self._routes[-2:]):
                    watchers.create_task(self._watch(routes))
                await self._play_to_the_end(limit)
                while not await self._stays_over():
                    await self._play_to_the_end(limit)
                self.ended = True
        self.testimony.at_risk = {
            mark for mark, heard in self._first_heard.items() if self._failovers.risks(mark, heard)
        }

    async def _stays_over(self):
        async with self._failovers.held_off():
            return is_over(await self._look(1))

    async def _sit_down(self):
        for seat in (1, 2):
            self._tokens[seat] = (await self._call("CreatePlayer", 0, name=f"Seat {seat}")).token
        created = await self._call(
            "CreateGame", 1, seats=_SEATS, rules=self._rules, request_id=new_request_id()
        )
        game_id = self.testimony.game_id = created.game.id
        for rpc, seat in (("JoinGame", 2), ("StartGame", 1)):
            reply = await self._call(rpc, seat, game_id=game_id, request_id=new_request_id())
            assert reply.game.id == game_id

    async def _play_to_the_end(self, limit):
        game, version = await self._look(1), 0
        while not is_over(game):
            if game.version != version:
                version = game.version
                limit.reschedule(asyncio.get_running_loop().time() + STUCK_SECONDS)
            seat = game.waiting_for[0]
            if seat == BOT_SEAT:
                await asyncio.sleep(0.03)
                game = await self._look(1)
            elif seat != game.viewer_seat:
                game = await self._look(seat)
            else:
                game = await self._take_a_step(game, seat) or await self._look(seat)

    async def _take_a_step(self, game, seat):
        """Now and then the request is sent twice at once, or races with the other player's."""
        command, request_id = next_command(game, self._chance), new_request_id()
        moves, luck, other = (
            [self._move(seat, command, request_id)],
            self._chance.random(),
            3 - seat,
        )
        if luck < 0.1:
            moves.append(self._move(seat, command, request_id))
        elif luck < 0.2 and "place" in command and not game.seats[other - 1].eliminated:
            aside = {"set_defense": {"defense": next(self._defenses[other])}}
            moves.append(self._move(other, aside, new_request_id()))
        asked = time.time()
        after, *_ = await asyncio.gather(*moves)
        self._looked = asked
        self.moves_made += after is not None
        return after

    async def _move(self, seat, command, request_id):
        try:
            reply = await self._call(
                "Play", seat, game_id=self.testimony.game_id, command=command, request_id=request_id
            )
        except Refused as refusal:
            # A failover may have undone what the move was chosen on, or an earlier standing order.
            since = self._began if str(refusal).startswith("NO_CHANGE") else self._looked
            if not self._failovers.any_since(since):
                self.testimony.refusals.append(f"{command} {refusal}")
            return None
        self.testimony.acknowledged.append((request_id, self._hear(reply.move)))
        return reply.game

    def _hear(self, move):
        mark = mark_of(move)
        self._first_heard.setdefault(mark, time.time())
        return mark

    async def _look(self, seat):
        self._looked = time.time()
        return (await self._call("GetGame", seat, game_id=self.testimony.game_id)).game

    async def _call(self, rpc, seat, **fields):
        give_up = time.monotonic() + 2 * STUCK_SECONDS
        while time.monotonic() < give_up:
            [route] = self._chance.choices(self._routes, self._weights)
            try:
                return await route.call(rpc, self._tokens.get(seat), **fields)
            except NoAnswer:
                await asyncio.sleep(0.05)
        raise AssertionError(f"Nothing answers {rpc}")

    async def _watch(self, routes):
        seen = []
        self.testimony.watched.append(seen)
        while True:
            stream = self._chance.choice(routes).watch(
                game_id=self.testimony.game_id, after_version=seen[-1][0] if seen else 0
            )
            try:
                async with aclosing(stream):
                    async for response in stream:
                        seen += map(self._hear, response.moves)
                        if response.moves and is_over(response.game):
                            return
            except NoAnswer:
                pass
            except Refused as refusal:
                if not ("VERSION_AHEAD" in str(refusal) and self._failovers.any_since(self._began)):
                    self.testimony.refusals.append(f"a watcher: {refusal}")
                    return
                seen.clear()
            await asyncio.sleep(0.1)
