"""Names as people type them."""

import unicodedata

from kamchatka.rules.refusal import Refusal

MOST_NAME_LENGTH = 32

# Emoji and several scripts are spelled with these, and with the tag characters.
_JOINERS = "\u200c\u200d"
_TAGS = range(0xE0020, 0xE0080)


def clean_name(typed: str, field: str = "name") -> str:
    """The name on one line, without stray spaces or characters that steer a display."""
    name = typed
    if len(typed) <= 8 * MOST_NAME_LENGTH:
        kept = "".join(c for c in typed if c.isspace() or not _steers(c))
        name = " ".join(unicodedata.normalize("NFC", kept).split())
    if len(name) > MOST_NAME_LENGTH:
        raise Refusal(
            "TOO_LARGE",
            f"{field} has {len(name)} characters; the most is {MOST_NAME_LENGTH}.",
            field=field,
            limit=MOST_NAME_LENGTH,
        )
    if not name.strip(_JOINERS + " "):
        raise Refusal("INVALID_FIELD", f"{field} is empty; give a name.", field=field)
    return name


def _steers(character: str) -> bool:
    if character in _JOINERS or ord(character) in _TAGS:
        return False
    return unicodedata.category(character) in ("Cc", "Cf", "Cs")
