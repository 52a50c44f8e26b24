"""Folded games in memory. The cache owns nothing: any of it can be rebuilt from the log."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field

from kamchatka.crowds import Pace
from kamchatka.rules import Refusal
from kamchatka.server import metrics
from kamchatka.server.store.entry import Entry
from kamchatka.server.store.ids import no_such_game
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.snapshot import Snapshot, Transition

MOST_SNAPSHOTS = 16_000
_CHECKPOINT_EVERY = 256
# Each read gives the event loop a turn, so this bounds how long a fold holds it.
_READ_AT_ONCE = 256
_TRANSITIONS_AT_ONCE = 64


@dataclass(slots=True, eq=False)
class CachedGame:
    head: Snapshot
    # Held while the head changes, so that concurrent loads share one fold.
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Item n is version (n + 1) * _CHECKPOINT_EVERY.
    checkpoints: list[Snapshot] = field(default_factory=list)
    # The last append, kept for the watchers that it woke.
    recent: Sequence[Transition] = ()
    weight: int = 0


class GameCache:
    def __init__(self, log: GameLog, most_snapshots: int = MOST_SNAPSHOTS) -> None:
        self._log = log
        self._room = most_snapshots
        self._pace = Pace()
        self._games: OrderedDict[str, CachedGame] = OrderedDict()
        metrics.CACHED_GAMES.set_function(self._games.__len__)

    def open(self, game_id: str) -> CachedGame:
        """What is known of the game, which may be stale or nothing."""
        game = self._games.get(game_id)
        if game is None:
            game = self._games[game_id] = CachedGame(Snapshot(game_id))
            self._weigh(game)
        else:
            self._games.move_to_end(game_id)
        return game

    async def current(self, game_id: str) -> Snapshot:
        """The game with every move that was acknowledged before this call, on any server."""
        game = self.open(game_id)
        head_id = await self._log.head_id(game_id)
        if head_id != game.head.entry_id:
            async with game.lock:
                if head_id != game.head.entry_id:
                    await self.catch_up(game)
        if not game.head.version:
            self._forget(game)
            raise no_such_game(game_id)
        return game.head

    async def at_least(self, game_id: str, version: int) -> Snapshot:
        """The game, once a wake-up has said that it has reached that version."""
        game = self.open(game_id)
        if game.head.version < version:
            # If the move is this server's own, its writer holds the lock.
            async with game.lock:
                if game.head.version < version:
                    await self.catch_up(game)
        return game.head if game.head.version else await self.current(game_id)

    async def catch_up(self, game: CachedGame) -> bool:
        """Reads what the cache has missed, if anything. The caller holds the game's lock."""
        start = game.head
        head, checkpoints = start.copy(), game.checkpoints[:]
        while True:
            entries = await self._read_on(head, _READ_AT_ONCE)
            if entries is None:
                head, checkpoints = Snapshot(start.game_id), []
                continue
            for entry in entries:
                head.fold(entry)
                if not entry.move.version % _CHECKPOINT_EVERY:
                    checkpoints.append(head.copy())
            if len(entries) < _READ_AT_ONCE:
                break
            await self._pace.step()
        if not head.version:
            self._forget(game)
        if head.entry_id == start.entry_id:
            return False
        game.head, game.checkpoints, game.recent = head, checkpoints, ()
        self._weigh(game)
        return True

    def advance(self, game: CachedGame, transitions: Sequence[Transition], watched: bool) -> None:
        """Takes in moves that have just been appended. The caller holds the game's lock."""
        game.head, game.recent = transitions[-1].after, transitions if watched else ()
        for transition in transitions:
            if not transition.after.version % _CHECKPOINT_EVERY:
                game.checkpoints.append(transition.after.copy())
        self._weigh(game)

    async def at(self, head: Snapshot, version: int) -> Snapshot:
        """An earlier version of that game."""
        if version > head.version:
            raise version_ahead(head)
        if version == head.version:
            return head
        checkpoints = self.open(head.game_id).checkpoints[: version // _CHECKPOINT_EVERY]
        past = checkpoints[-1].copy() if checkpoints else Snapshot(head.game_id)
        while past.version < version:
            for entry in await self._read_towards(past, version):
                past.fold(entry)
        return past

    async def transitions(self, start: Snapshot, head: Snapshot, most: int) -> Sequence[Transition]:
        """The first few of the moves that lead from one snapshot to a later one."""
        recent = self.open(head.game_id).recent
        if recent and recent[0].before.entry_id == start.entry_id and recent[-1].after is head:
            return recent[:most]
        transitions = []
        last = min(head.version, start.version + min(most, _TRANSITIONS_AT_ONCE))
        for entry in await self._read_towards(start, last):
            transitions.append(start.transition(entry))
            start = transitions[-1].after
        return transitions

    async def _read_on(self, snapshot: Snapshot, count: int) -> list[Entry] | None:
        """The entries after the snapshot. None if the log has lost it, in a failover or restore."""
        if not snapshot.version:
            return await self._log.read(snapshot.game_id, 1, count)
        entries = await self._log.read(snapshot.game_id, snapshot.version, count + 1)
        return entries[1:] if entries and entries[0].id == snapshot.entry_id else None

    async def _read_towards(self, snapshot: Snapshot, version: int) -> list[Entry]:
        entries = await self._read_on(snapshot, min(_READ_AT_ONCE, version - snapshot.version))
        if not entries:
            raise version_ahead(self.open(snapshot.game_id).head)
        return entries

    def _weigh(self, game: CachedGame) -> None:
        if self._games.get(game.head.game_id) is not game:
            return
        weight = 1 + len(game.checkpoints) + len(game.recent)
        self._room -= weight - game.weight
        game.weight = weight
        while self._room < 0 and len(self._games) > 1:
            self._forget(next(iter(self._games.values())))

    def _forget(self, game: CachedGame) -> None:
        if self._games.get(game.head.game_id) is game:
            self._room += self._games.pop(game.head.game_id).weight


def version_ahead(head: Snapshot) -> Refusal:
    detail = f"The log does not hold that move; it is at version {head.version}. Load it afresh."
    return Refusal("VERSION_AHEAD", detail, version=head.version)
