"""From what a file lists to a board that has passed the validator."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from kamchatka.boards.flaws import Unplayable
from kamchatka.boards.identity import MOST_ID_LENGTH, id_from
from kamchatka.boards.validation import check_board
from kamchatka.mapmaking.importing.bundle import path_of
from kamchatka.mapmaking.importing.formats.listing import Listing
from kamchatka.mapmaking.importing.formats.text import plain
from kamchatka.mapmaking.importing.warnings import Warnings
from kamchatka.rules import Board, Continent, Symbol, Territory
from kamchatka.rules.refusal import counted

_SYMBOLS = (Symbol.INFANTRY, Symbol.CAVALRY, Symbol.ARTILLERY)
_WILD_CARD = re.compile(r"wild_\d+")


def board_from(listing: Listing, file_name: str, warnings: Warnings) -> Board:
    """It has a card for each territory, the symbols in turn."""
    continents = _continents(listing, warnings)
    ids = _ids([territory.name for territory in listing.territories], "territory")
    territories = [
        Territory(
            ids[place],
            listed.name,
            continents[listed.continent].id,
            tuple(ids[other] for other in dict.fromkeys(listed.neighbors) if other != place),
            _SYMBOLS[place % len(_SYMBOLS)],
        )
        for place, listed in enumerate(listing.territories)
    ]
    board = Board("", tuple(continents.values()), tuple(territories), _title(listing, file_name))
    try:
        check_board(board)
    except Unplayable as refusal:
        flaw = refusal.flaw
        lines = {c.id: listing.continents[place].line for place, c in continents.items()}
        line = lines.get(flaw.continent, listing.territories_line)
        if flaw.territory:
            line = listing.territories[ids.index(flaw.territory)].borders_line
        raise Unplayable(replace(flaw, line=line)) from None
    _warn_of_territories(board, listing, warnings)
    return board


def _title(listing: Listing, file_name: str) -> str:
    names = (file_name, path_of(listing.picture.name).stem, "Imported map")
    return listing.title or next(filter(None, (plain(name.replace("_", " ")) for name in names)))


def _continents(listing: Listing, warnings: Warnings) -> dict[int, Continent]:
    """Those that have a territory, by their places in the file."""
    used = {territory.continent for territory in listing.territories}
    kept = {}
    for place, listed in enumerate(listing.continents):
        if place in used:
            kept[place] = listed
        else:
            detail = f"{listed.name} has no territory, and is left out."
            warnings.add("empty_continent", detail, listed.name, listed.line)
    ids = _ids([listed.name for listed in kept.values()], "continent")
    return {
        place: Continent(continent_id, listed.name, listed.bonus)
        for continent_id, (place, listed) in zip(ids, kept.items(), strict=True)
    }


def _ids(names: Sequence[str], noun: str) -> list[str]:
    wanted = [id_from(name) or f"{noun}_{number}" for number, name in enumerate(names, 1)]
    ids: list[str] = []
    for own in wanted:
        is_free = own not in ids and not _WILD_CARD.fullmatch(own)
        ids.append(own if is_free else next(i for i in _numbered(own) if i not in ids + wanted))
    return ids


def _numbered(taken: str) -> Iterator[str]:
    stem = "wild_land" if taken == "wild" else taken[: MOST_ID_LENGTH - 4].rstrip("_")
    return (f"{stem}_{number}" for number in count(2))


def _warn_of_territories(board: Board, listing: Listing, warnings: Warnings) -> None:
    seen = set()
    for place, listed in enumerate(listing.territories):
        name = listed.name
        if name in seen:
            detail = f"{name} is also the name of another territory."
            warnings.add("repeated_name", detail, name, listed.line)
        seen.add(name)
        if place in listed.neighbors:
            detail = f"{name} borders itself; that border is left out."
            warnings.add("self_border", detail, name, listed.borders_line)
    one_way = [
        (source, target)
        for source, targets in enumerate(board.neighbors)
        for target in targets
        if source not in board.neighbors[target]
    ]
    if one_way:
        source, target = one_way[0]
        detail = (
            f"The map has {counted(len(one_way), 'one-way border')},"
            f" such as from {board.name(source)} to {board.name(target)}."
        )
        line = listing.territories[source].borders_line
        warnings.add("one_way_borders", detail, board.name(source), line)
