"""From a seed to a board: plates, land, territories, routes, and then names and bonuses."""

import unicodedata

from kamchatka.boards.identity import DrawnBoard, id_from
from kamchatka.boards.validation import FEWEST_TERRITORIES, MOST_TERRITORIES
from kamchatka.mapmaking.drawing import draw
from kamchatka.mapmaking.generating.dividing import Lands, divide
from kamchatka.mapmaking.generating.naming import TONGUES, Namer
from kamchatka.mapmaking.generating.plates import lay_bridges, lay_plates
from kamchatka.mapmaking.generating.routes import Routes
from kamchatka.mapmaking.generating.stream import Stream
from kamchatka.mapmaking.generating.terrain import raise_land
from kamchatka.rules import Board, Continent, Symbol, Territory
from kamchatka.rules.refusal import check_range
from kamchatka.rules.text import clean_line

_SYMBOLS = (Symbol.INFANTRY, Symbol.CAVALRY, Symbol.ARTILLERY)


def generate(territories: int, seed: str) -> DrawnBoard:
    """The same board for the same size and seed, whatever its letter case and stray spaces."""
    check_range("territories", territories, FEWEST_TERRITORIES, MOST_TERRITORIES)
    cleaned = unicodedata.normalize("NFC", clean_line(seed, len(seed)).casefold())
    stream = Stream(f"{territories} {cleaned}")
    lands, routes = _geography(territories, stream)
    return draw(_board(lands, routes, stream), lands.shapes, wraps=routes.wraps)


def bonus(territories: int, gates: int) -> int:
    """Fitted to the world, where it is right but for giving Africa one more."""
    return max(1, (7 * territories + 12 * gates + 4) // 20)


def _geography(territories: int, stream: Stream) -> tuple[Lands, Routes]:
    """Tries again in the few cases where the land does not work out."""
    while True:
        plates = lay_plates(territories, stream)
        if any(plate.outline.is_empty for plate in plates):
            continue
        land = raise_land(plates, lay_bridges(plates, stream), stream)
        lands = divide(land, plates, stream)
        if lands and (routes := Routes(lands, stream)).is_worth_playing:
            return lands, routes


def _board(lands: Lands, routes: Routes, stream: Stream) -> Board:
    namer, in_turn = Namer(stream), stream.shuffled(TONGUES)
    homes = sorted(set(lands.homes))
    tongues = [in_turn[home % len(in_turn)] for home in homes]
    title = namer.name(stream.choice(TONGUES))
    continents = [
        Continent(id_from(name), name, bonus(lands.homes.count(home), len(routes.gates(home))))
        for home, name in zip(homes, map(namer.name, tongues), strict=True)
    ]
    names = [namer.name(tongues[home]) for home in lands.homes]
    ids = list(map(id_from, names))
    territories = [
        Territory(
            ids[i],
            names[i],
            continents[home].id,
            tuple(ids[neighbor] for neighbor in sorted(routes.neighbors[i])),
            _SYMBOLS[i % len(_SYMBOLS)],
        )
        for i, home in enumerate(lands.homes)
    ]
    return Board(continents=tuple(continents), territories=tuple(territories), title=title)
