"""Names that can be seen and told apart. The server applies this before a command is decided, so
that the log holds each name as it stands, and nothing that follows depends on its letters."""

import unicodedata
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from itertools import count
from typing import TypeVar

from kamchatka.rules import table_commands as cmd
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import Occupant, SeatKind, SeatState
from kamchatka.rules.state import State
from kamchatka.rules.table.names import MOST_NAME_LENGTH, clean_name
from kamchatka.rules.table.seating import BOT_NAMES

LobbyCommand = TypeVar("LobbyCommand", bound=cmd.TableCommand | cmd.Join)

# Letters and symbols by their category, which fonts draw as empty space.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"
# Marks and unassigned code points that are not drawn at all.
_UNDRAWN = {
    *(0x034F, 0x17B4, 0x17B5, 0x2065),
    *range(0x180B, 0x1810),
    *range(0xFE00, 0xFE10),
    *range(0xFFF0, 0xFFF9),
    *range(0xE0000, 0xE1000),
}


def visible_name(typed: str, field: str = "name") -> str:
    name = clean_name(typed, field)
    if not _is_visible(name):
        detail = f"{field} has nothing that can be seen; give a name with a letter or a symbol."
        raise Refusal("INVALID_FIELD", detail, field=field)
    return name


def seat_name(stored: str) -> str:
    """Release 1.0 took names that cannot be seen, and their owners must still get a seat."""
    return stored if _is_visible(stored) else "Player"


def _is_visible(name: str) -> bool:
    return any(unicodedata.category(character)[0] not in "MZ" for character in _as_read(name))


def with_own_names(seats: Sequence[Occupant]) -> tuple[Occupant, ...]:
    """The seats of a new game, each with a name that no other has."""
    table = list(seats)
    # Faults in the number or the kinds of seats are for the rules to name.
    if len(table) > len(BOT_NAMES):
        return tuple(table)
    names: list[str] = []
    for i, seat in enumerate(table):
        if seat.name.strip() and (seat.player_id or _is_bot(seat)):
            names.append(_numbered(visible_name(seat.name, f"seats[{i}].name"), names))
            table[i] = replace(seat, name=names[-1])
    if _any_like_a_bot(names):
        for i, seat in enumerate(table):
            if _is_bot(seat) and not seat.name.strip():
                names.append(_free_bot_name(names))
                table[i] = replace(seat, name=names[-1])
    return tuple(table)


def with_own_name(state: State, command: LobbyCommand) -> LobbyCommand:
    """The command, with a name that no other seat has if it gives one."""
    if not isinstance(command, cmd.Join | cmd.EditSeat | cmd.AddSeat | cmd.SeatBot):
        return command
    renamed = command.seat if isinstance(command, cmd.EditSeat | cmd.SeatBot) else 0
    others = [seat for seat in state.seats if seat.number != renamed]
    names = [seat.name for seat in others]
    name = command.name and _numbered(visible_name(command.name), names)
    if isinstance(command, cmd.AddSeat | cmd.SeatBot):
        has_bot = any(seat.number == renamed and seat.bot for seat in state.seats)
        if not state.edition.guarded_table:
            # Release 1.0, which reads these games, does not know the field.
            name = ""
        elif not (name or has_bot) and _any_like_a_bot(s.name for s in others if not _is_stock(s)):
            name = _free_bot_name(names)
    named = copy(command)
    named.name = name
    return named


def guest_with_own_name(state: State, guest: Occupant) -> Occupant:
    return replace(guest, name=_numbered(guest.name, [seat.name for seat in state.seats]))


def _as_read(name: str) -> str:
    drawn = [c for c in name if ord(c) not in _UNDRAWN and unicodedata.category(c) != "Cf"]
    spaced = "".join(" " if character in _BLANKS else character for character in drawn)
    return " ".join(unicodedata.normalize("NFKC", spaced).casefold().split())


def _numbered(name: str, others: Iterable[str]) -> str:
    taken, numbers, choice = set(map(_as_read, others)), count(2), name
    while _as_read(choice) in taken:
        number = f" {next(numbers)}"
        choice = name[: MOST_NAME_LENGTH - len(number)].rstrip() + number
    return choice


def _is_bot(seat: Occupant) -> bool:
    return seat.kind is SeatKind.BOT or (bool(seat.bot) and not seat.kind)


def _is_stock(seat: SeatState) -> bool:
    return seat.kind is SeatKind.BOT and seat.name in BOT_NAMES


def _any_like_a_bot(names: Iterable[str]) -> bool:
    """Then the name that the rules would give a bot may be taken."""
    return not set(map(_as_read, BOT_NAMES)).isdisjoint(map(_as_read, names))


def _free_bot_name(names: Sequence[str]) -> str:
    free = [name for name in BOT_NAMES if _numbered(name, names) == name]
    return free[0] if free else _numbered(BOT_NAMES[0], names)
