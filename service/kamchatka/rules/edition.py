"""The editions of the rules. A game keeps the one that its first move names.

A released edition never changes, or the games that were played by it would no longer verify.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True, kw_only=True)
class Edition:
    number: int
    # Its games are stored and exported in this format, which older releases refuse to read.
    format: int
    # The troops for a traded card that pictures a territory of one's own.
    pictured_bonus: int
    # Whether a position may say who opens each round. Otherwise the seat in turn does.
    position_names_first_seat: bool = False
    # No one player can hold a table up: see "Playing online" in docs/rules.md.
    guarded_table: bool = False
    # Otherwise every game is on the world.
    any_board: bool = False
    # Fog, teams, a win by share, the master bot, and two more seats with their colours.
    more_options: bool = False
    # Listed and rated tables, and invitations by name.
    open_tables: bool = False
    # An admin can send a seat away, and stop the game.
    admin_commands: bool = False
    # A player who is alone with bots can take hints.
    hints: bool = False


# Released with 1.0 and 1.1. A changed rule needs a third.
_FIRST = Edition(number=1, format=1, pictured_bonus=2)
_SECOND = replace(
    _FIRST,
    number=2,
    format=2,
    position_names_first_seat=True,
    guarded_table=True,
    admin_commands=True,
    any_board=True,
    more_options=True,
    open_tables=True,
    hints=True,
)

EDITIONS = {edition.number: edition for edition in (_FIRST, _SECOND)}
LATEST = EDITIONS[max(EDITIONS)]
