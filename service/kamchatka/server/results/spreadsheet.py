"""Standings as CSV, in which a name stays text."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from kamchatka.v1.results_pb2 import Standing

_COLUMNS = ("rank", "name", "rating", "provisional", "games", "wins", "player_id")
_STARTS_A_FORMULA = tuple("=+-@")
# Where the list separator is a semicolon, a spreadsheet starts a cell after one, quotes or no.
_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+@\uff1d\uff0b\uff20\uff0d-])')


def heading() -> bytes:
    """Without the byte order mark, Excel does not read the file as UTF-8."""
    return codecs.BOM_UTF8 + _written([_COLUMNS])


def lines(standings: Iterable[Standing]) -> bytes:
    return _written(
        (
            standing.rank,
            as_text(standing.player.name),
            standing.rating,
            "yes" if standing.provisional else "no",
            standing.games,
            standing.wins,
            standing.player.id,
        )
        for standing in standings
    )


def as_text(name: str) -> str:
    """An apostrophe goes before what a spreadsheet would take for a formula, number or date."""
    plain = unicodedata.normalize("NFKC", name)
    visible = "".join(c for c in plain if c.isprintable() and not c.isspace())
    risky = visible.startswith((*_STARTS_A_FORMULA, "'")) or not any(map(str.isalpha, visible))
    return "'" * risky + _AFTER_SEMICOLON.sub(";'", name)


def _written(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode()
