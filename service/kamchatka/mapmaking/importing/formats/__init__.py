"""Reading the text of the two .map formats, which share an ending and nothing else."""

import re

from kamchatka.boards.flaws import Flaw, Unplayable
from kamchatka.mapmaking.importing.formats import conquest, domination
from kamchatka.mapmaking.importing.formats.listing import Listing
from kamchatka.mapmaking.importing.formats.text import Sections
from kamchatka.mapmaking.limits import MAX_TEXT_BYTES, too_large

_OTHER_FILES = (
    (
        rb"BM....\0\0\0\0|GIF8[79]a|\x89PNG|\xff\xd8\xff",
        "This is a picture. Zip it together with its .map file, and import the zip.",
    ),
    (
        rb"\x1f\x8b|Rar!|7z\xbc\xaf|.{257}ustar\W",
        "This archive is not a zip. Unpack it, and zip the .map file with its pictures.",
    ),
    (rb"(\xef\xbb\xbf)?\s*\{", "This is JSON, such as a game file, and not a map."),
    (rb"(\xef\xbb\xbf)?\s*<[!?a-zA-Z]", "This is a web page or XML, and not a map."),
    (
        rb"--[^\n]{1,80}\n(?i:content-disposition)|\w+=\S*%5B",
        "This is a form. Send the file itself as the body, as curl's --data-binary does.",
    ),
)


def is_map(data: bytes) -> bool:
    sections = Sections(data[:MAX_TEXT_BYTES])
    return "countries" in sections or "territories" in sections


def read_listing(data: bytes) -> Listing:
    for beginning, detail in _OTHER_FILES:
        if re.match(beginning, data[:1024], re.DOTALL):
            raise _not_a_map(detail)
    if len(data) > MAX_TEXT_BYTES:
        raise too_large("text")
    sections = Sections(data)
    if "countries" in sections:
        return domination.read(sections)
    if "territories" in sections:
        return conquest.read(sections)
    if "cards" in sections:
        raise _not_a_map("This is a cards file. Zip it together with its .map file.")
    if not sections.is_text and re.search(rb"(?i)\[(countries|territories)\]", data):
        detail = "The map is not in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        raise Unplayable(Flaw("bad_encoding", detail))
    if not data.strip():
        raise _not_a_map("The file is empty.")
    raise _not_a_map(
        "This is not a map: it has neither Domination's [countries] nor Conquest's [Territories]."
    )


def _not_a_map(detail: str) -> Unplayable:
    return Unplayable(Flaw("not_a_map", detail))
