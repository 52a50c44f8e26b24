"""Text as people type and paste it. Names in stored games depend on every line of this."""

import unicodedata

# Emoji and several scripts are spelled with these, and with the tag characters.
JOINERS = "\u200c\u200d"
_TAGS = range(0xE0020, 0xE0080)


def clean_line(typed: str, most_characters: int) -> str:
    """The text on one line, without stray spaces or characters that steer a display.

    Text that is far too long comes back as it is, for the caller to refuse: cleaning it is slow.
    """
    if len(typed) > 8 * most_characters:
        return typed
    kept = "".join(c for c in typed if c.isspace() or not _steers(c))
    return " ".join(unicodedata.normalize("NFC", kept).split())


def _steers(character: str) -> bool:
    if character in JOINERS or ord(character) in _TAGS:
        return False
    return unicodedata.category(character) in ("Cc", "Cf", "Cs")
