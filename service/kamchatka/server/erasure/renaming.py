"""Which names in one game's moves are an erased player's, and what replaces them.

A name is replaced alike in commands and in events, and different names stay different. The rules
therefore still lead from each command to its events, and the game verifies as before.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from kamchatka.rules import MOST_NAME_LENGTH
from kamchatka.rules.edition import EDITIONS
from kamchatka.rules.table.seating import BOT_NAMES
from kamchatka.rules.text import clean_line
from kamchatka.server.erasure.mentions import ANONYMOUS, Mentions, is_anonymous
from kamchatka.v1.event_pb2 import Move
from kamchatka.v1.game_pb2 import SEAT_KIND_BOT, SEAT_KIND_NEUTRAL


class Bearer(NamedTuple):
    """Two players may have one name, so a name is erased only with whoever bears it."""

    # Empty for a bot or an open seat.
    player_id: str
    name: str


@dataclass(slots=True)
class Names:
    """What a game has to say about the names in its rematches and forks."""

    erased: set[str] = field(default_factory=set)
    spared: set[Bearer] = field(default_factory=set)


class Renaming:
    """`moves` need not include those with a seat's `command`, which hold no names.

    `players` has each erased player's own name, where that is known.
    """

    def __init__(self, moves: Sequence[Move], players: Mapping[str, str], origin: Names) -> None:
        self._players = players
        handovers = list(_handovers(moves))
        met = [bearer for bearer, _ in _names_in(moves)] + [taker for _, taker in handovers]
        # Newest first, so that the name which a seat ends with gets no number.
        bearers = dict.fromkeys(reversed(met))
        copied = {b for b, _ in _names_in(moves[:1]) if b.name in origin.erased} - origin.spared
        doomed = {b for b in bearers if b.player_id in players or b in copied}
        while (
            more := {b for pair in handovers if not doomed.isdisjoint(pair) for b in pair} - doomed
        ):
            doomed |= more
        own = {b.name for b in doomed} | {players.get(b.player_id, "") for b in doomed}
        others = {b.name.casefold() for b in bearers if b.player_id and b not in doomed}
        self.mentions = Mentions(name for name in own if name.casefold() not in others)
        doomed |= {b for b in bearers if not b.player_id and self.mentions.are_in(b.name)}
        self._doomed = {b for b in doomed if not _stays(b)}

        taken = {bearer.name.casefold() for bearer in bearers}
        numbered = (f"{ANONYMOUS} {number}" if number > 1 else ANONYMOUS for number in count(1))
        free = (name for name in numbered if name.casefold() not in taken)
        replaced = dict.fromkeys(b.name for b in bearers if b in self._doomed)
        self._replacements = dict(zip(replaced, free, strict=False))
        self.names = Names(set(replaced), bearers.keys() - doomed)

    def names_of(self, player_id: str) -> set[str]:
        return {bearer.name for bearer in self._doomed if bearer.player_id == player_id}

    def name_for(self, player_id: str, name: str) -> str:
        if Bearer(player_id, name) in self._doomed:
            return self._replacements[name]
        if name and player_id in self._players and not is_anonymous(name):
            # It comes from a server that had yet to see an earlier renaming.
            return ANONYMOUS
        return name

    def apply(self, moves: Sequence[Move]) -> None:
        """Changes the moves that it was made from, in place."""
        edition = EDITIONS[moves[0].events[0].game_created.rules_version]
        if not edition.guarded_table and not self.names.erased.isdisjoint(BOT_NAMES):
            _spell_out_bots(moves)
        for bearer, message in list(_names_in(moves)):
            if bearer in self._doomed:
                message.name = self._replacements[bearer.name]


def _stays(bearer: Bearer) -> bool:
    """The rules give a bot or the neutral army these names, whoever else has them."""
    given = not bearer.player_id and bearer.name in (*BOT_NAMES, "Neutral")
    return given or is_anonymous(bearer.name)


def _tables(moves: Iterable[Move]) -> Iterator[tuple[Move, list[Bearer]]]:
    """Each move, with who sat where before it."""
    table: list[Bearer] = []
    for move in moves:
        yield move, table
        for event in move.events:
            if event.HasField("seats_changed"):
                table = [Bearer(seat.player_id, seat.name) for seat in event.seats_changed.seats]
            elif event.HasField("seat_handed_over"):
                handed, table = event.seat_handed_over, table[:]
                table[handed.seat - 1] = Bearer(handed.player_id, table[handed.seat - 1].name)


def _handovers(moves: Iterable[Move]) -> Iterator[tuple[Bearer, Bearer]]:
    """A seat keeps its name when it changes hands."""
    for move, table in _tables(moves):
        if move.server_command.HasField("hand_over_seat"):
            giver = table[move.server_command.hand_over_seat.seat - 1]
            yield giver, Bearer(move.player_id, giver.name)


def _names_in(moves: Iterable[Move]) -> Iterator[tuple[Bearer, Any]]:
    """Every message that has a `name`."""
    for move, table in _tables(moves):
        given, asked = move.server_command, move.table_command
        named: list[tuple[str, Any]] = [(seat.player_id, seat) for seat in given.create.seats]
        named += [(move.player_id, given.join), ("", asked.add_seat), ("", asked.seat_bot)]
        named.append((given.invite.guest.player_id, given.invite.guest))
        if asked.HasField("edit_seat"):
            named.append((table[asked.edit_seat.seat - 1].player_id, asked.edit_seat))
        for event in move.events:
            seats: list[Any] = [*event.seats_changed.seats, event.guest_removed]
            named += [(seat.player_id, seat) for seat in seats]
        for player_id, message in named:
            # Release 1 stored a command's name as it was typed.
            if name := clean_line(message.name, MOST_NAME_LENGTH):
                yield Bearer(player_id, name), message


def _spell_out_bots(moves: Iterable[Move]) -> None:
    """In the first edition a bot avoids the people's names, so it might get another one now."""
    for move in moves:
        tables = [e.seats_changed.seats for e in move.events if e.HasField("seats_changed")]
        seats = [seat for table in tables[:1] for seat in table if seat.kind != SEAT_KIND_NEUTRAL]
        asked = move.table_command
        for requested, seat in zip(move.server_command.create.seats, seats, strict=False):
            if seat.kind == SEAT_KIND_BOT:
                requested.name = seat.name
        if asked.add_seat.bot:
            asked.add_seat.name = seats[-1].name
        elif asked.HasField("seat_bot"):
            asked.seat_bot.name = seats[asked.seat_bot.seat - 1].name
