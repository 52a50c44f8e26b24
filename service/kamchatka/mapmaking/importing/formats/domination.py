"""Domination's format: [files], [continents], [countries] and [borders], which refer by number."""

import re
from collections import defaultdict

from kamchatka.boards.validation import MOST_CREDIT_LENGTH
from kamchatka.mapmaking.importing.formats.listing import (
    ListedContinent,
    ListedTerritory,
    Listing,
    NamedFile,
    check_counts,
    unknown_continent,
    unknown_neighbor,
)
from kamchatka.mapmaking.importing.formats.text import (
    Line,
    Sections,
    folded,
    plain,
    point_from,
    whole_number,
)

_COMMENT = re.compile(r"(?<=[\s\d]);.*")
_BYLINE = re.compile(
    r"(?:authors? ?:|(?:map )?(?:(?:made|created|drawn|designed) )?by\b:?) ?(.+)", re.IGNORECASE
)


def read(sections: Sections) -> Listing:
    check_counts(sections, "countries", sections["countries"])
    continents = [_continent(line) for line in sections["continents"]]
    territories = [_territory(line, len(continents)) for line in sections["countries"]]
    _add_borders(territories, sections)
    settings, files = _values(sections[""]), _values(sections["files"])
    title = plain(settings["name"].text.replace("_", " "))
    author = settings["author"].text or _author_in(sections.opening_comments, title)
    return Listing(
        is_domination=True,
        continents=continents,
        territories=territories,
        territories_line=sections.start("countries"),
        title=title,
        author=plain(author, MOST_CREDIT_LENGTH),
        picture=NamedFile(files["map"].text, files["map"].number),
        other_pictures=(files["pic"].text, files["prv"].text),
        cards=NamedFile(files["crd"].text, files["crd"].number),
    )


def words_of(line: Line) -> list[str]:
    return _COMMENT.sub("", line.text).split()


def _values(lines: list[Line]) -> defaultdict[str, Line]:
    values: defaultdict[str, Line] = defaultdict(lambda: Line(0, ""))
    for line in lines:
        key, *value = words_of(line)
        values[folded(key)] = Line(line.number, " ".join(value))
    return values


def _author_in(comments: list[str], title: str) -> str:
    """Most maps name their author only in a comment: after "by", or alone on the first line."""
    comments = [plain(comment, MOST_CREDIT_LENGTH) for comment in comments[:50] if comment]
    for comment in comments:
        if byline := _BYLINE.fullmatch(comment):
            return byline[1]
    words = comments[0].split() if comments else []
    not_names = {"map", "risk", "domination", *folded(title).split()}
    are_names = all(w.istitle() and ":" not in w and folded(w) not in not_names for w in words)
    return comments[0] if 2 <= len(words) <= 3 and are_names else ""


def _name(words: list[str]) -> str:
    """Domination allows no space in a name, but people type them."""
    typed = " ".join(words)
    return plain(typed.replace("_", " ")) or plain(typed)


def _continent(line: Line) -> ListedContinent:
    words = words_of(line)
    # The bonus stands before the colour, or last if there is none.
    for at in (len(words) - 2, len(words) - 1):
        if at > 0 and (bonus := whole_number(words[at])) is not None and _name(words[:at]):
            return ListedContinent(_name(words[:at]), bonus, line.number)
    raise line.malformed("a continent as: name bonus colour")


def _territory(line: Line, continents: int) -> ListedTerritory:
    words = words_of(line)
    point = point_from(*words[-2:]) if len(words) >= 5 else None
    if point:
        del words[-2:]
    number, name, continent = whole_number(words[0]), _name(words[1:-1]), whole_number(words[-1])
    # Some map editors write no point.
    if number is None or continent is None or not name or not (point or len(words) == 3):
        raise line.malformed("a territory as: number name continent x y")
    if not 1 <= continent <= continents:
        raise unknown_continent(line, name, str(continent))
    return ListedTerritory(name, continent - 1, point, line.number, line.number, number)


def _add_borders(territories: list[ListedTerritory], sections: Sections) -> None:
    places: dict[int, int] = {}
    for place, line in enumerate(sections["countries"]):
        if places.setdefault(territories[place].number, place) != place:
            raise line.malformed("a number that no other territory has")
    for line in sections["borders"]:
        numbers = [number for word in words_of(line) if (number := whole_number(word)) is not None]
        if len(numbers) < len(words_of(line)):
            raise line.malformed("a territory's number, and then those of its neighbours")
        if numbers[0] not in places:
            detail = f"The map has no territory {numbers[0]} for these borders."
            raise line.refusal("unknown_territory", detail, str(numbers[0]))
        territory = territories[places[numbers[0]]]
        territory.borders_line = line.number
        for number in numbers[1:]:
            if number not in places:
                raise unknown_neighbor(line, territory.name, str(number))
            territory.neighbors.append(places[number])
