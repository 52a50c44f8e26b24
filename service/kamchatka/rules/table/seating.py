"""Filling in a table: kinds, colours, bots' names and the neutral army."""

from collections.abc import Sequence
from dataclasses import replace

from kamchatka.rules.edition import Edition
from kamchatka.rules.events import SeatsChanged
from kamchatka.rules.modes.catalog import mode_of
from kamchatka.rules.options import Rules
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import ARMY_COLORS, BOT_LEVELS, Color, Occupant, SeatKind
from kamchatka.rules.state import State
from kamchatka.rules.table.names import clean_name
from kamchatka.rules.table.teams import in_teams

_NEUTRAL = Occupant(SeatKind.NEUTRAL, Color.GRAY, "Neutral")
_FIRST_EDITION_SEATS = 6
# Volcanoes of Kamchatka.
BOT_NAMES = ("Avacha", "Gorely", "Opala", "Kizimen", "Uzon", "Ksudach", "Tolbachik", "Karymsky")


def occupants(state: State) -> list[Occupant]:
    """Who sits at the table, without the neutral army."""
    return [seat.occupant for seat in state.seats if seat.kind is not SeatKind.NEUTRAL]


def open_place(state: State, seat: int) -> int:
    """Where among the occupants that seat is, or for 0 the first open one."""
    places = [i for i, other in enumerate(state.seats) if other.kind is SeatKind.OPEN]
    if seat:
        state.seat(seat)
    if not places:
        raise Refusal("GAME_FULL", "The game is full; you can still watch it.")
    if seat and seat - 1 not in places:
        raise Refusal("SEAT_TAKEN", f"Seat {seat} is taken.", seat=seat)
    return seat - 1 if seat else places[0]


def seated(
    table: Sequence[Occupant], rules: Rules, edition: Edition, *, shuffled: bool = False
) -> SeatsChanged:
    """The event that seats that table, with its teams, colours and bots' names filled in."""
    check_edition(table, rules, edition)
    table = in_teams(table, rules.team_size)
    colors = (color for color in ARMY_COLORS if all(o.color is not color for o in table))
    # What follows from a command must not hang on a person's name, or that could not be erased.
    named = [o for o in table if o.kind is SeatKind.BOT] if edition.guarded_table else table
    names = (name for name in BOT_NAMES if all(o.name != name for o in named))
    seats = [
        replace(
            o,
            color=o.color or next(colors),
            name=o.name or (next(names) if o.kind is SeatKind.BOT else ""),
        )
        for o in table
    ]
    if mode_of(rules).has_neutral_army:
        seats.append(_NEUTRAL)
    return SeatsChanged(tuple(seats), shuffled)


def check_edition(table: Sequence[Occupant], rules: Rules, edition: Edition) -> None:
    """A lobby that release 1 opened must stay one that release 1 can read."""
    if edition.more_options:
        return
    beyond = len(table) > _FIRST_EDITION_SEATS or any(o.color > Color.GRAY for o in table)
    beyond = beyond or any(o.bot == "master" for o in table)
    if beyond or rules.fog or rules.team_size or rules.win_percent:
        detail = "This lobby is older than that option; open a new game for it."
        raise Refusal("IMPOSSIBLE_RULES", detail, field="seats" if beyond else "rules")


def requested(seats: Sequence[Occupant]) -> list[Occupant]:
    """The seats that a new game asks for, checked."""
    table: list[Occupant] = []
    for i, asked in enumerate(seats):
        field = f"seats[{i}]"
        kind = asked.kind or (SeatKind.BOT if asked.bot else SeatKind.OPEN)
        if kind is SeatKind.NEUTRAL:
            raise _invalid(f"{field}.kind", "is neutral; Two-player adds that army by itself")
        if asked.bot and kind is not SeatKind.BOT:
            raise _invalid(f"{field}.bot", "is set, but the seat is not a bot's")
        _check_color(asked.color, f"{field}.color")
        if asked.color and any(other.color is asked.color for other in table):
            raise _invalid(f"{field}.color", f"is {asked.color.name.lower()}, as is another seat's")
        if kind is SeatKind.PLAYER:
            name = clean_name(asked.name, f"{field}.name")
            table.append(replace(asked, kind=kind, name=name, team=0))
        elif kind is SeatKind.BOT:
            name = asked.name.strip() and clean_name(asked.name, f"{field}.name")
            table.append(Occupant(kind, asked.color, name, bot=level(asked.bot, f"{field}.bot")))
        else:
            table.append(Occupant(kind, asked.color))
    return table


def level(typed: str, field: str) -> str:
    bot = typed.strip().lower() or "normal"
    if bot not in BOT_LEVELS:
        detail = f"{field}: there is no bot {typed[:40]!r}; choose {', '.join(BOT_LEVELS)}."
        raise Refusal("UNKNOWN_BOT", detail, field=field, value=typed[:40])
    return bot


def recolor(table: list[Occupant], i: int, color: Color) -> None:
    """Gives a seat the colour, by a swap if an open seat or a bot has it."""
    _check_color(color, "color")
    if not color:
        return
    for j, other in enumerate(table):
        if other.color is color and j != i:
            if other.kind is SeatKind.PLAYER and other.player_id != table[i].player_id:
                detail = f"Seat {j + 1} has {color.name.lower()}; pick another colour."
                raise Refusal("COLOR_TAKEN", detail, color=f"COLOR_{color.name}")
            table[j] = replace(other, color=table[i].color)
    table[i] = replace(table[i], color=color)


def _check_color(color: Color, field: str) -> None:
    if color is Color.GRAY:
        raise _invalid(field, "is gray, which is kept for the neutral army")


def _invalid(field: str, fault: str) -> Refusal:
    return Refusal("INVALID_FIELD", f"{field} {fault}.", field=field)
