"""Takes some erased players out of every game, with its chat, its summary and its board."""

import asyncio
from collections.abc import Iterator, Mapping
from itertools import groupby, islice

from kamchatka.server.erasure.boards import NamedBoards, move_to_successors
from kamchatka.server.erasure.chats import clear_chat
from kamchatka.server.erasure.mentions import Mentions
from kamchatka.server.erasure.renaming import Names, Renaming
from kamchatka.server.erasure.search import Search
from kamchatka.server.erasure.stored_log import StoredLog, unless_unreadable
from kamchatka.server.erasure.withdrawal import withdraw
from kamchatka.server.owner.controls import GameStore
from kamchatka.server.store.chat import chat_keys
from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import key
from kamchatka.storage.v1.log_pb2 import Entry, Listing
from kamchatka.v1.board_pb2 import Board
from kamchatka.v1.game_pb2 import PHASE_FINISHED

# They share Redis's fsyncs.
_GAMES_AT_ONCE = 8


class GamesErasure:
    """`players` has each one's name, where that is known. Every step can be repeated."""

    def __init__(self, database: Database, store: GameStore, players: Mapping[str, str]) -> None:
        self._database = database
        self._log = store.log
        self._player_index = store.player_index
        self._appender = store.appender
        self._players = players
        self._boards = NamedBoards(database, store.log)
        self._brought: dict[str, list[str]] = {}
        self._search: Search | None = None
        # These outlast a round, since the games no longer tell of them after it.
        self._aliases = {player_id: {name} for player_id, name in players.items()}
        self._renamings: dict[str, Renaming] = {}
        self._successors: dict[str, Board] = {}
        # The last entry of each game as it was left.
        self._left_at: dict[str, bytes] = {}

    async def round(self) -> bool:
        """Whether it changed a log. If so, a rematch may have copied a name just before."""
        search = await self._searched()
        origins = await self._plan(search)
        for player_id, board_ids in self._brought.items():
            mentions = Mentions(self._aliases[player_id])
            for board_id in board_ids:
                games = search.games[board_id]
                if successor := await self._boards.successor(board_id, mentions, games):
                    self._successors[board_id] = successor
        on_boards = (game_id for former in self._successors for game_id in search.games[former])
        changed = False
        # A game goes before its origin, without whose names a later try could not mend it.
        for game_ids in _offspring_first({*origins, *on_boards}, search.offspring):
            changed |= any(
                await asyncio.gather(*(self._clear(g, origins.get(g, Names())) for g in game_ids))
            )
        await self._boards.retire(self._successors, self._players)
        return changed

    async def _searched(self) -> Search:
        if not self._search:
            self._brought = {p: await self._boards.brought_by(p) for p in self._players}
            board_ids = {board_id for ids in self._brought.values() for board_id in ids}
            self._search = Search(self._database, [*self._players, *board_ids])
        await self._search.read_new_games()
        for player_id in self._players:
            # A call that was under way may have seated it in a game that has been read.
            listed = await self._database.call("ZRANGE", key("games", player_id), 0, -1)
            self._search.games[player_id].update(game_id.decode() for game_id in listed)
        return self._search

    async def _plan(self, search: Search) -> dict[str, Names]:
        """The games that may have a name to erase, each with what its origin says about names."""
        origins = {game_id: Names() for p in self._players for game_id in search.games[p]}
        for player_id in self._players:
            for game_id in search.games[player_id]:
                listing = await self._player_index.read(game_id)
                if listing and listing.summary.phase != PHASE_FINISHED:
                    with unless_unreadable(game_id):
                        await withdraw(self._appender, game_id, player_id)
        waiting = list(origins)
        while waiting:
            game_id = waiting.pop()
            with unless_unreadable(game_id):
                names = await self._names_in(game_id, origins[game_id])
                for child in search.offspring.get(game_id, ()):
                    known = origins.get(child, Names())
                    if not names.erased <= known.erased:
                        origins[child] = Names(names.erased | known.erased, names.spared)
                        waiting.append(child)
        return origins

    async def _is_as_left(self, game_id: str) -> bool:
        left_at = self._left_at.get(game_id)
        return left_at is not None and left_at == await self._log.head_id(game_id)

    async def _names_in(self, game_id: str, origin: Names) -> Names:
        if await self._is_as_left(game_id):
            return self._renamings[game_id].names
        stored = StoredLog(self._database, self._log, game_id)
        await stored.catch_up()
        renaming = Renaming([entry.move for entry in stored.table_entries()], self._players, origin)
        for player_id, aliases in self._aliases.items():
            aliases |= renaming.names_of(player_id)
        return self._renamings.get(game_id, renaming).names

    async def _clear(self, game_id: str, origin: Names) -> bool:
        with unless_unreadable(game_id):
            if await self._is_as_left(game_id):
                # A message may have been on its way, with a name from before.
                await clear_chat(self._database, game_id, self._players, self._renamings[game_id])
                return False
            stored = StoredLog(self._database, self._log, game_id)
            changed = await self._rewrite(stored, origin)
            self._left_at[game_id] = stored.head_id
            return changed
        return False

    async def _rewrite(self, stored: StoredLog, origin: Names) -> bool:
        game_id = stored.game_id
        chat_is_clear = False
        while True:
            await stored.catch_up()
            entries = stored.table_entries()
            if entries[0].importer_id in self._players:
                await self._log.delete(game_id, stored.head_id, chat_keys(game_id))
                continue
            moves = [entry.move for entry in entries]
            renaming = Renaming(moves, self._players, origin)
            if renaming.names.erased or game_id not in self._renamings:
                self._renamings[game_id] = renaming
            # First, since a later try would learn the names only from the log.
            if not chat_is_clear:
                await clear_chat(self._database, game_id, self._players, self._renamings[game_id])
                chat_is_clear = True
            renaming.apply(moves)
            move_to_successors(moves, self._successors)
            if not stored.differs(entries):
                return False
            self._mark(entries)
            if await stored.rewrite(entries, await self._listing(game_id, renaming)):
                return True

    def _mark(self, entries: list[Entry]) -> None:
        entries[0].revision += 1
        for entry in entries:
            if entry.move.player_id in self._players:
                # A guess at a name could be checked against the hash of its request.
                entry.ClearField("fingerprint")

    async def _listing(self, game_id: str, renaming: Renaming) -> Listing | None:
        if listing := await self._player_index.read(game_id):
            summary = listing.summary
            for seat in summary.seats:
                seat.name = renaming.name_for(seat.player_id, seat.name)
            if successor := self._successors.get(summary.board_id):
                summary.board_id = summary.rules.board_id = successor.id
        return listing


def _offspring_first(game_ids: set[str], offspring: Mapping[str, list[str]]) -> Iterator[list[str]]:
    """In batches, within which no game is the origin of another."""
    origin_of = {child: origin for origin in game_ids for child in offspring.get(origin, ())}

    def generation(game_id: str) -> int:
        # A file may name any game as its origin, so the line may be a circle.
        line = {game_id}
        while (game_id := origin_of.get(game_id, game_id)) not in line:
            line.add(game_id)
        return len(line)

    for _, peers in groupby(sorted(game_ids, key=generation, reverse=True), generation):
        while batch := list(islice(peers, _GAMES_AT_ONCE)):
            yield batch
