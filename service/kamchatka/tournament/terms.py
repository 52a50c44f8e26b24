"""What a tournament is played by."""

from collections.abc import Sequence
from dataclasses import dataclass

from kamchatka.hosting.failure import Failure
from kamchatka.rules import BOT_LEVELS, Board, Refusal, Rules
from kamchatka.rules.table.naming import visible_name

MOST_ENTRIES = 200
FAULTS_TO_FORFEIT = 3


@dataclass(frozen=True, slots=True)
class Terms:
    entries: dict[str, str]
    """Each name's bot, as `make_bot` takes it."""
    seats: int
    rules: Rules
    board: Board
    move_seconds: float
    start_seconds: float
    seed: str = ""
    """Without one, each game draws its own."""


def read_entries(typed: Sequence[str]) -> dict[str, str]:
    """From `NAME=BOT`, in the order of the names, so that the order of typing changes nothing."""
    if not 2 <= len(typed) <= MOST_ENTRIES:
        raise Failure(f"A tournament has 2 to {MOST_ENTRIES} entries, not {len(typed)}.")
    entries: dict[str, tuple[str, str]] = {}
    for name, bot in map(_entry, typed):
        if name.casefold() in entries:
            raise Failure(f"Two entries are named {name!r}. Give each its own: NAME=BOT.")
        entries[name.casefold()] = name, bot
    return dict(entries[key] for key in sorted(entries))


def _entry(typed: str) -> tuple[str, str]:
    name, equals, bot = typed.partition("=")
    bot = (bot if equals else name).strip()
    if bot.lower() in BOT_LEVELS:
        bot = bot.lower()
    try:
        return visible_name(name if equals else bot, "its name"), bot
    except Refusal as refusal:
        raise Failure(f"Cannot enter {typed!r} as NAME=BOT: {refusal.detail}") from None
