"""What the formats have in common: lines under [headings], names and numbers."""

import re
import unicodedata
from dataclasses import dataclass

from charset_normalizer import from_bytes

from kamchatka.boards.flaws import Flaw, Unplayable
from kamchatka.boards.validation import MOST_NAME_LENGTH
from kamchatka.rules.text import clean_line

# Given every encoding to choose from, the library misreads real maps.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# `splitlines` would also break at characters that an editor does not, and miscount the lines.
_LINE_END = re.compile(r"\r\n|\r|\n")
# Byte order marks, and what DOS and careless copies leave at the end of a file.
_NOISE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a\0"))
_HEADING = re.compile(r"\[([^\[\]]{1,40})\][\s,]*(;.*)?")
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(\.0*)?")
_COORDINATE = re.compile(r"[+-]?[0-9]{1,9}(\.[0-9]*)?")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str

    def refusal(self, cause: str, detail: str, name: str = "") -> Unplayable:
        return Unplayable(Flaw(cause, detail, name, self.number))

    def malformed(self, expected: str) -> Unplayable:
        shown = plain(self.text)
        return self.refusal("bad_line", f'Expected {expected}, but found "{shown}".', shown)


class Sections:
    """A file's lines by their headings in small letters. Those before any heading are under ""."""

    def __init__(self, data: bytes) -> None:
        self._lines: dict[str, list[Line]] = {"": []}
        self._starts: dict[str, int] = {}
        self.opening_comments: list[str] = []
        whole = decoded(data)
        self.is_text = bool(whole)
        heading = ""
        for number, raw in enumerate(_LINE_END.split(whole.translate(_NOISE)), 1):
            text = raw.strip()
            if match := _HEADING.fullmatch(text):
                heading = folded(match[1])
                self._starts.setdefault(heading, number)
            elif text.startswith(";"):
                if not heading:
                    self.opening_comments.append(text.strip("; \t"))
            elif text.strip(", \t"):
                self._lines.setdefault(heading, []).append(Line(number, text))

    def __contains__(self, heading: str) -> bool:
        return heading in self._starts

    def __getitem__(self, heading: str) -> list[Line]:
        return self._lines.get(heading, [])

    def start(self, heading: str) -> int:
        return self._starts.get(heading, 0)


def decoded(data: bytes, encodings: list[str] = _ENCODINGS) -> str:
    """Empty if the bytes are text in none of the encodings."""
    # A map is mostly numbers and commas, which the library's usual threshold takes for no text.
    best = from_bytes(data, cp_isolation=encodings, threshold=100).best()
    return str(best or "")


def plain(text: str, most: int = MOST_NAME_LENGTH) -> str:
    """The text as a board may hold it."""
    return clean_line(clean_line(text[: 8 * most], most)[:most], most)


def folded(name: str) -> str:
    """Equal for names that differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFC", name[:400]).casefold().split())


def whole_number(text: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(text.strip())
    return int(match[1]) if match else None


def point_from(x: str, y: str) -> tuple[int, int] | None:
    if _COORDINATE.fullmatch(x) and _COORDINATE.fullmatch(y):
        return round(float(x)), round(float(y))
    return None
