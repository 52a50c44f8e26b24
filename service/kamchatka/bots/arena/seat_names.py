"""Names for the seats of a match, by which its entries can be told apart in a saved game."""

from collections.abc import Sequence

from kamchatka.rules import BOT_LEVELS, MOST_NAME_LENGTH
from kamchatka.rules.text import clean_line

# Leaves room for a number.
_LONGEST = MOST_NAME_LENGTH - len(" 8")


def seat_names(entries: Sequence[str]) -> list[str]:
    """Each entry as it was typed, cut to fit, and numbered if it would repeat. Levels stay."""
    cut = [_cut(entry, entries) for entry in entries]
    return [
        f"{name} {cut[:i].count(name) + 1}" if name in cut[:i] and name not in BOT_LEVELS else name
        for i, name in enumerate(cut)
    ]


def _cut(entry: str, entries: Sequence[str]) -> str:
    """The end of a long path, or else the part from the folder in which it differs from others."""
    alike = {other for other in entries if other[-_LONGEST:] == entry[-_LONGEST:]}
    start = -_LONGEST
    if len(alike) > 1:
        differing = (i for i, at in enumerate(zip(*alike, strict=False)) if len(set(at)) > 1)
        start = entry.rfind("/", 0, next(differing, 0)) + 1
    return clean_line(entry[start:][:_LONGEST], _LONGEST)
