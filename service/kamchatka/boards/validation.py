"""The one check of a board and of its drawing, wherever they come from."""

import re
from collections.abc import Iterable, Sequence
from typing import NoReturn

from kamchatka.boards.drawing import TINTS, Drawing
from kamchatka.boards.flaws import Flaw, Unplayable
from kamchatka.boards.identity import MOST_ID_LENGTH
from kamchatka.rules import Board, Continent, Territory
from kamchatka.rules.board import NO_WILD_CARDS, members
from kamchatka.rules.missions import Mission
from kamchatka.rules.text import clean_line

FEWEST_TERRITORIES = 12
MOST_TERRITORIES = 255
# Each direction counts. Every view of a game may list an attack for each.
MOST_BORDERS = 4000
MOST_BONUS = 1000
MOST_NAME_LENGTH = 60
MOST_CREDIT_LENGTH = 200
MOST_WILD_CARDS = 100
MOST_MISSIONS = 64
MOST_MISSION_TROOPS = 10
MOST_DRAWING_UNITS = 20_000
MOST_PATH_CHARACTERS = 1_000_000
MOST_POSTS = 8
_MOST_LANGUAGES = 16

_ID = re.compile(rf"(?!wild_\d+$)[a-z0-9][a-z0-9_]{{0,{MOST_ID_LENGTH - 1}}}", re.ASCII)
_PATH = re.compile(r"[Mlz0-9. -]*")
_LANGUAGE = re.compile(r"[a-z]{2,3}")


def check_size(territories: int) -> None:
    if not FEWEST_TERRITORIES <= territories <= MOST_TERRITORIES:
        few = territories < FEWEST_TERRITORIES
        _refuse(
            "too_few_territories" if few else "too_many_territories",
            f"The map has {territories} territories; a board has"
            f" {FEWEST_TERRITORIES} to {MOST_TERRITORIES}.",
        )


def check_board(board: Board) -> None:
    """Raises `Unplayable`. It does not look at the board's id."""
    check_size(len(board.territories))
    if not 0 < len(board.continents) <= len(board.territories):
        _refuse("no_continents", "The map needs continents, and no more than it has territories.")
    _check_text(board.title, may_be_empty=True)
    _check_ids(board.continents)
    _check_ids(board.territories)
    _check_continents(board)
    _check_borders(board)
    _check_reach(board)
    if not NO_WILD_CARDS <= board.wild_cards <= MOST_WILD_CARDS:
        _refuse("bad_cards", f"A deck has at most {MOST_WILD_CARDS} wild cards.")
    if len(board.missions) > MOST_MISSIONS:
        _refuse("bad_mission", f"A board has at most {MOST_MISSIONS} missions.")
    for number, mission in enumerate(board.missions, 1):
        if not is_possible(mission, board):
            _refuse("bad_mission", f"Mission {number} cannot be done on this board.")


def is_possible(mission: Mission, board: Board) -> bool:
    if goal := mission.continents:
        named, known = set(goal.continents), board.continent_masks.keys()
        are_known = 0 < len(named) == len(goal.continents) and named <= known
        return are_known and 0 <= goal.any_others <= len(known) - len(named)
    if hold := mission.territories:
        fits = 0 < hold.count <= len(board.territories)
        return fits and 0 < hold.min_troops <= MOST_MISSION_TROOPS
    return mission.destroy_seat > 0


def _check_ids(parts: Sequence[Continent | Territory]) -> None:
    seen = set()
    for part in parts:
        _check_text(part.name)
        if not _ID.fullmatch(part.id) or part.id in seen:
            _refuse("bad_name", f"{part.name} has a malformed or repeated id.", part)
        seen.add(part.id)


def _check_text(text: str, most: int = MOST_NAME_LENGTH, *, may_be_empty: bool = False) -> None:
    if len(text) > most or text != clean_line(text, most) or not (text or may_be_empty):
        _refuse("bad_name", f"{text[:most]!a} is not a plain line of 1 to {most} characters.")


def _check_continents(board: Board) -> None:
    for territory in board.territories:
        if territory.continent not in board.continent_masks:
            detail = f"{territory.name} is in a continent that the map does not have."
            _refuse("unknown_continent", detail, territory)
    for continent in board.continents:
        if not board.continent_masks[continent.id]:
            _refuse("empty_continent", f"{continent.name} has no territory.", continent)
        if not 0 <= continent.bonus <= MOST_BONUS:
            detail = f"The bonus of {continent.name} must be from 0 to {MOST_BONUS}."
            _refuse("bad_bonus", detail, continent)


def _check_borders(board: Board) -> None:
    if sum(len(territory.neighbors) for territory in board.territories) > MOST_BORDERS:
        _refuse("too_many_borders", f"The map lists more than {MOST_BORDERS} neighbours in all.")
    for territory in board.territories:
        neighbors = set(territory.neighbors)
        if not neighbors <= board.index.keys():
            detail = f"{territory.name} borders a territory that the map does not have."
            _refuse("unknown_territory", detail, territory)
        if territory.id in neighbors or len(neighbors) < len(territory.neighbors):
            detail = f"{territory.name} borders itself, or names a neighbour twice."
            _refuse("bad_border", detail, territory)


def _check_reach(board: Board) -> None:
    """Blames the territory that is most cut off, since that is where the map's author must look."""
    everything = (1 << len(board.territories)) - 1
    reach = [board.chain(start, everything) for start in members(everything)]
    if all(reached == everything for reached in reach):
        return
    reached_from = [sum(mask >> i & 1 for mask in reach) for i in members(everything)]
    trap = min(members(everything), key=lambda i: reach[i].bit_count())
    island = min(members(everything), key=reached_from.__getitem__)
    if reached_from[island] <= reach[trap].bit_count():
        source = next(i for i, mask in enumerate(reach) if not mask >> island & 1)
        detail = f"{board.name(island)} cannot be reached from {board.name(source)}."
        _refuse("unreachable", detail, board.territories[island])
    target = members(everything & ~reach[trap])[0]
    detail = f"No way leads from {board.name(trap)} to {board.name(target)}."
    _refuse("no_way_out", detail, board.territories[trap])


def check_drawing(drawing: Drawing, board: Board) -> None:
    """Raises `Unplayable` unless a screen can show this as that board."""
    territories, continents = drawing.territories, drawing.continents
    lanes = (*drawing.lanes, *drawing.gates)
    paths = [drawing.divides, drawing.walls, *(t.path for t in territories)]
    paths += [continent.waters for continent in continents]
    checks = {
        "size": min(drawing.width, drawing.height) > 0
        and max(drawing.width, drawing.height) <= MOST_DRAWING_UNITS,
        "territories": [(t.id, t.continent, "en" in t.names) for t in territories]
        == [(t.id, t.continent, True) for t in board.territories],
        "continents": [(c.id, c.bonus, c.names.get("en")) for c in continents]
        == [(c.id, c.bonus, c.name) for c in board.continents],
        "name": "en" in drawing.names,
        "tints": all(0 <= continent.tint < TINTS for continent in continents),
        "paths": sum(map(len, paths)) <= MOST_PATH_CHARACTERS
        and all(map(_PATH.fullmatch, paths))
        and all(territory.path for territory in territories),
        "lanes": len(lanes) <= MOST_BORDERS
        and all(_is_border(board, lane.source, lane.target) for lane in drawing.lanes)
        and all(
            _is_border(board, gate.source, gate.target)
            or _is_border(board, gate.target, gate.source)
            for gate in drawing.gates
        ),
        "points": _are_points([t.badge for t in territories], [1])
        and _are_points([t.box for t in territories], [2])
        and _are_points([t.posts for t in territories], range(MOST_POSTS + 1))
        and _are_points([c.label for c in continents], [1])
        and _are_points([lane.curve for lane in lanes], [3])
        and _are_points([drawing.compass], [0, 1]),
    }
    for part, is_right in checks.items():
        if not is_right:
            _refuse("bad_drawing", f"The drawing does not fit the board: see its {part}.")
    _check_text(drawing.credit, MOST_CREDIT_LENGTH, may_be_empty=True)
    for names in (drawing.names, *(t.names for t in territories), *(c.names for c in continents)):
        if len(names) > _MOST_LANGUAGES or not all(map(_LANGUAGE.fullmatch, names)):
            _refuse("bad_drawing", "The drawing names a language wrongly, or too many.")
        for name in names.values():
            _check_text(name)


def _is_border(board: Board, source: str, target: str) -> bool:
    return source in board.index and target in board.territories[board.index[source]].neighbors


def _are_points(lists: Iterable[tuple[int, ...]], counts: Sequence[int]) -> bool:
    return all(
        len(numbers) / 2 in counts and all(abs(n) <= 2 * MOST_DRAWING_UNITS for n in numbers)
        for numbers in lists
    )


def _refuse(cause: str, detail: str, part: Continent | Territory | None = None) -> NoReturn:
    raise Unplayable(
        Flaw(
            cause,
            detail,
            part.name if part else "",
            territory=part.id if isinstance(part, Territory) else "",
            continent=part.id if isinstance(part, Continent) else "",
        )
    )
